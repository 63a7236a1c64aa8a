"""The page that sets player counts side by side."""

from balance._game.scenario import Scenario
from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import Plot, Section
from balance._results.result import About, Result
from balance._results.text import listing
from balance._studies.by_players.summary import Summary, figures, main_tables, part_name
from balance._studies.compare import page as compare
from balance._studies.opinion.wording import opinion_section, span


def rules_to_playtest(result: Result) -> Scenario:
    return compare.rules_to_playtest(result) if result.summary["command"] == "compare" else result.scenario


def sections(result: Result[Summary]) -> list[Section]:
    parts = result.summary["by_players"]
    folders = listing([f"`{part_name(count)}`" for count in parts])
    text = f"Each count has its own full results, in {folders} beside this page."
    plots = [_plot(result.summary, name, about) for name, about in result._featured.items()]
    asked = [part["second_opinion"]["games"] for part in parts.values() if "second_opinion" in part]
    return [Section("By player count", text, plots, main_tables(result)), *map(opinion_section, asked[:1])]


def _plot(summary: Summary, name: str, about: About) -> Plot:
    parts, change, percent = summary["by_players"], summary["command"] == "compare", about.unit == SHARE
    rows = {f"{count} players": figures(part).get(name, span(None)) for count, part in parts.items()}
    second = [span(figures(part["second_opinion"]).get(name)) for part in parts.values() if "second_opinion" in part]
    unit = ("points" if change else "%") if percent else about.unit
    look = {"percent": percent, "reference": 0 if change else None, "second": second or None}
    return charts.row_plot(
        name, about.meaning, unit + ", b less a" * change, f"`{name}`, with 95% intervals.", rows, **look
    )
