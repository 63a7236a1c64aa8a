"""The page around a command's sections: its question, findings, provenance and footer."""

import base64
import functools
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from balance._files.output import write_bytes, write_text
from balance._files.staging import SCENARIO_FILE
from balance._game.scenario import to_toml
from balance._report.canvas import WIDTH, Canvas
from balance._report.compiled_templates import CompiledTemplates
from balance._report.fonts import font_file
from balance._report.page import Facts, Plot, Section
from balance._results.result import AGREEMENTS, Result
from balance._results.text import Figure, Key, Link, Part, Words, say

MAX_FINDINGS = 7
_SHOWN_LINES = 6  # of a list in the box beside the findings
_LONGEST_ALT = 2_000
_PAINTERS = 2  # threads: Pillow lets go of the interpreter for most of its work
_TALL = 600  # a taller plot takes so much memory that it is painted alone


class _Picture(NamedTuple):
    source: str
    height: int
    words: str  # all that it says, for readers who cannot see it


def draw(plot: Plot) -> Canvas:
    canvas = Canvas()
    canvas.paragraph(plot.title, size=14, bold=True)
    canvas.bottom += 3
    plot.draw(canvas)
    return canvas


def _painted(canvas: Canvas, painters: ThreadPoolExecutor) -> tuple[list[str], int, Callable[[], bytes]]:
    """Its texts, its height, and what gives its PNG."""
    texts = [one.text for one in canvas.written if one.text]
    if canvas.height <= _TALL:
        return texts, canvas.height, painters.submit(canvas.png).result
    image = canvas.png()
    return texts, canvas.height, lambda: image


def write_page(result: Result, question: str, facts: Facts, sections: Sequence[Section], folder: Path) -> None:
    """Write plots/*.png and then report.html."""
    plots, pictures, unshown = {plot.name: plot for section in sections for plot in section.plots}, {}, False
    slugs = _slugs(list(plots))
    with ThreadPoolExecutor(_PAINTERS) as painters:
        drawn = {name: _painted(draw(plot), painters) for name, plot in plots.items()}
    for name, (texts, height, painted) in drawn.items():
        write_bytes(folder / "plots" / f"{slugs[name]}.png", image := painted())
        pictures[name] = _Picture(base64.b64encode(image).decode(), height, " ".join(texts)[:_LONGEST_ALT])
        unshown |= not all(map(font_file, texts))
    page = templates().get_template("page.html")
    text = page.render(
        question=question,
        facts=facts,
        summary=result.summary,
        findings=result._findings[:MAX_FINDINGS],
        further=result._findings[MAX_FINDINGS:],
        linked={finding.plot for finding in result._findings},
        agreements=AGREEMENTS if any(finding.agreement for finding in result._findings) else {},
        sections=sections,
        rule_files=_rule_files(result),
        pictures=pictures,
        slugs=slugs,
        lacks_font=unshown,
        has_viewer=any(section.games for section in sections),
    )
    write_text(folder / "report.html", text)


def _rule_files(result: Result) -> dict[str, str]:
    """By name. Several scenarios have theirs in their own folders."""
    others = {name: text for name, text in result._files.items() if name.endswith(".toml")}
    return {} if "scenarios" in result.summary else {SCENARIO_FILE: to_toml(result.scenario), **others}


def load_templates() -> None:
    """Ahead of their use."""
    for name in ("page.html", "index.html"):
        templates().get_template(name)


@functools.cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("balance._report"),
        bytecode_cache=CompiledTemplates(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": _prose, "unkeyed": lambda words: str(say(words).unkeyed)}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"asset": _asset, "plot_width": WIDTH, "shown_lines": _SHOWN_LINES}
    return environment


def _asset(name: str) -> Markup:
    return Markup(resources.files("balance._report").joinpath("templates", name).read_text(encoding="utf-8"))


def _slugs(names: Sequence[str]) -> dict[str, str]:
    """Safe as a file's name and in a link, and different even where letter case does not count."""
    slugs: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        slug = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:60] or "plot"
        slugs[name] = f"{slug}-{number}" if slug.casefold() in map(str.casefold, slugs.values()) else slug
    return slugs


def _prose(words: Words) -> Markup:
    """Escaped, with `code` marked as such, and each figure set off from its interval."""
    return Markup("".join(map(_marked, say(words).parts)))


def _marked(part: Part) -> str:
    match part:
        case Key(name):
            return Markup(' <code class="key">{}</code>').format(name)
        case Link(text, path):
            return Markup('<a href="{}">{}</a>').format(quote(path), text)
        case Figure():
            number, unit, interval = part.pieces()
            form = '<b>{}{}</b> <span class="interval">{}</span>' if interval else "{}{}{}"
            return Markup(form).format(number, unit, interval)
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(part)))
