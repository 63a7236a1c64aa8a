"""The summary of `compare`."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from balance._results.result import Head, Interval, Result, RuleChange, SecondOpinion, Weighed

OTHER_FILE = "other.toml"
TABLES = ("differences",)
GROUPS = {  # metrics that share a plot: how their names start, and its title
    "win_rates": (("win_rate.seat.", "win_rate.colour."), "Win rates"),
    "built": (("built.",), "How often each is built"),
    "placed": (("permits.placed.",), "How often each permit is placed"),
    "actions": (("used.",), "How often each action is used"),
}


class Difference(Interval):
    """b less a."""

    a: float
    b: float
    verdict: Literal["higher", "lower", "same", "undecided"]
    tolerance: float


class Other(TypedDict):
    scenario: str
    players: int
    seed: int
    games: int
    unfinished: int
    bots: list[str]
    same_bots: bool
    changes: list[RuleChange]  # from side a


class Robust(TypedDict):
    agreement: dict[str, str]
    differences: dict[str, dict[str, Difference]]  # by line-up


class Opinions(SecondOpinion):
    differences: dict[str, Weighed]
    only_b: dict[str, Weighed]
    sides: NotRequired[dict[str, list[float | None]]]  # their own a and b


class Summary(Head):
    unfinished: int
    other: Other
    identical: bool
    differences: dict[str, Difference]
    only_a: dict[str, Interval]
    only_b: dict[str, Interval]
    example: dict[str, Any] | None  # a game that the change turned
    robust: NotRequired[Robust]
    second_opinion: NotRequired[Opinions]


def opinions_of(summary: Summary) -> dict[str, Weighed]:
    return summary["second_opinion"]["differences"] if "second_opinion" in summary else {}


def plot_of(metric: str) -> str:
    """The name of the plot that shows it."""
    return next((plot for plot, (starts, _) in GROUPS.items() if metric.startswith(starts)), metric)


def moved_metrics(result: Result[Summary]) -> list[str]:
    """Those judged higher or lower, the largest against its tolerance first."""
    rows = {name: row for name, row in result.summary["differences"].items() if row["verdict"] in ("higher", "lower")}
    return sorted(rows, key=lambda name: rows[name]["tolerance"] / abs(rows[name]["b"] - rows[name]["a"]))
