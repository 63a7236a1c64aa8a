"""Labels, sentences and the playtest sheet."""

import re

import pytest

import balance
from balance import load
from balance._files.words import key_text
from balance._game.scenario import changes
from balance._game.scenario.model import NOT_RULES
from balance._game.scenario.playtest import playtest_page
from balance._game.scenario.powers import ADJUSTABLE, EVENTS, HOLDERS, spelled_out
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.wording import change_sentences, house_rule_sentences, item_name, key_label, token_name
from balance._metrics.catalogue import metrics_of
from tests.report.browser import CHROMIUM, MISSING

TILE = {"supply": "neutral", "copies": 2, "width": 2, "height": 2, "permits": 2, "cost": 6}
ALMS = {"holder": "seat.2", "when": "turn", "gain": {"gold": 1}}
CODE = re.compile(r"[a-z][._][a-z]|[\[\]{}=]")


def keys_of(schema, path=()):
    """Every fixed key, with the standard well for a building."""
    for name, inner in schema["properties"].items():
        yield (*path, name), inner
        entry = inner.get("additionalProperties")
        if "properties" in inner and not {"2", "red"} & set(inner["properties"]):
            yield from keys_of(inner, (*path, name))
        elif name in ("buildings", "powers", "targets"):
            yield from keys_of(entry, (name, "well"))


def test_every_key_has_a_label_of_its_own(standard):
    keys = dict(keys_of(resolved_schema()))
    assert [path for path, schema in keys.items() if "title" not in schema] == []
    labels = [key_label(standard, key_text(path)) for path in keys]
    assert len(set(labels)) == len(labels) > 70
    assert list(filter(CODE.search, labels)) == []


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("permits.costs[4]", "Cost of the 5-permit"),
        ("permits.costs.3[1]", "Cost of the 2-permit A, with 3 players"),
        ("start.gold[1]", "Starting gold, seat 2"),
        ("buildings.wide_shop.cost[0]", "Cost of the wide shop, step 1"),
        ("powers.alms.gain.gold", "Power alms: gold gained"),
        ("powers.alms.adjust.church.cost.2", "Power alms: change to cost of a church tile, with 2 players"),
        ("players", "Players"),
    ],
)
def test_labels(standard, key, label):
    assert key_label(load(standard, {"permits.values": [1, 2, 2, 4, 5]}), key) == label


def test_a_token_has_one_name_and_every_metric_a_label(standard):
    scenario = load(standard, {"permits.values": [1, 2, 2, 4, 5], "powers.alms": ALMS})
    names = [token_name(scenario, token) for token in range(5)]
    assert names == ["1-permit", "2-permit A", "2-permit B", "4-permit", "5-permit"]
    assert item_name(scenario, "permit.3") == "4-permit"
    metrics = metrics_of(scenario, ["balanced"] * 4)
    assert metrics["permits.placed.3"].label == "Times that the 4-permit is placed"
    assert metrics["influence.out.overbuild"].label == "Influence spent on building over an equal tile"
    texts = [text for metric in metrics.values() for text in (metric.label, metric.meaning)]
    assert [text for text in texts if CODE.search(text) or re.search(r"permit \d", text)] == []


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"start.gold[1]": 4}, ["Seat 2 starts with 4 gold instead of 3"]),
        ({"start.cubes": 1}, ["Each player starts with 1 cube instead of 0"]),
        ({"permits.costs[4]": 3}, ["The 4-permit costs 3 gold instead of 4"]),
        (
            {"permits.values": [1, 2, 3, 4, 5]},
            ["The permits have the values 1, 2, 3, 4 and 5, instead of 0, 1, 2, 3 and 4"],
        ),
        ({"bank.gold": {"2": 30, "3": 30}}, ["With 2 or 3 players, the game has 30 gold instead of 51"]),
        ({"board.columns.3": 8}, ["With 3 players, the city has 8 columns instead of 7"]),
        ({"buildings.market": False}, ["The market is out of the game"]),
        ({"buildings.hall": {"width": 3, "height": 2}}, ["The hall measures 3 x 2 instead of 2 x 3"]),
        (
            {"buildings.Mint": TILE | {"income": "gold"}},
            ["New building: Mint, 2 x 2, costs 6 gold, needs 2 permits, pays 1 gold; 2 copies, shared by all"],
        ),
        ({"powers.alms": ALMS}, ['New power "alms": seat 2 takes 1 gold after their own roll']),
        ({"run.games": 5, "expert.seed": 2}, []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_changes_as_sentences(standard, rules, expected):
    assert list(map(str, change_sentences(standard, load(standard, rules)))) == expected


def another(value, schema):
    """A valid value that differs."""
    options = schema.get("anyOf", [schema])
    if words := [word for word in options[0].get("enum", ()) if isinstance(word, str) and word != value]:
        return words[-1] if value != "neutral" else "player"
    if isinstance(value, bool) or value is None:
        return not value if value is not None else 5
    if isinstance(value, int):
        return value + 1 if value < options[0].get("maximum", 99) else value - 1
    return value[::-1] if isinstance(value, list) else None


def test_every_changed_rule_gets_a_sentence(standard):
    base = load(
        standard, {"buildings.well": {"height": 2, "cube_rows": [0, 1]}, "board.columns": dict.fromkeys("234", 9)}
    )
    special = {"game.colours": ["red", "blue", "green", "yellow"], "permits.compensation": "cost"}
    special |= {
        "trade.thresholds": [4],
        "buildings.well.cube_rows": [1],
        "board.huts": {"red": {"small_hut": {"col": 1}}},
    }
    special |= {"board.columns": {"4": 10}, "walls.side_spaces": {"2": 3}}
    tried = 0
    for path, schema in keys_of(resolved_schema()):
        if path[0] in (*NOT_RULES, "powers") or len(path) == 1 or path == ("church", "site"):
            continue
        key, value = key_text(path), base.model_dump()
        for part in path:
            value = value[part]
        changed = load(base, {key: special.get(key) or another(value, schema)})
        sentences = change_sentences(base, changed)
        assert changes(base, changed) and sentences, key
        assert not any(CODE.search(sentence.text) for sentence in sentences), sentences
        assert all(key.startswith(each.key) or each.key.startswith(key) for each in sentences), sentences
        tried += 1
    assert tried > 50


def test_every_part_of_a_power_is_worded_and_so_is_a_change_to_it(standard):
    parts = [{"holder": word} for word in spelled_out(HOLDERS, ["well"])]
    parts += [{"when": word} for word in spelled_out(EVENTS, ["well"])]
    parts += [{"adjust": {key: -1}} for key in spelled_out(ADJUSTABLE, ["well"])]
    base, texts = load(standard, {"powers.alms": ALMS}), []
    for part in parts:
        scenario = load(base, {"powers.alms": part})
        texts += map(str, house_rule_sentences(scenario))
        assert len(change_sentences(base, scenario)) == (scenario != base)
    assert len(set(texts)) == len(parts) - 1  # the base comes twice
    assert list(filter(CODE.search, texts)) == []


def test_house_rules_are_those_that_the_published_game_lacks(standard):
    assert house_rule_sentences(load("russian-2008", {"church.cost": 5})) == []
    scenario = load(standard, {"church.cost": [5, 6], "game.target_cubes.2": 8, "hand.gold": 6})
    assert list(map(str, house_rule_sentences(scenario))) == [
        "With 2 players, it takes 8 cubes to win",
        "With 3 or 4 players, it takes 10 cubes to win",
        "After their turn, a player may keep at most 6 gold",
        "A church tile costs 5, then 6 gold as more of them stand on the board",
    ]


@pytest.mark.skipif(not CHROMIUM, reason=MISSING)
def test_the_playtest_sheet_marks_changes_and_prints_on_one_page(standard, tmp_path):
    from playwright.sync_api import sync_playwright

    rules = {"permits.costs[4]": 3, "buildings.market": False, "bank.gold": 40, "powers.alms": ALMS}
    balance.show(standard, overrides=rules | {"buildings.<b>mint": TILE}, playtest=tmp_path / "sheet.html")
    crowded = {"buildings": {f"guild house {n}": TILE for n in range(15)}, "powers": {f"p{n}": ALMS for n in range(8)}}
    pages = [
        playtest_page(standard),
        playtest_page(load(standard, crowded)),
        (tmp_path / "sheet.html").read_text("utf-8"),
    ]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        for html in pages:
            page.set_content(html)
            assert [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [
                1,
                1,
            ]
        marked = [" ".join(text.split()) for text in page.locator("tr:has(mark)").all_inner_texts()]
        assert marked == ["<b>mint new 2 × 2 2 shared 2 6", "Market out 2 × 1 4 shared 1 5 1", "4-permit 3 was 4 4"]
        assert page.locator("li").all_inner_texts() == [
            'Power "alms": seat 2 takes 1 gold after their own roll.',
            "The game has 40 gold instead of 51.",
        ]
