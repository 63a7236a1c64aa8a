"""A run's metrics, looked up by name and turned into cells and common plots."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import Estimate, estimate_of
from balance._report import charts
from balance._report.canvas import Canvas
from balance._report.colours import BLUE, GREEN
from balance._report.page import Plot
from balance._results.result import Result
from balance._results.text import Words, figure
from balance._studies.naming import names_of
from balance._studies.opinion.wording import span, spans
from balance._studies.run.summary import Summary

CORRELATION = "This is a correlation: it sorts players by how they fared, and shows no cause."
PER_GAME = "times per game, all players together"
SIDES = {"winner": "winners", "others": "the others"}
_LEAST_SHARE = 0.2  # that an axis reaches, so that 1% looks small
_FEW_GAMES = 0.05  # rounds that a smaller share of games reach are left out of plots


class Figures:
    def __init__(self, result: Result[Summary]) -> None:
        self.result, self.scenario, self.summary = result, result.scenario, result.summary
        self.fair, self.names = 1 / result.scenario.game.players, names_of(result)
        self.has_winners = self.summary["unfinished"] < self.summary["games"]
        self._metrics: Mapping[str, Mapping[str, Any]] = self.summary["metrics"]
        self.opinions = self.summary["second_opinion"]["metrics"] if "second_opinion" in self.summary else {}
        running = self.named("round.running.")
        self._rounds = [int(number) for number, name in running.items() if self[name].value >= _FEW_GAMES]
        self._their_rounds = [
            int(number) for number, name in running.items() if (span(self.opinions.get(name))[0] or 0) >= _FEW_GAMES
        ]

    def __getitem__(self, name: str) -> Estimate:
        return estimate_of(self._metrics.get(name, {}))

    def named(self, prefix: str) -> dict[str, str]:
        """The metrics whose names start so, by the rest of their names."""
        return {name.removeprefix(prefix): name for name in self._metrics if name.startswith(prefix)}

    def items(self, prefix: str) -> dict[str, str]:
        """The same, by the plain name of the building or action that each is about."""
        return {self.names.item(item): name for item, name in self.named(prefix).items()}

    def cell(self, name: str, unit: str = "") -> Words:
        value, low, high = self[name]
        return "–" if math.isnan(value) else figure([value] * 3 if math.isnan(low + high) else self[name], unit)

    def rows(self, metrics: Mapping[str, str], colours: Sequence[str] | None = None) -> list[charts.Row]:
        """One for each label's metric."""
        estimates = {label: self[metric] for label, metric in metrics.items()}
        return charts.simple_rows(estimates, spans(self.opinions, metrics.values()), colours)

    def bars(
        self, name: str, title: str, axis: str, caption: Words, metrics: Mapping[str, str], unit: str = ""
    ) -> list[Plot]:
        """No plot, if it would have a single bar."""
        least = [_LEAST_SHARE] * (unit == SHARE)
        plot = charts.row_plot(name, title, caption, self.rows(metrics), unit, axis, bars=True, covering=least)
        return [plot] * (len(metrics) > 1)

    def draw_by_round(self, canvas: Canvas, axis: str, stems: Mapping[str, str], unit: str = "", **look: Any) -> None:
        """A curve for each label's metrics, whose names are its stem and a round, and the experts' for the first."""
        series = [
            charts.Series(label, self._rounds, [self[f"{stem}.{n}"] for n in self._rounds], colour, colour != BLUE)
            for (label, stem), colour in zip(stems.items(), (BLUE, GREEN), strict=False)
        ]
        label, stem = next(iter(stems.items()))
        theirs = spans(self.opinions, (f"{stem}.{number}" for number in self._their_rounds))
        whose = f"{label}, among experts" if series[1:] else "experts"
        series.append(charts.Series(whose, self._their_rounds, theirs, of_experts=True))
        charts.curves(canvas, series, ("round", axis), unit, from_zero=True, **look)

    def by_round(
        self, name: str, title: str, axis: str, caption: Words, stems: Mapping[str, str], unit: str = ""
    ) -> Plot:
        return Plot(name, title, caption, lambda canvas: self.draw_by_round(canvas, axis, stems, unit))

    def by_side(self, figure_name: str, title: str, axis: str, caption: str) -> Plot:
        stems = {label: f"round.{figure_name}.{side}" for side, label in SIDES.items()}
        caption += " The gap to the winners is only a correlation."
        return self.by_round(f"round_{figure_name}", title, axis, caption, stems)

    def records(self, table: str) -> Sequence[Mapping[Any, Any]]:
        return self.result.tables[table].to_dict("records")
