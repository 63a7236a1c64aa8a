"""Metrics and rules in a designer's words, for findings and pages alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance._errors import InputError
from balance._game.scenario import Scenario, standard_rules, with_overrides
from balance._game.scenario.wording import (
    Sentence,
    change_sentences,
    item_name,
    item_phrase,
    key_label,
    token_name,
    value_words,
)
from balance._game.scenario.wording.names import lowered
from balance._metrics.catalogue import targets_of
from balance._metrics.declaration import SHARE, Metric
from balance._results.result import Result, RuleChange
from balance._results.text import POINTS, Key, Text, listing, say
from balance._studies.varying import PLAYERS_KEY

_LONGEST_CONDITION = 110
_NOUNS = {"turns.mean": "game length", "seat_gap": "the gap between seats", "unfinished.rate": "unfinished games"}
# What a rise and a fall of a metric mean, by how its name starts. The rest of the name is {}.
_MOVES = {
    "turns.mean": ("games get longer", "games get shorter"),
    "rounds.mean": ("games take more rounds", "games take fewer rounds"),
    "seat_gap": ("the seats get less even", "the seats get more even"),
    "colour_gap": ("the colours get less even", "the colours get more even"),
    "unfinished.rate": ("more games stall", "fewer games stall"),
    "shortage.rate": ("the bank runs dry more often", "the bank runs dry less often"),
    "idle.rate": ("more turns are empty", "fewer turns are empty"),
    "leader_wins.halfway": ("the halfway leader wins more often", "the halfway leader wins less often"),
    "win_rate.seat.": ("{} wins more often", "{} wins less often"),
    "win_rate.colour.": ("{} wins more often", "{} wins less often"),
    "win_rate.bot.": ("the bot {} wins more often", "the bot {} wins less often"),
    "built.wall": ("more wall tiles are built", "fewer wall tiles are built"),
    "built.church": ("more church tiles are built", "fewer church tiles are built"),
    "built.": ("the {} is built more often", "the {} is built less often"),
    "permits.placed.": ("the {} is placed more often", "the {} is placed less often"),
    "used.": ("{} gets more common", "{} gets rarer"),
}


class Names:
    """Of the metrics of some rule sets. The first that has a metric names it."""

    def __init__(self, scenarios: Sequence[Scenario], bots: Sequence[str], known: Iterable[Metric] = ()) -> None:
        self.scenario, self._scenarios, self._metrics = (
            scenarios[0],
            scenarios,
            {metric.name: metric for metric in known},
        )
        self.fallback: Mapping[str, tuple[str, str]] = {}  # units and labels of metrics that those rule sets lack
        for scenario in scenarios:
            self._metrics = targets_of(scenario, bots) | self._metrics

    def label(self, metric: str) -> str:
        found = self._metrics.get(metric)
        label = found.label if found else self.fallback.get(metric, ("", metric))[1]
        return label.replace(*self._token(metric)) if metric.startswith("permits.") else label

    def noun(self, metric: str) -> str:
        """For the middle of a sentence."""
        return _NOUNS.get(metric) or f"“{self.label(metric)}”"

    def _token(self, metric: str) -> tuple[str, str]:
        """Its first name, and that with any other: a change may give a token a new value."""
        token = int(metric.rpartition(".")[2])
        names = dict.fromkeys(token_name(one, token) for one in self._scenarios if token < len(one.permits.values))
        first, *later = names or ["added permit"]
        return first, first + "".join(f" (changed to the {name})" for name in later)

    def unit(self, metric: str) -> str:
        """For a figure. A gap between two shares is in points."""
        return self._full_unit(metric).replace("times per game", "a game")

    def axis(self, metric: str) -> str:
        return {SHARE: "", POINTS: "points of win rate"}.get(unit := self._full_unit(metric), unit)

    def keyed(self, metric: str, *, with_unit: bool = False) -> Text:
        """The unit is added only as far as the label leaves it out."""
        found, label, unit = self._metrics.get(metric), self.label(metric), self._full_unit(metric)
        if not with_unit or unit in (SHARE, POINTS, ""):
            unit = ""
        elif "per game" in unit:
            unit = ", per game"
        else:
            unit = "" if unit.split()[0].removesuffix("s") in label.lower() else f", in {unit}"
        return say(label, unit, " (a correlation)" * bool(found and found.family.correlation), Key(metric))

    def _full_unit(self, metric: str) -> str:
        if (found := self._metrics.get(metric)) is None:
            return self.fallback.get(metric, ("", ""))[0]
        return POINTS if found.family.method == "gap" or metric.startswith("ban_effect.") else found.unit

    def thing(self, metric: str) -> str:
        """What a metric of uses or of wins is about: "4-permit", "wide shop" or "seat 2"."""
        if metric.startswith("permits.placed."):
            return self._token(metric)[1]
        if metric.startswith("win_rate."):
            return "seat " * metric.startswith("win_rate.seat.") + metric.split(".", 2)[2]
        return item_name(self.scenario, metric.partition(".")[2])

    def moves(self, metric: str, is_up: bool) -> str:
        """A clause: "games get shorter"."""
        for start, clauses in _MOVES.items():
            if metric == start or (start.endswith(".") and metric.startswith(start)):
                return clauses[not is_up].format(self.thing(metric) if start.endswith(".") else "")
        return f"“{self.label(metric)}” goes {'up' if is_up else 'down'}"

    def item(self, item: str) -> str:
        return item_name(self.scenario, item)

    def phrase(self, item: str) -> str:
        return item_phrase(self.scenario, item)


def names_of(result: Result, *others: Scenario) -> Names:
    names = Names([result.scenario, *others], result.summary["bots"])
    names.fallback = result._featured
    return names


def rules_changed(scenario: Scenario, *, as_played: bool = True) -> list[Sentence]:
    """From the published rules. The number of players is no rule."""
    changed = change_sentences(standard_rules(), scenario, as_played=as_played)
    return [sentence for sentence in changed if sentence.key != PLAYERS_KEY]


def rules_behind(changes: Sequence[RuleChange]) -> list[Sentence]:
    """The same, for a rule set of which a summary holds only its changes from the published rules."""
    standard = standard_rules()
    removed = {one["key"]: False for one in changes if one["new"] is None and isinstance(one["old"], dict)}
    given = {one["key"]: "none" if one["new"] is None else one["new"] for one in changes} | removed
    try:
        return rules_changed(with_overrides(standard, given))
    except InputError:  # a building cannot be told from its income, say
        told = "{}: {} instead of {}".format
        return [
            Sentence(
                told(key_label(standard, one["key"]), value_words(one["new"]), value_words(one["old"])), one["key"]
            )
            for one in changes
        ]


def keyed(sentences: Iterable[Sentence]) -> list[Any]:
    return [say(sentence.text, Key(sentence.key)) for sentence in sentences]


def condition(sentences: Sequence[Sentence]) -> str | None:
    """The changes as what follows "if", provided that a title can hold them."""

    def clause(text: str) -> str:
        if text.startswith("New building: "):
            return f"we add the {text.removeprefix('New building: ').partition(', ')[0]}"
        return f"we add the {text[4:].partition(': ')[0]}" if text.startswith("New power ") else lowered(text)

    text = str(listing([clause(sentence.text) for sentence in sentences]))
    return text if 0 < len(text) <= _LONGEST_CONDITION and not set(text) & set(":;") else None


def game_name(scenario: Scenario) -> str:
    """For a question: "the published game", or “flat-costs”."""
    if scenario.name != "standard":
        return f"“{scenario.name}”"
    return "the changed game" if rules_changed(scenario) else "the published game"


def rules_text(sentences: Sequence[Sentence], most: int = 8) -> str:
    told = [f"{sentence}." for sentence in sentences[:most]] + [f"And {len(sentences) - most} more."] * (
        len(sentences) > most
    )
    return " ".join(told) or "As published."
