"""The page that sets player counts side by side."""

from dataclasses import replace

from balance._metrics.declaration import SHARE
from balance._metrics.intervals import estimate_of
from balance._report import charts
from balance._report.page import Plot, Section
from balance._results.result import Result
from balance._results.text import POINTS, Key, figure, listing, say
from balance._studies.by_players.overview import all_names, is_comparison, link, main_tables
from balance._studies.by_players.summary import Summary, figures
from balance._studies.naming import Names
from balance._studies.opinion.wording import opinion_section, span
from balance._studies.run.supplies import SOLD_OUT, supplies

_UNFOLDED = 3


def sections(result: Result[Summary]) -> list[Section]:
    parts, names = result.summary["by_players"], all_names(result)
    text = say("Each count has a page of its own, with all its findings: ", listing(list(map(link, parts))), ".")
    plots = [_plot(result, names, name, at >= _UNFOLDED) for at, name in enumerate(result._featured)]
    is_asked = any("second_opinion" in part for part in parts.values())
    return [
        Section("By player count", text, plots, [replace(main_tables(result)[0], title="In figures")]),
        *[opinion_section()] * is_asked,
    ]


def _sold_out(result: Result[Summary], name: str) -> Plot | None:
    """As shares, since the supply differs by player count."""
    rows, supply = [], None
    for count, part in result.summary["by_players"].items():
        if supply := supplies(result.scenario, int(count)).get(name):
            own, theirs = estimate_of(part["metrics"][name]), figures(part.get("second_opinion", {})).get(name)
            mark = charts.Mark(supply.share(own), supply.share(span(theirs)))
            rows.append(charts.Row(f"{count} players, of {supply.size}", [mark]))
    if not supply or all((row.marks[0].estimate[0] or 0) < SOLD_OUT for row in rows):
        return None
    title, caption = f"Share of the {supply.name} that is built", say("By player count.", Key(name))
    return charts.row_plot(name, title, caption, rows, SHARE, "", bars=True, covering=[1])


def _plot(result: Result[Summary], names: Names, name: str, folded: bool) -> Plot:
    parts, change, unit = result.summary["by_players"], is_comparison(result), names.unit(name)
    if not change and (sold := _sold_out(result, name)):
        return sold
    rows = charts.simple_rows(
        {f"{count} players": figures(part).get(name) for count, part in parts.items()},
        [span(figures(part.get("second_opinion", {})).get(name)) for part in parts.values()],
    )
    unit, axis = (POINTS, "points") if change and unit == SHARE else (unit, names.axis(name))
    caption = say("The difference that the change makes." if change else "By player count.", Key(name))
    look = {"reference": charts.Reference(0, "no change") if change else None, "bars": not change}
    is_idle = not any(figure(row.marks[0].estimate or {}).value for row in rows)
    return replace(
        charts.row_plot(name, names.label(name), caption, rows, unit, axis, **look), folded=folded or is_idle
    )
