"""A rule set that `tune` tries, and what is known of it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from balance._game.job import Job
from balance._studies.tune.gauge import Reading
from balance._studies.tune.goals import Estimates, Status
from balance._studies.tune.space import Point


@dataclass
class Candidate:
    point: Point
    distance: Fraction
    jobs: list[Job]  # one for each player count
    status: Status = "undecided"
    games: int = 0
    miss: float = math.inf  # how far the values lie outside their targets
    room: float = -math.inf  # how far the tightest lies inside

    def __post_init__(self) -> None:
        self.readings = [Reading({}, {})] * len(self.jobs)

    @property
    def estimates(self) -> list[Estimates]:
        return [reading.usual for reading in self.readings]

    @property
    def strict(self) -> list[Estimates]:
        return [reading.strict for reading in self.readings]


class Confirmation(NamedTuple):
    candidate: Candidate
    seed: int
    games: int
    met: bool
    estimates: list[Estimates]  # every main metric, by player count
