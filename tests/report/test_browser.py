"""The page in headless Chromium. Any console message, error or request fails the test that caused it."""

import pytest

import balance
from balance._limits import ROW_NUMBERS
from tests.report.browser import CHROMIUM, MISSING, open_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=MISSING)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    page, noise = browser.new_page(), []

    def visit(saved, width=1200):
        address = (saved.folder / "report.html").as_uri()
        page.on("request", lambda request: request.url.startswith((address, "data:")) or noise.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: noise.append(str(what)))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        return page

    yield visit
    page.close()
    assert noise == []


def position(page):
    return int(page.locator(".viewer input").input_value())


@pytest.mark.parametrize("name", ["crowded", "one_game", "no_winner"])
def test_the_page_fits_a_phone_and_shows_every_plot(request, visit, name):
    page = visit(request.getfixturevalue(name), width=360)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0 && image.alt)")
    page.locator("#findings a").first.click()
    assert page.locator("figure:target").count() == 1


def test_odd_names_stay_text(visit, crowded):
    page, scenario = visit(crowded), crowded.result.scenario
    assert page.inner_text("h1") == scenario.name and page.title().startswith(scenario.name)
    assert page.evaluate("window.broken") is None
    assert page.locator("script").count() == 2  # the games, and the viewer
    assert set(scenario.run.bots) <= set(page.locator(".viewer small").all_text_contents())
    assert {"<script>", "=1+1", "$x_{"} <= set(page.locator("td").all_text_contents())


def test_the_page_alone_gives_the_scenario(visit, crowded, tmp_path):
    (tmp_path / "scenario.toml").write_text(visit(crowded).text_content("#scenario pre"), encoding="utf-8")
    assert balance.run(tmp_path / "scenario.toml", report=False).summary == crowded.result.summary


def test_buttons_keys_and_slider_step_through_a_game(visit, one_game):
    page, steps = visit(one_game), one_game.result._examples["games"][0]["steps"]
    last, second_turn = len(steps) - 1, [step[0] for step in steps].index(2)
    for button, expected in [
        ("back", 0),
        ("on", 1),
        ("turnOn", second_turn),
        ("turnBack", 1),
        ("end", last),
        ("on", last),
    ]:
        page.click(f"[data-go={button}]")
        assert position(page) == expected
    assert page.inner_text(".move").endswith("wins.")
    keys = [("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1), ("Shift+ArrowRight", second_turn), ("End", last)]
    for key, expected in keys:
        page.keyboard.press(key)
        assert position(page) == expected
    page.locator(".viewer input").fill("7")
    assert steps[7][2] in page.inner_text(".move")
    page.locator(".viewer input").press("ArrowRight")
    assert position(page) == 8  # one step, though the slider has arrow keys of its own


_SHOWN = """step => {
  const slider = document.querySelector('.viewer input'), all = selector => [...document.querySelectorAll(selector)];
  slider.value = step;
  slider.dispatchEvent(new Event('input'));
  const squares = type => all(`.board .${type}`).map(shape => shape.getBBox())
    .map(box => [Math.floor(box.y / 100), Math.floor(box.x / 100)]);
  const hands = all('.viewer tbody tr').map(row => [...row.cells].slice(1).map(cell => parseInt(cell.textContent)));
  return {buildings: squares('building'), permits: squares('permit'), church: squares('church'), hands,
          walls: all('.board .wall').length};
}"""


def test_the_viewer_shows_the_positions_of_the_log(visit, crowded):
    page = visit(crowded)
    for button, game in zip(page.locator(".choice button").all(), crowded.result._examples["games"], strict=True):
        button.click()
        lines = balance.trace(crowded.result.scenario, game=game["game"])[:-1]
        for step in range(len(lines) - 1, -1, -11):
            state, shown = lines[step]["state"], page.evaluate(_SHOWN, step)
            for pieces in ("buildings", "permits", "church"):
                assert sorted(shown[pieces]) == sorted([ROW_NUMBERS.index(p["row"]), p["col"]] for p in state[pieces])
            assert shown["walls"] == sum(map(len, state["walls"].values()))
            hands = [state["players"][colour] for colour in lines[0]["order"]]
            assert shown["hands"] == [[h["cubes"], h["gold"], sum(h["influence"]), h["trade"]] for h in hands]


def test_a_long_stall_is_cut_short_and_says_so(visit, no_winner):
    page = visit(no_winner)
    page.click("[data-go=end]")
    assert "The viewer stops here" in page.inner_text(".move")


def test_print_drops_the_controls_and_keeps_the_board(visit, one_game):
    page = visit(one_game)
    page.emulate_media(media="print")
    assert not page.is_visible("nav") and not page.is_visible(".controls")
    assert page.is_visible(".board") and page.is_visible("#provenance")
