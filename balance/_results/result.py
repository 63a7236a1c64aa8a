"""The one kind of result that every command returns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NotRequired

from typing_extensions import TypedDict, TypeVar  # as of Python 3.13, which pydantic and the default need

from balance._game.scenario import Scenario
from balance._metrics.declaration import Agreement
from balance._results.tables import PlainTable, to_frame
from balance._results.text import Figure, Words

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1  # of the summary
AGREEMENTS = {
    "confirmed": "they find the same",
    "disputed": "they clearly do not, so their figure comes first",
    "open": "they neither clearly agree nor clearly disagree",
}
_Summary = TypeVar("_Summary", bound=Mapping[str, Any], default=Any, covariant=True)


class Interval(TypedDict):
    value: float | None
    low: float | None
    high: float | None


class Weighed(Interval):
    """The experts' figure, the lowest and highest of their four networks' own, and their view of the fast bots'."""

    least: float | None
    most: float | None
    agreement: Agreement


class SecondOpinion(TypedDict):
    """Each study adds the figures that it asked about."""

    bot: str
    games: int  # under each rule set


class Strength(Interval):
    """The win rate of one expert among `balanced` bots."""

    rules: str
    players: int
    games: int
    sound: bool  # it is surely more than a fair share


class RuleChange(TypedDict):
    key: str
    old: Any
    new: Any


class PrecisionMet(TypedDict):
    half_width: float
    max_games: int
    met: bool


class Head(TypedDict):
    """What all summaries share. Each study's summary.py adds its own keys."""

    format: int
    command: str
    scenario: str
    players: Any  # a count, or a list of them
    seed: Any  # a list, for a batch with several
    games: int
    bots: list[str]
    version: str
    changes: list[RuleChange]  # from the standard rules
    notices: NotRequired[list[str]]  # what was passed over in its files, or played no part
    reproduce: str
    precision: NotRequired[PrecisionMet]
    note: NotRequired[str]
    expert_strength: NotRequired[list[Strength]]


class Finding(NamedTuple):
    words: Words  # a plain sentence or two
    plot: str | None = None  # the name of the plot that shows it
    metric: str | None = None  # what it rests on
    figure: Figure | None = None  # that metric's, or its change
    agreement: Agreement | None = None  # of the experts, if they were asked

    @property
    def text(self) -> str:
        return f"{self.words} [{self.agreement}]" if self.agreement else str(self.words)


class About(NamedTuple):
    unit: str
    meaning: str


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Result(Generic[_Summary]):
    """What a study returns. Only the package's functions make one.

    summary: what `--json` prints and summary.json holds. An unknown number is None.
    tables: what tables/*.csv hold, by name.
    findings: the answer in plain sentences, the most important first.
    """

    scenario: Scenario
    summary: _Summary
    tables: "dict[str, pd.DataFrame]" = field(default_factory=dict)
    _plain_tables: Mapping[str, PlainTable] = field(default_factory=dict)  # further ones, until `with_frames`
    _findings: Sequence[Finding] = ()
    _files: Mapping[str, str] = field(default_factory=dict)  # further text files to write, such as tuned.toml
    _featured: Mapping[str, About] = field(default_factory=dict)  # the metrics that the fronts put first
    _examples: Mapping[str, Any] = field(default_factory=dict)  # games for the viewer
    _parts: Mapping[str, "Result"] = field(default_factory=dict)  # each is saved in a folder of that name within
    _folder: Path | None = None  # where it was just saved

    @property
    def metrics(self) -> "pd.DataFrame":
        """The summary's metrics, indexed by name, with columns value, low and high. Unknown numbers are NaN."""
        import pandas as pd

        frame = pd.DataFrame.from_dict(self.summary.get("metrics", {}), orient="index", dtype=float)
        return frame.reindex(columns=["value", "low", "high"]).rename_axis("metric")

    @property
    def findings(self) -> list[str]:
        return [finding.text for finding in self._findings]

    def __repr__(self) -> str:
        return "\n".join([f"{self.summary['command']} of {self.scenario.name}", *(f"- {f}" for f in self.findings)])


def with_frames(result: Result) -> Result:
    """With every table in `tables`, as callers expect."""
    frames = {name: to_frame(table) for name, table in result._plain_tables.items()}
    return replace(result, tables=result.tables | frames, _plain_tables={})


def plain(value: Any) -> Any:
    """Data that strict JSON can hold: named tuples become objects, numpy numbers plain ones, and NaN null."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
