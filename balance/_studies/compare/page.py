"""The page of `compare`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from balance._report import charts
from balance._report.board import board_data
from balance._report.canvas import Canvas, Entry
from balance._report.colours import GREY, SKY
from balance._report.page import Plot, Section, TableView, cell
from balance._results.result import Result
from balance._results.text import Words, amount, figure, joined, say
from balance._studies.compare.overview import (
    SIDES,
    compared_names,
    differences_table,
    robust_table,
    tried_rules,
)
from balance._studies.compare.summary import GROUPS, Difference, Summary, moved_metrics, opinions_of, plot_of
from balance._studies.naming import Names
from balance._studies.opinion.wording import opinion_section, span

_COLOURS = (GREY, SKY)
_SIGNS = {"higher": 1.0, "lower": -1.0, "same": 0.0, "undecided": 0.0}
_METHOD = (
    "Both rule sets got the same deals and dice, so the differences are surer than either side's own figures. "
    "Up and down mean a difference that is sure, even among so many measures, and large enough to matter."
)


def sections(result: Result[Summary]) -> list[Section]:
    summary, names, moved = result.summary, compared_names(result), moved_metrics(result)
    differences, counts = summary["differences"], Counter(row["verdict"] for row in summary["differences"].values())
    tally = f"Of {len(differences)} measures, {len(moved)} move, {counts['same']} do not, and "
    rest = [name for name in differences if name not in moved]
    tables = [
        differences_table(result, names, "The main differences", result._featured),
        differences_table(result, names, "Everything that moves", moved, folded=True),
        differences_table(result, names, "What does not move, or is undecided", rest, folded=True),
        _one_sided(summary, names),
    ]
    outcomes = [
        _outcome(summary, names, name)
        for name in result._featured
        if plot_of(name) == name and any(one and one.value for side in _sides(summary, name) for one in side)
    ]
    groups = {plot: _group(summary, names, plot, result._featured) for plot in GROUPS}
    return [
        Section("How games turn out", plots=[*outcomes, *groups.pop("win_rates")]),
        Section("What players choose", plots=[plot for some in groups.values() for plot in some]),
        *_turned_game(result),
        Section("In figures", f"{tally}{counts['undecided']} are undecided. {_METHOD}", tables=tables),
        *([_robust_section(result, names)] if "robust" in summary else ()),
        *([opinion_section()] if "second_opinion" in summary else ()),
    ]


def _sides(summary: Summary, name: str) -> list[tuple[Any, Any]]:
    """Today and with the change: the fast bots' estimate and the experts'. A side may lack the metric."""
    second: Mapping[str, Any] = summary.get("second_opinion", {})
    if row := summary["differences"].get(name):
        # Only the difference has an interval, and it sets the digits of both sides.
        theirs = second.get("sides", {}).get(name, (None, None))
        return [
            (_rounded(own, row), _rounded(other, opinions_of(summary).get(name)))
            for own, other in zip((row["a"], row["b"]), theirs, strict=True)
        ]
    on_new = second.get("only_b", {}).get(name)
    return [(summary["only_a"].get(name), None), (summary["only_b"].get(name), on_new and span(on_new))]


def _rounded(value: float | None, difference: Mapping[str, Any] | None) -> charts.Bare | None:
    return None if value is None else charts.Bare(value, difference or {})


def _outcome(summary: Summary, names: Names, name: str) -> Plot:
    unit, theirs = names.unit(name), opinions_of(summary).get(name)
    rows = [
        charts.Row(side.lower(), [charts.Mark(*estimates, colour)])
        for side, estimates, colour in zip(SIDES, _sides(summary, name), _COLOURS, strict=True)
    ]
    caption = say("The difference is ", figure(summary["differences"][name], unit, change=True), ".")
    caption = say(caption, " For the experts it is ", figure(theirs, unit, change=True), ".") if theirs else caption
    return charts.row_plot(name, names.label(name), caption, rows, unit, names.axis(name), bars=True)


def _group(summary: Summary, names: Names, plot: str, featured: Collection[str]) -> list[Plot]:
    starts, title = GROUPS[plot]
    every = [*summary["differences"], *summary["only_b"], *summary["only_a"]]
    if not (metrics := [name for name in dict.fromkeys(every) if name.startswith(starts)]):
        return []
    is_rate = plot == "win_rates"
    notes = dict.fromkeys(summary["only_b"], " (new)") | dict.fromkeys(summary["only_a"], " (gone)")
    rows = [
        charts.Row(
            names.thing(name) + ("" if is_rate else notes.get(name, "")),
            [charts.Mark(*one, colour) for one, colour in zip(_sides(summary, name), _COLOURS, strict=True)],
        )
        for name in metrics
    ]
    axis = "share of finished games" if is_rate else "times per game, all players together"
    legend = [Entry(side.lower(), colour, "bar") for side, colour in zip(SIDES, _COLOURS, strict=True)]
    unit, opinions = names.unit(metrics[0]), opinions_of(summary)

    def difference(name: str) -> Words:
        own, theirs = (cell(one.get(name), unit, change=True) for one in (summary["differences"], opinions))
        return say(f"{names.thing(name)}, ", own, say(", for the experts ", theirs) if name in opinions else "")

    main = joined("; ", (difference(name) for name in metrics if name in featured))
    caption = say("The main differences: ", main, ".") if main.parts else "The tables below have each difference."
    return [charts.row_plot(plot, title, caption, rows, unit, axis, bars=True, legend=legend)]


def _one_sided(summary: Summary, names: Names) -> TableView:
    rows = [
        [names.keyed(name, with_unit=True), side, cell(estimate, names.unit(name))]
        for side, only in zip(SIDES, (summary["only_a"], summary["only_b"]), strict=True)
        for name, estimate in only.items()
    ]
    return TableView("What only one side has", ["Measure", "Side", "Value"], rows, folded=True)


def _turned_game(result: Result[Summary]) -> list[Section]:
    if not (example := result.summary["example"]):
        return []
    endings = [
        f"{one['winner']} wins in turn {one['turns']}" if one["winner"] else "nobody wins"
        for one in (example["a"], example["b"])
    ]
    text = (
        f"With the same deal and dice, {endings[0]} today, and {endings[1]} with the change. The two games part in "
        f"turn {example['turn']}. One game shows how a change works, and not how much."
    )
    rows = [[side, f"`{example[key]['trace']}`"] for side, key in zip(SIDES, "ab", strict=True)]
    table = TableView("To read them as text, in the results folder", ["Rules", "Command"], rows, folded=True)
    games, shown = result._examples.get("games", ()), None
    if games and all("steps" in game for game in games):
        boards = [board_data(rules) for rules in (result.scenario, tried_rules(result))]
        shown = {"boards": boards, "games": games, "parting": _parting_step(games, example["turn"])}
    return [Section("A game that the change turned", text, tables=[table], games=shown)]


def _parting_step(games: Sequence[Mapping[str, Any]], turn: int) -> int:
    """The first from that turn on in which another thing is done, or else the last that both have."""
    pairs = list(zip(*(game["steps"] for game in games), strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a[0] >= turn and a[:3] != b[:3]), len(pairs) - 1)


def _robust_section(result: Result[Summary], names: Names) -> Section:
    robust = result.summary["robust"]
    uses = [name for name in robust["agreement"] if plot_of(name) not in (name, "win_rates")]
    by_bots = robust["differences"]
    metrics = [name for name in dict.fromkeys([*result._featured, *uses]) if name in robust["agreement"]]

    def told(name: str, row: Difference | None) -> tuple[float | None, str]:
        if row is None:
            return None, ""
        size = amount(row["b"] - row["a"], names.unit(name), most=1).removesuffix("%")
        size = f"{float(size):.0f}" if len(size.lstrip("-")) == len("10.0") else size  # so that it fits its cell
        signed = "+" * (row["b"] > row["a"] and size != "0") + size
        return _SIGNS[row["verdict"]], {"same": "=", "undecided": "?"}.get(row["verdict"], signed)

    def draw(canvas: Canvas) -> None:
        cells = [[told(name, found.get(name)) for found in by_bots.values()] for name in metrics]
        labels = [names.thing(name) if name in uses else names.label(name) for name in metrics]
        charts.heat_map(canvas, cells, labels, list(by_bots), ("the bots in every seat", ""), centre=0)

    caption = "The difference that the change makes. Blue is up and orange down; = is no change, and ? undecided."
    return Section(
        "Does it depend on the bot?",
        "A finding holds when every line-up gives the same verdict and roughly the same size, and depends on the "
        "bot when two clearly differ in either. "
        "The retrained bots were fitted to each rule set apart, so their differences include the luck of training.",
        [Plot("robust", "The same comparison with other bots", caption, draw)],
        [robust_table(result, names, robust["agreement"], folded=True)],
    )
