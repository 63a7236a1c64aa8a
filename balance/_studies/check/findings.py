"""What a check found, in a few sentences."""

from collections import Counter

from balance._game.scenario.wording.names import lowered
from balance._results.result import Finding
from balance._results.text import Words, figure, listing, say
from balance._studies.check.overview import cause, changes_since, sentence, unit_of
from balance._studies.check.summary import Row, case_label, worst_first

_MOST_RESULTS, _MOST_CAUSES, _MOST_CHANGES = 4, 2, 4


def headline(summary: Row) -> str:
    counts, total = Counter(row["verdict"] for row in summary["results"]), len(summary["results"])
    if not total and summary["updated"]:
        return "The baseline is written. There are no targets to judge."
    if not total:
        return "Inconclusive: there is nothing to judge. Give the scenario some `[targets]`, or name a `--baseline`."
    written = " The baseline is written." * summary["updated"]
    if summary["verdict"] == "pass":
        return f"Pass: {total:,} of {total:,} results are within their targets and tolerances.{written}"
    if summary["verdict"] == "fail":
        return f"Fail: {counts['fail']:,} of {total:,} results are clearly outside their target or tolerance.{written}"
    advice = "Allow more `--games`, or widen the range."
    if any(0 < (case["baseline_games"] or 0) < case["games"] for case in summary["cases"]):
        advice = "The baseline rests on fewer games than this check: write it again with more, or widen the range."
    return (
        f"Inconclusive: nothing failed, but {counts['inconclusive']:,} of {total:,} results are too close to their "
        f"limits to decide. {advice}{written}"
    )


def plot_of(summary: Row, row: Row) -> str:
    """The name of the plot that shows a result."""
    cases = [(case["scenario"], case["players"]) for case in summary["cases"]]
    return f"case-{cases.index((row['scenario'], row['players'])) + 1}-{row['kind']}"


def findings(summary: Row) -> list[Finding]:
    cases = {case_label(case["scenario"], case["players"]): case for case in summary["cases"]}

    def about(row: Row, words: Words) -> Finding:
        label = case_label(row["scenario"], row["players"])
        return Finding(say(f"{label}: " * (len(cases) > 1), words), plot_of(summary, row) if "kind" in row else None)

    found = [Finding(headline(summary))]
    changed = [case for case in cases.values() if any(case["changed"].values())]
    for case in sorted(changed, key=lambda case: case["verdict"] == "pass")[:_MOST_CAUSES]:
        changes = [*map(lowered, changes_since(case)["rules"]), *changes_since(case)["bots"]]
        listed = f" ({listing(changes, _MOST_CHANGES)})" * bool(changes)
        found.append(about(case, cause(case, listed)))
    worst = [row for row in worst_first(summary["results"]) if row["verdict"] == summary["verdict"] != "pass"]
    return found + [
        about(row, sentence(row))._replace(metric=row["metric"], figure=figure(row, unit_of(row)))
        for row in worst[:_MOST_RESULTS]
    ]
