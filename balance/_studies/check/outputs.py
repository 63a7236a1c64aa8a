"""check.md for a pull request, and junit.xml for a CI server."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.etree import ElementTree

from balance._results.text import Words, listing
from balance._studies.check import overview as verdicts
from balance._studies.check.findings import headline
from balance._studies.check.summary import Row, case_label, drift, rows_of

_HEADERS = ("Verdict", "Metric", *verdicts.HEADERS[1:])
_PLAIN = re.compile(r"[A-Za-z0-9 ,'()-]+(: [a-z ]+)?")  # a label in which no name can be read as Markdown
_MOST_ROWS = 15  # of each list: a comment on a pull request has a size limit
_ALWAYS_SHOWN = ("seat_gap", "turns.mean", "unfinished.rate")
_WORTH_SHOWING = 0.5  # tolerances: a passing metric that has surely moved this far is on its way out


def markdown_text(summary: Row) -> str:
    cases = [verdicts.case_cells(summary, case) for case in summary["cases"]]
    blocks = [f"## Balance check: {summary['verdict']}", headline(summary), _table(verdicts.CASE_HEADERS, cases, 0)]
    for case in summary["cases"]:
        if details := list(_case_blocks(summary, case)):
            blocks += [f"### {_code(case['scenario'])}, {case['players']} players", *details]
    blocks.append(f"Played by bots, with balance {summary['version']}. Brackets hold 95% intervals.")
    return "\n\n".join(blocks) + "\n"


def _case_blocks(summary: Row, case: Row) -> Iterator[str]:
    rows = rows_of(summary, case)
    notable = list(filter(_notable, rows))
    if not notable and not any(case["changed"].values()):
        return
    if case["changed"]:
        yield verdicts.cause(case)
    for part, changes in case["changed"].items():
        if changes:
            yield f"**{part.capitalize()}**\n\n" + "\n".join(f"- {_code(change)}" for change in changes[:_MOST_ROWS])
            yield from _rest(changes, "summary.json")
    played = f"Bots: {', '.join(map(_code, dict.fromkeys(case['bots'])))}. Seed {case['seed']}."
    yield "Every result is within its range. " * (case["verdict"] == "pass") + played
    shown = notable[:_MOST_ROWS]
    shown += [row for row in rows if row["metric"] in _ALWAYS_SHOWN and row not in shown]
    yield _table(_HEADERS, map(_cells, shown), 1)
    yield from _rest(notable, "report.html and tables/results.csv")
    if left_out := case["not_judged"]:
        yield f"Not judged, being new, gone or too rare: {listing(list(map(_code, left_out)), _MOST_ROWS)}."


def _cells(row: Row) -> list[Words]:
    verdict, _, *figures = verdicts.cells(row)
    label = row["label"] if _PLAIN.fullmatch(row["label"]) else _code(row["label"])
    return [verdict, row["metric"], label, *figures]


def _notable(row: Row) -> bool:
    if row["verdict"] != "pass" or row["kind"] == "target":
        return True
    return drift(row, "low") > _WORTH_SHOWING or drift(row, "high") < -_WORTH_SHOWING


def _rest(listed: Sequence[object], where: str) -> Iterator[str]:
    if len(listed) > _MOST_ROWS:
        yield f"There are {len(listed)} in all: see {where}."


def _table(headers: Sequence[str], rows: Iterable[Sequence[Words]], users_column: int) -> str:
    marked = ([_code(str(cell)) if at == users_column else str(cell) for at, cell in enumerate(row)] for row in rows)
    lines = [headers, ["---"] * len(headers), *marked]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _code(text: str) -> str:
    """A code span, in which Markdown reads no markup, HTML, mention or link."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{' '.join(text.split())}{padding}{fence}"


def junit_text(summary: Row) -> str:
    """A test case for each result. An inconclusive one is skipped, or a failure under --strict."""
    tags = {"fail": "failure", "inconclusive": "failure" if summary["strict"] else "skipped"}
    root = ElementTree.Element("testsuites", name="balance check")
    for case in summary["cases"]:
        label = case_label(case["scenario"], case["players"])
        suite = ElementTree.SubElement(root, "testsuite", name=label)
        tests = [
            (
                f"{row['kind']}: {row['metric']}",
                row["verdict"],
                str(verdicts.sentence(row)).replace(f"`{row['metric']}`", row["metric"]),
            )
            for row in summary["results"]
            if case_label(row["scenario"], row["players"]) == label
        ]
        if not summary["results"]:
            tests = [("update" if summary["updated"] else "targets", summary["verdict"], headline(summary))]
        for name, verdict, message in tests:
            test = ElementTree.SubElement(suite, "testcase", classname=label, name=name)
            if verdict in tags:
                ElementTree.SubElement(test, tags[verdict], type=verdict, message=message).text = message
    for element in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            element.set(total, str(len(list(element.iter(tag)))))
    del root.attrib["skipped"]  # Jenkins' xUnit schema allows it only on a suite
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"
