"""A bot as plain data, with everything that it extends already merged in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from balance._game.bots.engines import ENGINES
from balance._game.bots.networks import NETWORKS, Networks, read_networks, shipped_networks
from balance._game.bots.scripts.vocabulary import WEIGHTS


@dataclass(frozen=True)
class Condition:
    """Holds while a fact lies between two bounds, both included."""

    fact: str
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class Priority:
    """Applies while all its conditions hold. Where two that apply disagree, the earlier wins; bans always hold."""

    when: tuple[Condition, ...] = ()
    prefer: tuple[str, ...] = ()  # taken whenever legal, ahead of anything that is not preferred
    avoid: tuple[str, ...] = ()  # taken only to win on the spot
    ban: tuple[str, ...] = ()
    max_bid: int | None = None  # the highest permit value to put on the board
    weights: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Bot:
    name: str
    engine: str = "scripted"  # a key of ENGINES
    budget: int = 0  # play-outs per decision, for the search engine
    weights: Mapping[str, float] = field(default_factory=lambda: {name: w.default for name, w in WEIGHTS.items()})
    likes: Mapping[str, float] = field(default_factory=dict)  # item -> gold added to its worth
    ban: tuple[str, ...] = ()
    max_bid: int | None = None
    priorities: tuple[Priority, ...] = ()
    number: int = 0  # of the one network that an expert plays with; 0 for all in turn
    networks_file: str | None = None  # in place of the shipped ones
    networks: Networks | None = None  # its own, once practice.py has made it ready

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise ValueError(f"unknown engine {self.engine!r}; there are {', '.join(ENGINES)}")

    def takes(self, key: str) -> bool:
        """Whether that key of a script means anything to its engine."""
        return key in ENGINES[self.engine].keys

    def own_networks(self) -> Networks:
        """Those that an expert plays with now."""
        if self.networks:
            return self.networks
        stored = read_networks(Path(self.networks_file)) if self.networks_file else shipped_networks()
        return stored.only(self.number if len(stored.weights) > 1 else 0)

    @property
    def effort(self) -> int:
        """What a seat of it adds to the time of a game, in games of scripted bots."""
        return ENGINES[self.engine].effort * max(self.budget, 1)

    @property
    def skill(self) -> tuple[int, int]:
        """Sorts built-in bots from the weakest to the strongest."""
        return ENGINES[self.engine].skill, self.budget


EXPERT = Bot("expert", engine="expert")
EXPERTS = tuple(Bot(f"expert:{number}", engine="expert", number=number) for number in range(1, NETWORKS + 1))
