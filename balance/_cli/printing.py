"""A result on the terminal. Names come from users' files, so nothing here is read as markup."""

import itertools
import re
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from balance._cli.options import print_json
from balance._studies.packages import module_of

if TYPE_CHECKING:
    from balance._results.result import Result

_WIDEST_TEXT, _WIDEST_TABLE, _WIDEST_LABEL = 110, 120, 36
_MOST_LINES, _NARROWEST_HEADING = 12, 14
_NUMBER = re.compile(r"[-+]?[\d,.]+%?|[-–]|")


def show_result(result: "Result", as_json: bool) -> None:
    from balance._results.result import AGREEMENTS

    if as_json:
        return print_json(result.summary)
    overview = module_of(result.summary, "overview")
    blocks = [_wrapped(overview.question(result), ""), "\n".join(_wrapped(text, "- ") for text in result.findings)]
    if tags := [tag for tag in AGREEMENTS if any(finding.agreement == tag for finding in result._findings)]:
        meanings = "; ".join(f"[{tag}] {AGREEMENTS[tag]}" for tag in tags)
        blocks.append(_wrapped(f"Four much stronger bots, the experts, checked the fast bots: {meanings}.", ""))
    blocks += [
        table_text(table.title, table.headers, table.rows) for table in overview.main_tables(result) if table.rows
    ]
    blocks.append(_played(overview.played(result)))
    if out := result._folder:
        page = out / "report.html"
        blocks.append(f"Results are in {out}" + (f"; open {page}" if page.is_file() else ""))
        if trained := result.summary.get("trained"):
            blocks[-1] += f"\nThe trained bot is {out / trained['name']}.toml; use it with --bots."
    print(printable("\n\n".join(filter(None, blocks))))


def _played(facts: Mapping[str, Sequence[object]]) -> str:
    lines, width = ["What was played (brackets after a figure hold the true one 19 times in 20)"], max(map(len, facts))
    for term, told in facts.items():
        if len(told) > _MOST_LINES:
            told = [*told[: _MOST_LINES - 1], f"and {len(told) - _MOST_LINES + 1} more, listed in summary.json"]
        lines += [_wrapped(str(line), f"  {term * (not at):<{width}}  ") for at, line in enumerate(told)]
    return "\n".join(lines)


def printable(text: str) -> str:
    """Users' files may hold control characters, which must not reach the terminal."""
    return "".join(character if character.isprintable() or character == "\n" else "?" for character in text)


def _wrapped(text: str, bullet: str) -> str:
    width = max(min(shutil.get_terminal_size((_WIDEST_TEXT, 0)).columns, _WIDEST_TEXT), len(bullet) + 20)
    indent = " " * max(len(bullet), 2)
    return textwrap.fill(
        text, width, initial_indent=bullet, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def table_text(title: str, headers: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    """No figure, name or key is cut or folded, so that it can be searched for and copied. Long labels are.

    The key of a heading stands below it. That of a cell ends its row, or stands below it if there is no room.
    """
    from rich.cells import cell_len

    heads, table = list(map(_apart, headers)), [list(map(_apart, row)) for row in rows]
    keys = [" ".join(key for _, key in row if key) for row in table]
    beside = [[*(text for text, _ in row), *[key] * any(keys)] for row, key in zip(table, keys, strict=True)]
    lines = _laid_out(heads + [("Key", "")] * any(keys), beside)
    if any(keys) and max(map(cell_len, lines)) > _WIDEST_TABLE:
        folded = (
            [[*textwrap.wrap(text, _WIDEST_LABEL), f"  {key}"] if key else [text] for text, key in row] for row in table
        )
        lines = _laid_out(heads, [line for row in folded for line in itertools.zip_longest(*row, fillvalue="")])
    return "\n".join([title, *lines])


def _laid_out(heads: Sequence[tuple[str, str]], rows: Sequence[Sequence[str]]) -> list[str]:
    from rich.cells import cell_len

    columns = []
    for at, (header, key) in enumerate(heads):
        cells = [row[at] for row in rows]
        width = max(map(cell_len, (*cells, *header.split(), key, header[:_NARROWEST_HEADING], " ")))
        head = [*textwrap.wrap(header, width, break_on_hyphens=False), *[key] * bool(key)]
        width, is_numeric = max(map(cell_len, (*head, *cells, ""))), all(map(_NUMBER.fullmatch, cells))
        columns.append(([*head, "-" * width, *cells], width, is_numeric))
    height, padded = max(len(lines) for lines, _, _ in columns), []
    for lines, width, is_numeric in columns:
        gaps = [(line, " " * (width - cell_len(line))) for line in [""] * (height - len(lines)) + lines]
        padded.append([gap + line if is_numeric else line + gap for line, gap in gaps])
    return [("  " + "  ".join(line)).rstrip() for line in zip(*padded, strict=True)]


def _apart(cell: Any) -> tuple[str, str]:
    """Its text, and any key in it."""
    return (str(cell.unkeyed), " ".join(cell.keys)) if hasattr(cell, "unkeyed") else (str(cell), "")
