"""The page in headless Chromium. Any console message, error or request fails the test that caused it."""

import itertools

import pytest

import balance
from balance._limits import ROW_NUMBERS
from tests.report.browser import CHROMIUM, MISSING

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=MISSING)


def position(page):
    return int(page.locator(".viewer input").input_value())


@pytest.mark.parametrize("name", ["crowded", "one_game", "no_winner"])
def test_the_page_fits_a_phone_and_shows_every_plot(request, visit, name):
    page = visit(request.getfixturevalue(name), width=320)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0 && image.alt)")


def test_odd_names_stay_text(visit, crowded):
    page, scenario = visit(crowded), crowded.result.scenario
    assert scenario.name in page.inner_text("h1") and scenario.name in page.title()
    assert page.evaluate("window.broken") is None
    assert page.locator("script").count() == 2  # the games, and the viewer
    assert set(scenario.run.bots) <= set(page.locator(".viewer small").all_text_contents())
    assert {"<script>", "=1+1", "$x {"} <= set(page.locator("td").all_text_contents())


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


def test_a_shortage_is_said_and_marked(visit, study):
    page = visit(study("house rules"))
    page.click(".events >> text=shortage")
    assert "Shortage: the bank owes" in page.inner_text(".move") and "returns half" in page.inner_text(".move")
    assert page.locator(".board .mark.unpaid").count() == 1
    page.click(".events >> text=removal")
    assert page.inner_text(".move").count("is removed") == page.locator(".board .mark.removed").count() > 0
    page.click(".events >> text=power")
    assert 'uses the power "alms"' in page.inner_text(".move")
    assert f"{page.inner_text('.acting td >> nth=0').strip()} has alms" in page.inner_text(".powers")


def test_the_largest_swing_is_marked_and_opens_its_move(visit, study):
    page, game = visit(study("run")), study("run").result._examples["games"][0]
    odds = game["odds"]
    assert all(98 <= sum(now) <= 102 for now in odds) and odds[-1][game["order"].index(game["winner"])] == 100
    gains = [max(b - a for a, b in zip(*pair, strict=True)) for pair in itertools.pairwise(odds[:-1])]
    page.click(".chart button >> text=1")
    assert gains[position(page) - 1] == max(gains)
    assert page.locator(".chances span").all_inner_texts() == [
        f"{colour} {chance}%" for colour, chance in zip(game["order"], odds[position(page)], strict=True)
    ]


def test_a_comparison_opens_its_game_where_the_two_part(visit, study):
    page, result = visit(study("compare")), study("compare").result
    rule_sets = balance.load("standard"), balance.load("standard", {"church.cost": 3})
    logs = [balance.trace(rules, game=result.summary["example"]["game"])[1:-1] for rules in rule_sets]
    parting = next(at for at, (a, b) in enumerate(zip(*logs, strict=False), 1) if a["action"] != b["action"])
    assert position(page) == parting and "The two games part here. Today:" in page.inner_text(".move")
    page.click(".choice >> text=Today")
    assert position(page) == parting and "With the change:" in page.inner_text(".move")


_NAMES_FIT = """() => {
  const svg = document.querySelector('.board');
  const { boards: [board] } = JSON.parse(document.querySelector('.viewer script').text);
  return board.kinds.map((kind, index) => {
    drawBoard(svg, board, ['red'], { ship: null, pieces: [[['building', 0, index, 2, 1], false]] });
    const tile = svg.querySelector('.building').getBBox(), lines = [...svg.querySelectorAll('.name')];
    const fits = lines.every(line => line.getBBox().width <= tile.width + 10);
    return [kind.name.replaceAll(' ', ''), lines.map(line => line.textContent).join('').replaceAll(' ', ''), fits];
  });
}"""


def test_long_names_stay_whole_and_headings_apart_on_a_phone(visit, study):
    page = visit(study("house rules"), width=320)
    assert page.evaluate("[...document.querySelectorAll('.viewer th')].every(th => th.scrollWidth <= th.clientWidth)")
    names = page.evaluate(_NAMES_FIT)
    assert all(name == shown and fits for name, shown, fits in names) and names[-1][0] == "harbourmastersoffice"
