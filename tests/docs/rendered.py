"""The docs as a Markdown library renders them, which owes nothing to the code that writes their tables."""

from pathlib import Path
from xml.etree import ElementTree

from markdown_it import MarkdownIt

DOCS = Path(__file__).parents[2] / "docs"


def rendered(path):
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(path.read_text("utf-8"))
    return ElementTree.fromstring(f"<body>{html}</body>")


def text_of(element):
    return "".join(element.itertext())


def rows_by_heading(page):
    """Under each heading, the cells of every table row, by the text of the first."""
    found, rows = {}, {}
    for element in rendered(DOCS / page):
        if element.tag in ("h1", "h2", "h3", "h4"):
            rows = found.setdefault(text_of(element), {})
        for row in element.iterfind("tbody/tr"):
            first, *rest = map(text_of, row)
            rows[first] = rest
    return found
