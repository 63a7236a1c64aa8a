"""One page to take to a playtest: the price list, with what differs from the published rules, and the house rules."""

import math
from importlib import resources
from typing import Any, NamedTuple

from balance._files.toml import Table
from balance._game.scenario.fields import ladder
from balance._game.scenario.model import Scenario
from balance._game.scenario.overrides import with_overrides
from balance._game.scenario.reading import standard_rules
from balance._game.scenario.soundness import by_seat
from balance._game.scenario.wording import change_sentences, house_rule_sentences, key_label, kind_name, token_name
from balance._game.scenario.wording.names import capital, cards_text

PLAYTEST_FILE = "playtest.html"

_LISTS = {
    "Gold": ("walls.side_cost", "walls.east_cost", "church.cost", "actions.take_gold", "actions.bonus_gold"),
    "Influence": (
        "influence.overbuild",
        "influence.any_row",
        "influence.move_permit",
        "influence.upgrade_permit",
        "influence.extra_permit_sets",
        "influence.bonus_gold_sets",
    ),
    "The game": ("game.target_cubes", "game.builds_per_turn", "start.gold", "start.influence"),
}
_TILE_HEADINGS = ("Building", "Size", "Copies", "Permits", "Cost", "Income", "Cubes", "Special")
_SUPPLIES = {"starter": "starter", "player": "{} each", "neutral": "{} shared"}
_NOT_AT_THE_TABLE = ("game.max_turns", "game.colours")  # these only steer the bots' games

# The type shrinks until the page holds it all. Letter is the shorter paper and A4 the narrower; sizes are in points.
_PAGE_HEIGHT, _COLUMN_WIDTH = 715, 255
_TYPE_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
_SIZE_ON_TWO_PAGES = 8
_LETTER_WIDTH, _LINE, _ROW, _FIXED_ROWS = 0.56, 1.3, 1.65, 16  # as multiples of the type size


class Cell(NamedTuple):
    text: str
    was: str | None = None  # the published value, if it is another


class Row(NamedTuple):
    cells: list[Cell]
    mark: str = ""  # "new" or "out"


def playtest_page(scenario: Scenario) -> str:
    """HTML that needs no other file, and prints on A4 or Letter. It is for the scenario's own player count."""
    import jinja2

    players = scenario.game.players
    published = with_overrides(standard_rules(), {"game.players": players})
    tiles, notes = _tile_rows(scenario, published), _notes(scenario, published)
    tokens = _token_rows(scenario, published)
    template = resources.files(__package__).joinpath("playtest.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(template).render(
        name=scenario.name,
        players=players,
        changed=bool(change_sentences(published, scenario, as_played=True)),
        tokens=tokens,
        tile_headings=_TILE_HEADINGS,
        tiles=tiles,
        lists={title: [_listed_row(scenario, published, key) for key in keys] for title, keys in _LISTS.items()},
        notes=notes,
        type_size=_type_size(tiles, len(tokens), notes),
    )


def _cell(now: Any, was: Any) -> Cell:
    return Cell(str(now), None if now == was else str(was))


def _steps(price: int | list[int]) -> str:
    return ", ".join(map(str, ladder(price)))


def _listed_row(scenario: Scenario, published: Scenario, key: str) -> Row:
    section, name = key.split(".")

    def text(rules: Scenario) -> str:
        value = getattr(getattr(rules, section), name)
        hands = by_seat(value, rules.game.players) if section == "start" else None
        return _steps(value if hands is None else hands[0] if len(set(hands)) == 1 else hands)

    return Row([Cell(key_label(scenario, key)), _cell(text(scenario), text(published))])


def _token_rows(scenario: Scenario, published: Scenario) -> list[Row]:
    def columns(rules: Scenario) -> dict[str, tuple[int, int]]:
        permits = rules.permits
        fees = permits.compensation
        owed = permits.values if fees == "value" else permits.costs if fees == "cost" else fees
        return {token_name(rules, token): pair for token, pair in enumerate(zip(permits.costs, owed, strict=True))}

    return _compared(columns(scenario), columns(published))


def _tile_rows(scenario: Scenario, published: Scenario) -> list[Row]:
    def columns(rules: Scenario) -> dict[str, tuple[str, ...]]:
        return {kind: _tile_cells(tile.model_dump()) for kind, tile in rules.buildings.items()}

    rows = _compared(columns(scenario), columns(published))
    return [row._replace(cells=[Cell(capital(kind_name(row.cells[0].text))), *row.cells[1:]]) for row in rows]


def _tile_cells(tile: Table) -> tuple[str, ...]:
    built, rows = tile["supply"] != "starter", [row + 1 for row in tile["cube_rows"]]
    also = ["protected"] if tile["protected"] else []
    also += [f"trade +{tile['trade']}"] if tile["trade"] else []
    return (
        f"{tile['width']} × {tile['height']}",
        _SUPPLIES[tile["supply"]].format(tile["copies"]),
        str(max(tile["permits"], 1)) if built else "",
        _steps(tile["cost"]) if built else "",
        cards_text(tile["income"]).replace(" and ", " + ") if tile["income"] else "",
        f"{len(rows)} (row {_steps(rows)})" if any(tile["cube_rows"]) else str(len(rows) or ""),
        ", ".join(also),
    )


def _compared(now: dict[str, Any], was: dict[str, Any]) -> list[Row]:
    rows = [
        Row([Cell(name), *map(_cell, cells, was.get(name, cells))], "" if name in was else "new")
        for name, cells in now.items()
    ]
    return rows + [
        Row([Cell(name), *map(_cell, cells, cells)], "out") for name, cells in was.items() if name not in now
    ]


def _notes(scenario: Scenario, published: Scenario) -> dict[str, list[str]]:
    """What the tables cannot say."""
    house = house_rule_sentences(scenario, as_played=True)
    told = {*(each.key for each in house), *(key for keys in _LISTS.values() for key in keys), *_NOT_AT_THE_TABLE}
    told |= {"permits.values", "permits.costs", "permits.compensation"}
    changed = change_sentences(published, scenario, as_played=True)
    untold = (each for each in changed if not {each.key, each.key.partition("[")[0]} & told)
    others = [each.text for each in untold if not each.key.startswith("buildings.")]
    elsewhere = [each for each in house_rule_sentences(scenario) if each.players]
    notes = {
        "House rules": [each.text for each in house],
        "Other changes": others,
        "With other player counts": [each.text for each in elsewhere if scenario.game.players not in each.players],
    }
    return {title: sentences for title, sentences in notes.items() if sentences}


def _type_size(tiles: list[Row], tokens: int, notes: dict[str, list[str]]) -> float:
    """The largest at which the page is estimated to hold it all, in a wide typeface."""
    widths = [[len(cell.text) + (len(cell.was) + 5 if cell.was else 0) + 2 for cell in row.cells] for row in tiles]
    beside_names = sum(map(max, list(zip(map(len, _TILE_HEADINGS), *widths, strict=True))[1:])) if tiles else 0

    def height(size: float) -> float:
        letters = _COLUMN_WIDTH / (_LETTER_WIDTH * size)
        for_names = max(2 * letters - beside_names, 10)
        rows = sum(math.ceil((row[0] + 5) / for_names) for row in widths) + max(tokens, len(_LISTS["Gold"]))
        lines = sum(3 + sum(math.ceil((len(text) + 6) / letters) + 0.2 for text in each) for each in notes.values())
        return size * (_ROW * (_FIXED_ROWS + rows) + _LINE * lines / 2)

    return next((size for size in _TYPE_SIZES if height(size) <= _PAGE_HEIGHT), _SIZE_ON_TWO_PAGES)
