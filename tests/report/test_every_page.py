"""What holds for the page of every study, in headless Chromium."""

import re

import pytest

from tests.report.browser import CHROMIUM, MISSING
from tests.report.conftest import STUDIES

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=MISSING)
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_KEY = re.compile(r"[a-z]_[a-z]|[a-z]\.[a-z\d]|\[\d|->|[a-z] ?= ?\w|\{|\bb less a\b")
_FILE_OR_COMMAND = re.compile(r"balance |--|.*\.(toml|csv|html)$")
_WORDS = """() => {
  document.querySelectorAll('details').forEach(details => details.open = true);
  const codes = [...document.querySelectorAll('code')]
    .map(code => [code.textContent, code.previousSibling?.textContent ?? '']);
  document.querySelectorAll('code, pre, footer').forEach(node => node.remove());
  return [codes, [document.body.innerText, ...[...document.images].map(image => image.alt)].join('\\n')];
}"""


def is_among(number, others):
    """Allowing for either to be rounded."""

    def value_and_step(text):
        return float(text.replace(",", "")), 10 ** -len(text.partition(".")[2])

    value, step = value_and_step(number)
    return any(abs(value - other) <= max(step, its) / 2 + 1e-9 for other, its in map(value_and_step, others))


@pytest.mark.parametrize("name", STUDIES)
def test_a_page_asks_a_question_and_its_links_land_on_plots_of_their_findings(visit, study, name):
    page = visit(study(name), width=320)
    assert page.inner_text("h1").endswith("?")
    assert page.inner_text("#findings li >> nth=0").startswith(str(study(name).result._findings[0].words)[:20])
    page.evaluate("document.querySelectorAll('#findings details').forEach(details => details.open = true)")
    findings = page.locator("#findings li:has(a)").all()
    assert findings
    for finding in findings:
        finding.locator("a").dispatch_event("click")
        plot = page.locator("figure:target")
        box = plot.locator("img").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 320 and 0 <= box["y"] < 800
        shown = _NUMBER.findall(plot.locator("img").get_attribute("alt") + " " + plot.inner_text())
        told = [_NUMBER.search(text)[0] for text in finding.locator("b").all_inner_texts()]
        assert not told or is_among(told[0], shown), finding.inner_text()


@pytest.mark.parametrize("name", STUDIES)
def test_no_key_stands_without_its_label_and_nothing_is_off_the_edge(visit, study, name):
    page = visit(study(name), width=320)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate(
        "[...document.querySelectorAll('html, .scroll')].every(box => box.scrollWidth <= box.clientWidth)"
    )
    codes, words = page.evaluate(_WORDS)
    assert [line for line in words.splitlines() if _KEY.search(line)] == []
    keys = {code: label for code, label in codes if not _FILE_OR_COMMAND.match(code)}
    assert [code for code, label in keys.items() if not re.search("[a-z]{3}", label) or code == label.strip()] == []
