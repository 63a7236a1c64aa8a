"""The tables in the docs that come from the code. `make docs` runs this file to write them again."""

import re
from pathlib import Path

from balance._game.bots.scripts.vocabulary import ACTIONS, FACTS, WEIGHTS
from balance._metrics.catalogue import TOPICS

DOCS = Path(__file__).parents[2] / "docs"


def table(headers, rows):
    lines = [f"| {' | '.join(cells)} |" for cells in (headers, *rows)]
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
        old = re.search(rf"^#+ {heading}\n(?:[^|].*\n|\n)*?((?:\|.*\n)+)", text, re.MULTILINE)
        text = text[: old.start(1)] + fresh + "\n" + text[old.end(1) :]
    return text


if __name__ == "__main__":
    for name in tables():
        (DOCS / name).write_text(refreshed(name), "utf-8")
