"""The page around a command's sections: findings, provenance and footer."""

import base64
import re
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from balance._files.output import write_bytes, write_text
from balance._game.scenario import to_toml, toml_value
from balance._report.drawing import png_of
from balance._report.page import NARROW, Section, TableView
from balance._results.result import Result, strength_words
from balance._results.text import Figure, Words, say

MAX_FINDINGS = 7
_SHOWN_CHANGES, _SHOWN_LENGTH = 6, 40  # what fits in the box beside the findings


def write_page(result: Result, sections: Sequence[Section], folder: Path) -> None:
    """Write plots/*.png and then report.html."""
    images = {plot.name: png_of(plot) for section in sections for plot in section.plots}
    page = (
        templates()
        .get_template("page.html")
        .render(
            summary=result.summary,
            findings=result._findings[:MAX_FINDINGS],
            further=result._findings[MAX_FINDINGS:],
            sections=sections,
            all_changes=_all_changes(result),
            scenario_text=to_toml(result.scenario),
            images={name: base64.b64encode(image).decode() for name, image in images.items()},
            has_viewer=any(section.games for section in sections),
        )
    )
    for name, image in images.items():
        write_bytes(folder / "plots" / f"{_slug(name)}.png", image)
    write_text(folder / "report.html", page)


def _all_changes(result: Result) -> TableView | None:
    """Only if the box cannot hold them."""
    rows = [
        [change["key"], toml_value(change["old"]), toml_value(change["new"])] for change in result.summary["changes"]
    ]
    fits = len(rows) <= _SHOWN_CHANGES and all(len(cell) <= _SHOWN_LENGTH for row in rows for cell in row[1:])
    return None if fits else TableView("Every rule changed from standard", ["Key", "Standard", "Here"], rows)


def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("balance._report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "slug": _slug,
        "prose": _prose,
        "toml": toml_value,
        "line_up": _line_up,
        "strength": strength_words,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"asset": _asset, "narrow": NARROW}
    environment.globals |= {"shown_changes": _SHOWN_CHANGES, "shown_length": _SHOWN_LENGTH}
    return environment


def _asset(name: str) -> Markup:
    return Markup(resources.files("balance._report").joinpath("templates", name).read_text(encoding="utf-8"))


def _slug(name: str) -> str:
    """Safe as a file's name and in a link."""
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[:120] or "plot"


def _prose(words: Words) -> Markup:
    """Escaped, with `code` marked as such, and each figure set off from its interval."""

    def marked(part: str | Figure) -> str:
        if isinstance(part, str):
            return re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(part)))
        number, unit, interval = part.pieces()
        form = '<b>{}{}</b> <span class="interval">{}</span>' if interval else "{}{}{}"
        return Markup(form).format(number, unit, interval)

    return Markup("".join(map(marked, say(words).parts)))


def _line_up(bots: list[str]) -> str:
    return ", ".join(f"{bots.count(bot)} × {bot}" if bots.count(bot) > 1 else bot for bot in dict.fromkeys(bots))
