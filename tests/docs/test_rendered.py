"""Every name in the code has its row on the page that a reader sees."""

import pytest

from balance._game.bots.scripts.vocabulary import ACTIONS, FACTS, WEIGHTS
from balance._metrics.catalogue import TOPICS
from tests.docs.rendered import DOCS, rendered, rows_by_heading, text_of
from tests.docs.tables import with_table


@pytest.mark.parametrize(("heading", "names"), [("Items", ACTIONS), ("Conditions", FACTS), ("Weights", WEIGHTS)])
def test_every_word_of_a_script_has_a_row(heading, names):
    rows = rows_by_heading("bots.md")[heading]
    assert list(rows) == list(names)
    assert all(cells[-1] for cells in rows.values())


def test_every_family_of_metrics_has_a_row():
    page = rows_by_heading("metrics.md")
    for topic, families in TOPICS.items():
        units = {name.lower(): cells[0] for name, cells in page[topic].items()}
        assert units == {each.name.replace("{", "").replace("}", "").lower(): each.unit for each in families}


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_no_table_has_fallen_apart(page):
    paragraphs = map(text_of, rendered(page).iter("p"))
    assert [line for paragraph in paragraphs for line in paragraph.split("\n") if line.startswith("|")] == []


def test_a_table_is_replaced_whole_and_never_one_of_another_heading():
    page = "## A\n\nWords.\n\n| x |\n|---|\n| 1 |\n\n## B\n\n## C\n\n| y |\n|---|\n"
    assert with_table(page, "A", "| new |") == "## A\n\nWords.\n\n| new |\n\n## B\n\n## C\n\n| y |\n|---|\n"
    with pytest.raises(LookupError):
        with_table(page, "B", "| new |")
