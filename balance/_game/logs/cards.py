"""What a log leaves unsaid about cards, worked out from the hands before and after a step."""

from balance._game.kernel.rules import CARD_TYPES
from balance._game.logs.format import BrokenRule
from balance._game.logs.position import Hand
from balance._limits import INFLUENCE_COLOURS

_Pile = tuple[int, ...]
_COLOURS = range(INFLUENCE_COLOURS)


def colour_paid(before: Hand, after: Hand) -> int:
    """The colour that fell most; if none did, the one that could best have paid."""
    return max(_COLOURS, key=lambda colour: (before[colour] - after[colour], before[colour]))


def card_given_up(hand: Hand, after: Hand, spare_loot: list[int], *, gold_too: bool) -> int:
    """A card that the player ends with fewer of. Failing that, it came back: best one that can be looted again."""
    held = [card for card in range(CARD_TYPES if gold_too else INFLUENCE_COLOURS) if hand[card]]
    return max(held, key=lambda card: (hand[card] > after[card], spare_loot[card] > after[card] - hand[card]))


def cards_to_loot(hand: Hand, after: Hand) -> list[int]:
    """Every card, starting with those that the roller ends with more of."""
    return sorted(range(CARD_TYPES), key=lambda card: hand[card] - after[card])


class Decks:
    """R4: every deck that the steps so far allow.

    An engine may shuffle the discards as soon as the deck is empty, or only when a card is needed. Whatever is neither
    in hands nor in the deck is in the discard pile.
    """

    def __init__(self, per_colour: int, hands: list[Hand]) -> None:
        self._per_colour = per_colour
        self._possible = [self._unheld(hands)]  # those shuffled latest come first

    @property
    def likeliest(self) -> _Pile:
        """The kernel's own, if it played the game."""
        return self._possible[0]

    def _unheld(self, hands: list[Hand]) -> _Pile:
        return tuple(self._per_colour - sum(hand[colour] for hand in hands) for colour in _COLOURS)

    def shuffle(self, hands: list[Hand]) -> None:
        self._possible = [self._unheld(hands)]

    def allow_early_shuffle(self, hands: list[Hand]) -> None:
        if (0,) * INFLUENCE_COLOURS in self._possible and self._unheld(hands) not in self._possible:
            self._possible.append(self._unheld(hands))

    def draw(self, before: list[Hand], after: list[Hand]) -> None:
        """Nobody may hold fewer of a colour after than before."""
        had, left = self._unheld(before), self._unheld(after)
        drawn = [had[colour] - left[colour] for colour in _COLOURS]
        possible = []
        for deck in self._possible:
            rest = tuple(deck[colour] - drawn[colour] for colour in _COLOURS)
            if min(rest) >= 0:
                possible.append(rest)
            elif max(rest) <= 0 <= min(left):  # the whole deck, and then some of the discards
                possible.append(left)
        if not possible:
            decks = " or ".join(str(list(deck)) for deck in sorted(self._possible)[:3])
            raise BrokenRule("R4", f"influence {drawn} is drawn, by colour, but the deck holds {decks}")
        self._possible = list(dict.fromkeys(possible))
