"""A scenario in a designer's words: names, labels and sentences. All of it is plain text, to be escaped by a page."""

from balance._game.scenario.wording.labels import key_label, key_phrase
from balance._game.scenario.wording.names import item_name, item_phrase, kind_name, token_name, value_words
from balance._game.scenario.wording.sentences import Sentence, change_sentences, house_rule_sentences

__all__ = [
    "Sentence",
    "change_sentences",
    "house_rule_sentences",
    "item_name",
    "item_phrase",
    "key_label",
    "key_phrase",
    "kind_name",
    "token_name",
    "value_words",
]
