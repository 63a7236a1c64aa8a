"""The page, in Chromium against the real server."""

import re

import pytest

import balance
from tests.report.browser import CHROMIUM, MISSING, open_browser
from tests.web.pages import expect, workbench_in
from tests.web.server import Tab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=MISSING)
ODD = "<img src=x onerror=boom()>"


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


def test_a_change_its_answer_a_bad_value_a_reload_and_a_second_tab(server, tab, browser):
    Tab(server, copy_of=tab)  # for the second one to take up
    with workbench_in(browser, server) as page:
        cost, placed = page.get_by_label("Cost of the 4-permit", exact=True), "[data-metric='permits.placed.4']"
        expect(page.locator(f"{placed} .before")).to_have_text(re.compile(r"\d"))
        held = []
        page.route("**/edit", lambda route: held.append(route))
        cost.press("ArrowDown")
        expect(page.locator(".answer")).to_have_attribute("aria-busy", "true")
        assert not re.search(r"\d", "".join(page.locator(".answer :is(td, .card p)").all_inner_texts()))
        page.unroute("**/edit")
        for _ in range(2):
            page.get_by_label("Cost of the 4-permit: less").click()
        expect(page.locator(".changes li")).to_contain_text("costs 1 gold instead of 4")
        expect(page.locator(f"{placed} .change")).to_contain_text("▲")

        church = page.get_by_label("Cost of a church tile", exact=True)
        church.fill(ODD)
        church.press("Enter")
        expect(page.locator("#section-church .field .problem")).to_contain_text(f'not "{ODD}"')
        page.get_by_role("button", name="Add a tile").click()
        page.get_by_label("Name", exact=True).fill(ODD)
        page.keyboard.press("Enter")
        expect(page.locator(".figures th", has_text=ODD)).to_have_count(1)
        assert page.locator("img").count() == 0

        page.reload()
        expect(page.locator(".changes li")).to_have_count(2)
        page.keyboard.press("Control+z")
        expect(page.locator(".changes li")).to_have_count(1)
        other = page.context.new_page()
        other.goto(server.address)
        other.get_by_label("Cost of the 4-permit", exact=True).fill("77")
        expect(other.locator(".changes")).to_contain_text("77 gold")
        page.bring_to_front()
        page.get_by_role("button", name="Save as").click()
        page.get_by_label("File name").fill("cheap four")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Saved")).to_be_disabled()
    assert balance.load(server.folder / "cheap four.toml").permits.costs == [0, 1, 2, 3, 1]


def test_a_whole_game_by_keys_and_taps_on_a_tablet(server, tab, browser):
    tab.edit({"game.target_cubes": 1, "walls.stack": [1, "tower"], "expert.practice": 0})
    with workbench_in(browser, server, 820, 1180, has_touch=True) as page:
        assert page.evaluate(
            "[...document.querySelectorAll('html, .editor')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        page.get_by_role("link", name="Play").tap()
        page.get_by_role("group", name="Players").get_by_text("2").tap()
        page.get_by_label("Seat 2").select_option("random")
        page.get_by_label("Seed").fill("1")
        page.keyboard.press("Enter")
        page.get_by_label("Pace").select_option("0")
        page.get_by_label("Pace").blur()
        expect(page.locator(".odds").first).to_contain_text("%")
        page.get_by_label("Chances").tap()
        expect(page.locator(".odds")).to_have_count(0)

        def after(action):
            version = page.locator(".table").get_attribute("data-version")
            action()
            page.wait_for_selector(f".table:not([data-version='{version}']) :is(.prompt.mine, .ending)")

        moves = 0
        while not page.locator(".ending").count():
            if (moves := moves + 1) == 3:
                page.reload()
                page.wait_for_selector(".prompt.mine")
            if page.locator("[data-type=wall]").count():
                page.keyboard.press("w")
                page.keyboard.press("ArrowRight")
                after(lambda: page.keyboard.press("Enter"))
            elif page.locator(".target:not(.dear)").count() and moves < 3:
                after(page.locator(".target:not(.dear) .reach").first.tap)
            elif page.locator("[data-type=take_gold]").count():
                after(lambda: page.keyboard.press("g"))
            else:
                page.keyboard.press("h")
                after(page.get_by_role("button", name="Play it").tap)
        expect(page.locator(".ending")).to_contain_text("wins in turn")
        expect(page.locator(".story")).to_contain_text("adds a tower")


def test_a_sweep_from_its_form_to_its_report_to_the_editor_and_a_comparison(server, tab, browser):
    balance.run("seat-fix", games=50, out=server.folder / "kept", report=False, note=ODD)
    with workbench_in(browser, server) as page:
        page.get_by_role("link", name="Studies").click()
        page.get_by_label("Rule to vary").select_option(label="Cost of a church tile")
        page.get_by_label("Values").fill("5..3")
        page.get_by_label("Ask the experts").uncheck()
        page.get_by_role("button", name="Start the sweep").click()
        expect(page.locator("form .problem")).to_contain_text("low to high")
        page.get_by_label("Values").fill("3,9")
        page.get_by_role("button", name="Start the sweep").click()
        report = page.frame_locator("iframe")
        expect(report.locator("h1")).to_be_visible()
        origin, address = report.locator("body").evaluate("() => [origin, location.href]")
        assert (origin, server.address in address) == ("null", False)
        page.get_by_label("Point of the sweep").select_option(index=1)
        page.get_by_role("button", name="Load into the editor").click()
        expect(page.locator(".changes li")).to_contain_text("9 gold")

        page.get_by_role("link", name="Studies").click()
        page.get_by_role("button", name="All studies").click()
        expect(page.locator(".remark", has_text=ODD)).to_be_visible()
        page.get_by_label("Compare kept").check()
        page.get_by_label("Compare reports/quick-sweep").check()
        page.get_by_role("button", name="Compare these two").click()
        expect(page.locator(".reader .note")).to_have_text("reports/kept-quick-sweep-compare")
