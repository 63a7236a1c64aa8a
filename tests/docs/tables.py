"""The tables in the docs that come from the code. `make docs` runs this file to write them again."""

import re
from pathlib import Path

from balance._game.bots.scripts.vocabulary import ACTIONS, FACTS, WEIGHTS
from balance._metrics.catalogue import TOPICS

DOCS = Path(__file__).parents[2] / "docs"


def table(headers, rows):
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |" for cells in (headers, *rows)]
    return "\n".join([lines[0], "|---" * len(headers) + "|", *lines[1:]])


def capitals(text):
    return re.sub(r"\{(\w+)\}", lambda match: match[1].upper(), text)


def metric_table(families):
    rows = [
        (f"`{capitals(each.name)}`", each.unit, capitals(each.meaning) + " (a correlation)" * each.correlation)
        for each in families
    ]
    return table(("Name", "Unit", "Meaning"), rows)


def tables():
    """By page, and by the heading whose first table each is."""
    weights = [(f"`{name}`", f"{w.default:g}", f"{w.low:g} to {w.high:g}", w.meaning) for name, w in WEIGHTS.items()]
    return {
        "metrics.md": {topic: metric_table(families) for topic, families in TOPICS.items()},
        "bots.md": {
            "Items": table(("Item", "Meaning"), [(f"`{name}`", meaning) for name, meaning in ACTIONS.items()]),
            "Conditions": table(("Fact", "Meaning"), [(f"`{name}`", meaning) for name, meaning in FACTS.items()]),
            "Weights": table(("Weight", "`balanced`", "Range", "Meaning"), weights),
        },
    }


def refreshed(page):
    text = (DOCS / page).read_text("utf-8")
    for heading, fresh in tables()[page].items():
        text = with_table(text, heading, fresh)
    return text


def with_table(text, heading, fresh):
    """The text with the first table between that heading and the next replaced."""
    lines = text.split("\n")
    titles = [number for number, line in enumerate(lines) if re.fullmatch(rf"#+ {re.escape(heading)}", line)]
    if len(titles) != 1:
        raise LookupError(f"The page needs one heading {heading!r}, with a table under it.")
    start = end = next((at for at in range(titles[0] + 1, len(lines)) if lines[at].startswith(("|", "#"))), 0)
    while lines[end].startswith("|"):
        end += 1
    if start == end:
        raise LookupError(f"There is no table under {heading!r}. A line with a lone | will do for a start.")
    return "\n".join([*lines[:start], fresh, *lines[end:]])


if __name__ == "__main__":
    for name in tables():
        (DOCS / name).write_text(refreshed(name), "utf-8")
