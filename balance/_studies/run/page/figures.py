"""A run's metrics, looked up by name and turned into cells and common plots."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from balance._metrics.intervals import Estimate, estimate_of
from balance._report import charts
from balance._report.page import NARROW, Plot
from balance._results.result import Result
from balance._results.text import Words, figure
from balance._studies.opinion.wording import span, spans
from balance._studies.run.summary import Summary

CORRELATION = "This is a correlation: it sorts players by how they fared, and shows no cause."
SIDES = {"winner": "winners", "others": "the others"}
_FEW_GAMES = 0.05  # rounds that a smaller share of games reach are left out of plots


class Figures:
    def __init__(self, result: Result[Summary]) -> None:
        self.result, self.scenario, self.summary = result, result.scenario, result.summary
        self.fair = 1 / result.scenario.game.players
        self.has_winners = self.summary["unfinished"] < self.summary["games"]
        self._metrics: Mapping[str, Mapping[str, Any]] = self.summary["metrics"]
        self.opinions = self.summary["second_opinion"]["metrics"] if "second_opinion" in self.summary else {}
        running = self.named("round.running.")
        self.rounds = [int(number) for number, name in running.items() if self[name].value >= _FEW_GAMES]

    def __getitem__(self, name: str) -> Estimate:
        return estimate_of(self._metrics.get(name, {}))

    def named(self, prefix: str) -> dict[str, str]:
        """The metrics whose names start so, by the rest of their names."""
        return {name.removeprefix(prefix): name for name in self._metrics if name.startswith(prefix)}

    def cell(self, name: str, unit: str = "") -> Words:
        value, low, high = self[name]
        return (
            "–"
            if math.isnan(value)
            else figure([value] * 3 if math.isnan(low + high) else self[name], unit, short=True)
        )

    def rows(self, name: str, title: str, unit: str, caption: str, metrics: Mapping[str, str], **look: Any) -> Plot:
        """A bar for each label's metric."""
        estimates = {label: self[metric] for label, metric in metrics.items()}
        return charts.row_plot(
            name, title, unit, caption, estimates, as_bars=True, second=spans(self.opinions, metrics.values()), **look
        )

    def by_round(self, name: str, title: str, unit: str, caption: Words, stems: Mapping[str, str], **look: Any) -> Plot:
        """A curve for each label's metrics, whose names are its stem and a round."""

        def plot(canvas: Figure) -> None:
            ax = charts.axes(canvas, title, x="round", y=unit)
            series = {label: [self[f"{stem}.{number}"] for number in self.rounds] for label, stem in stems.items()}
            reached = [n for n in self.rounds if (span(self.opinions.get(f"round.running.{n}"))[0] or 0) >= _FEW_GAMES]
            theirs = spans(self.opinions, (f"{next(iter(stems.values()))}.{number}" for number in reached))
            charts.curves(ax, self.rounds, series, second=(reached, theirs) if theirs else None, **look)
            ax.set_ylim(0, 103 if look.get("percent") else 1.08 * max(ax.get_ylim()[1], 0.1))

        return Plot(name, caption, plot, (NARROW, 2.7))

    def by_side(self, figure_name: str, title: str, unit: str, caption: str) -> Plot:
        stems = {label: f"round.{figure_name}.{side}" for side, label in SIDES.items()}
        return self.by_round(
            f"round_{figure_name}", title, unit, f"{caption} The gap to the winners is only a correlation.", stems
        )

    def records(self, table: str) -> Sequence[Mapping[Any, Any]]:
        return self.result.tables[table].to_dict("records")
