"""A result on the terminal. Names come from users' files, so nothing here is read as markup."""

import re
import shutil
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from balance._cli.options import print_json
from balance._studies.packages import module_of

if TYPE_CHECKING:
    from balance._results.result import Result

_WIDEST_TEXT = 110
_MOST_CHANGES = 12
_NUMBER = re.compile(r"[-+]?[\d,.]+%?|-|")


def show_result(result: "Result", as_json: bool) -> None:
    from balance._results.result import strength_words

    if as_json:
        return print_json(result.summary)
    tables = module_of(result.summary, "summary").main_tables(result)
    blocks = [_heading(result.summary), "\n".join(_wrapped(finding, "- ") for finding in result.findings)]
    blocks += [table_text(table.title, table.headers, table.rows) for table in tables if table.rows]
    blocks.append(
        "\n".join(_wrapped(str(strength_words(one)), "") for one in result.summary.get("expert_strength", ()))
    )
    if out := result._folder:
        page = out / "report.html"
        blocks.append(f"Results are in {out}" + (f"; open {page}" if page.is_file() else ""))
        if trained := result.summary.get("trained"):
            blocks[-1] += f"\nThe trained bot is {out / trained['name']}.toml; use it with --bots."
    print("\n\n".join(filter(None, blocks)))


def _heading(summary: dict[str, Any]) -> str:
    from balance._game.scenario import Change

    def listed(value: Any) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    bots = summary["bots"][:1] if len(set(summary["bots"])) == 1 else summary["bots"]
    games = f"{summary['games']:,} game{'s' * (summary['games'] != 1)}"
    facts = f"{games}, {listed(summary['players'])} players, seed {summary['seed']}; bots: {listed(bots)}"
    changed = [str(Change(**change)) for change in summary["changes"]]
    if len(changed) > _MOST_CHANGES:
        changed[_MOST_CHANGES - 1 :] = [f"and {len(changed) - _MOST_CHANGES + 1} more, listed in summary.json"]
    lines = [_wrapped(f"{summary['scenario']}: {facts}", "")]
    if changed:
        lines += ["Changed from standard:", *(f"  {change}" for change in changed)]
    elif "scenarios" not in summary:  # a batch lists only the changes that all share
        lines.append("Standard rules.")
    return "\n".join(lines)


def printable(text: str) -> str:
    """Users' files may hold control characters, which must not reach the terminal."""
    return "".join(character if character.isprintable() or character == "\n" else "?" for character in text)


def _wrapped(text: str, bullet: str) -> str:
    width = max(min(shutil.get_terminal_size((_WIDEST_TEXT, 0)).columns, _WIDEST_TEXT), 20)
    return textwrap.fill(
        text, width, initial_indent=bullet, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )


def table_text(title: str, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Cells are never cut or folded, so that a line can be searched for and copied."""
    from rich.cells import cell_len

    columns = []
    for header, *cells in zip(headers, *(map(str, row) for row in rows), strict=True):
        width, numeric = max(map(cell_len, (header, *cells))), all(map(_NUMBER.fullmatch, cells))
        padded = [(cell, " " * (width - cell_len(cell))) for cell in (header, "-" * width, *cells)]
        columns.append([gap + cell if numeric else cell + gap for cell, gap in padded])
    return "\n".join([title, *(("  " + "   ".join(line)).rstrip() for line in zip(*columns, strict=True))])
