"""A check's question, what it played, and its results in words for the terminal, check.md, junit.xml and the page."""

from balance._game.scenario.wording.names import listed
from balance._metrics.declaration import SHARE
from balance._report.page import Facts, TableView
from balance._results.result import Result
from balance._results.text import POINTS, Key, Text, Words, amount, figure, say, target_text
from balance._studies.check.summary import Row, case_label, rows_of
from balance._studies.naming import game_name, names_of
from balance._studies.opinion import wording
from balance._studies.played import experts, facts, games_text, line_up

HEADERS = ("Verdict", "Measure", "Now", "Must be", "Change")
CASE_HEADERS = ("Scenario", "Players", "Verdict", "Games", "Pass", "Fail", "Inconclusive")
_MOST_ROWS = 20
_ALWAYS_ASKED = ("seat_gap", "turns.mean", "shortage.rate")


def question(result: Result) -> str:
    summary, kinds = result.summary, {row["kind"] for row in result.summary["results"]}
    several = summary.get("scenarios")
    subject = f"Do these {len(several)} scenarios" if several else f"Does {game_name(result.scenario)}"
    aims = [f"meet {'their' if several else 'its'} targets"] * (kinds != {"baseline"})
    aims += ["play as when the baseline was written"] * ("baseline" in kinds)
    return f"{subject} {', and '.join(aims)}?"


def played(result: Result) -> Facts:
    summary, cases = result.summary, result.summary["cases"]
    own: dict[str, list[Words]] = {"rules": [], "scenarios": summary["scenarios"]} if "scenarios" in summary else {}
    return facts(
        result,
        **own,
        bots=list(dict.fromkeys(line_up(case["bots"]) for case in cases)),
        games=[games_text(summary["games"], summary["unfinished"]) + f", over {len(cases)} checks" * (len(cases) > 1)],
        experts=experts(summary, "for each check"),
        seed=[listed(dict.fromkeys(case["seed"] for case in cases))],
    )


def labelled(result: Result) -> Row:
    """Its summary. The results of the first release lack their labels, and get them here."""
    names = names_of(result)
    rows = [{"label": names.label(row["metric"]), **row} for row in result.summary["results"]]
    return {**result.summary, "results": rows}


def main_tables(result: Result) -> list[TableView]:
    summary, tables = labelled(result), []
    for case in summary["cases"]:
        rows = [row for row in rows_of(summary, case) if row["verdict"] != "pass" or row["kind"] == "target"]
        title = case_label(case["scenario"], case["players"])
        title += f": the worst {_MOST_ROWS} of {len(rows)}" * (len(rows) > _MOST_ROWS)
        tables.append(TableView(title, HEADERS, list(map(cells, rows[:_MOST_ROWS]))))
    verdicts = TableView("Verdicts", CASE_HEADERS, [case_cells(summary, case) for case in summary["cases"]])
    return [*tables, *their_tables(result), verdicts]


def their_tables(result: Result) -> list[TableView]:
    summary, names, tables = labelled(result), names_of(result), []
    for case in summary.get("second_opinion", {}).get("cases", ()):
        about = {name: (names.keyed(name), names.unit(name)) for name in _ALWAYS_ASKED}
        about |= {
            row["metric"]: (measure(row), unit_of(row)) for row in rows_of(summary, case) if row["kind"] == "target"
        }
        rows = [
            [label, *wording.cells(case["metrics"][name], unit)]
            for name, (label, unit) in about.items()
            if name in case["metrics"]
        ]
        title = f"{case_label(case['scenario'], case['players'])}: the second opinion, which fails no check"
        tables.append(TableView(title, ["Measure", *wording.HEADERS], rows))
    return tables


def measure(row: Row) -> Text:
    return say(row["label"], Key(row["metric"]))


def unit_of(row: Row) -> str:
    return POINTS if row["metric"].endswith("_gap") or row["metric"].startswith("ban_effect.") else str(row["unit"])


def cells(row: Row) -> list[Words]:
    """Under HEADERS."""
    unit = unit_of(row)
    if row["kind"] == "target":
        return [row["verdict"], measure(row), figure(row, unit), target_text(row["min"], row["max"], unit), ""]
    wanted = f"{amount(row['baseline']['value'], unit)} ± {_tolerance_text(row)}"
    moved = figure(row["change"], unit if unit in (SHARE, POINTS) else "", change=True)
    return [row["verdict"], measure(row), figure(row, unit), wanted, moved]


def sentence(row: Row) -> Text:
    _, _, now, wanted, moved = cells(row)
    opening = say(f"{row['label']} (`{row['metric']}`): ", now)
    if row["kind"] == "target":
        return say(opening, f", and its target is {wanted}.")
    baseline = amount(row["baseline"]["value"], unit_of(row))
    return say(
        opening, ", a change of ", moved, f" from the baseline's {baseline}. It may move by {_tolerance_text(row)}."
    )


def case_cells(summary: Row, case: Row) -> list[str]:
    """Under CASE_HEADERS."""
    verdicts = [row["verdict"] for row in rows_of(summary, case)]
    verdict = case["verdict"] or ("recorded" if summary["updated"] else "nothing to judge")
    counts = [str(verdicts.count(name)) for name in ("pass", "fail", "inconclusive")]
    return [case["scenario"], str(case["players"]), verdict, f"{case['games']:,}", *counts]


def cause(case: Row, detail: str = "") -> str:
    """Which of the rules, the bots and the toolkit have changed since the baseline."""
    changed = [f"the {part}" for part, changes in case["changed"].items() if changes]
    same = [f"the {part}" for part, changes in case["changed"].items() if not changes]
    if not changed:
        return "The rules, the bots and the toolkit are those of the baseline."
    return (
        f"Changed since the baseline: {' and '.join(changed)}{detail}."
        + f" Unchanged: {' and '.join(same)}." * bool(same)
    )


def changes_since(case: Row) -> dict[str, list[str]]:
    """The baseline, by part."""
    changed = {part: [one.replace(" -> ", " → ") for one in some] for part, some in case["changed"].items()}
    return changed | ({"rules": case["changed_rules"]} if case.get("changed_rules") else {})


def _tolerance_text(row: Row) -> str:
    is_share = unit_of(row) in (SHARE, POINTS)
    shown = float(f"{row['tolerance'] * (100 if is_share else 1):.2g}")
    return f"{shown} points" if is_share else f"{shown:g}"
