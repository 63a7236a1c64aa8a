"""Every rule at one player count as a statement, from which sentences on changes and on house rules are made."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from balance._files.toml import Table
from balance._files.words import KeyPath
from balance._game.scenario.income import shortest
from balance._game.scenario.schema import resolved_schema
from balance._game.scenario.wording.names import cards_text, counted, kind_name, listed, token_among


class Statement(NamedTuple):
    text: str  # with no capital and no full stop
    value: str = ""  # what follows "instead of" once it is changed; empty where the new statement says it all
    house: bool = False  # the published game has no such rule


# "{} gold" stays as it is, and "{cube}" becomes "1 cube" or "3 cubes".
_NUMBERS = {
    ("game", "players"): "the game has {player}",
    ("game", "target_cubes"): "it takes {cube} to win",
    ("game", "builds_per_turn"): "a turn allows {build}",
    ("game", "max_turns"): "a game is unfinished after {turn}",
    ("bank", "gold"): "the game has {} gold",
    ("bank", "influence_per_colour"): "each influence colour has {card}",
    ("actions", "take_gold"): "a player who places no permit takes {} gold",
    ("actions", "bonus_gold"): "the bonus action gives {} gold",
    ("influence", "overbuild"): "building over a tile of equal size costs {} influence",
    ("influence", "any_row"): "placing a permit in any row costs {} influence",
    ("influence", "move_permit"): "moving a permit costs {} influence",
    ("influence", "upgrade_permit"): "upgrading a permit costs {} influence",
    ("influence", "extra_permit_sets"): "an extra permit costs {set} of three colours",
    ("influence", "bonus_gold_sets"): "bonus gold costs {set} of three colours",
    ("ship", "repeat_shift"): "a diverted ship moves {row}",
    ("pirates", "cards_per_cube"): "for each cube in their row, pirates take {card}",
    ("pirates", "loot_per_tower"): "for each tower, the roller loots {card}",
    ("church", "first_draw"): "the first church buyer draws {tile}",
    ("walls", "side_spaces"): "the north and south walls each have {space}",
    ("trade", "harbour_points"): "a harbour square gives {trade point}",
    ("board", "columns"): "the city has {column}",
}
_WORDS: dict[tuple[str, str], dict[Any, str]] = {
    ("game", "ending"): {
        "at_once": "the game ends as soon as a player has the cubes to win",
        "round": "once the game's end is reached, the round is played out; most cubes wins, then most gold, then the "
        "later seat",
    },
    ("game", "church_ends"): {
        False: "finishing the church does not end the game",
        True: "the ninth church tile ends the game too, and most cubes wins",
    },
    ("bank", "shortage"): {
        "skip": "when the bank runs short, hands are halved and nobody is paid",
        "pay": "when the bank runs short, hands are halved and income is still paid",
    },
    ("permits", "movable"): {
        "own": "the bonus action moves only a player's own permit",
        "any": "the bonus action may move anyone's permit",
    },
    ("permits", "full_row"): {
        "adjacent": "when the ship's row is full, a permit goes in a neighbouring row",
        "nearest": "when the ship's row is full, a permit goes in the nearest row with room, north or south",
    },
    ("ship", "repeat"): {
        "ship_row": "the ship is diverted when its own row is rolled",
        "previous_roll": "the ship is diverted only when the same sum is rolled twice running",
    },
    ("pirates", "loot"): {
        "random": "the roller draws loot blind",
        "choose": "the roller picks loot from the rivals' discards",
    },
}
_HOUSE_WORDS = {("game", "ending"): "round", ("game", "church_ends"): True}
_PRICES = {
    ("church", "cost"): "a church tile",
    ("walls", "side_cost"): "a north or south wall tile",
    ("walls", "east_cost"): "an east wall tile",
}
_HANDS: dict[str, Callable[[int], str]] = {
    "gold": "{} gold".format,
    "influence": "{} influence".format,
    "cubes": lambda cubes: counted(cubes, "cube"),
}
SUPPLIES = {"starter": "on the board from the start", "player": "in each player's supply", "neutral": "shared by all"}

Statements = Iterator[tuple[KeyPath, Statement]]


def rule_statements(rules: Table, *, seat_by_seat: bool = True) -> Statements:
    """All but the buildings and powers."""
    for section, table in rules.items():
        for name, value in table.items() if section not in ("buildings", "powers") else ():
            key = section, name
            if key in _NUMBERS:
                yield key, _number(_NUMBERS[key], value)
            elif key in _WORDS:
                yield key, Statement(_WORDS[key][value], house=_HOUSE_WORDS.get(key) == value)
            elif key in _PRICES:
                yield key, _price(_PRICES[key], value)
            elif section == "start":
                yield from _start(name, value, seat_by_seat)
            else:
                yield from _others(key, value, rules)


def tile_statements(kind: str, tile: Table) -> Statements:
    name, rows = f"the {kind_name(kind)}", tile["cube_rows"]
    size, income = f"{tile['width']} x {tile['height']}", cards_text(tile["income"])
    where = f"{'rows' if len(rows) > 1 else 'row'} {listed(row + 1 for row in rows)}"
    cubes = counted(len(rows), "cube") + (f" (in {where} of the tile)" if rows else "")
    protected = "cannot be built over, though the church removes it" if tile["protected"] else "can be built over"
    statements = {
        "supply": Statement(f"{name} is {SUPPLIES[tile['supply']]}", SUPPLIES[tile["supply"]]),
        "copies": Statement(f"{name} has {counted(tile['copies'], 'copy', 'copies')}", str(tile["copies"])),
        "width": Statement(f"{name} measures {size}", size),
        "height": Statement(f"{name} measures {size}", size),
        "permits": Statement(f"{name} needs {counted(tile['permits'], 'permit')}", str(tile["permits"])),
        "cost": _price(name, tile["cost"]),
        "income": Statement(f"{name} pays {income}", income, isinstance(shortest(tile["income"]), dict)),
        "cube_rows": Statement(f"{name} carries {cubes}", cubes),
        "protected": Statement(f"{name} {protected}", house=tile["protected"]),
        "trade": Statement(
            f"{name} adds {counted(tile['trade'], 'trade point')}", str(tile["trade"]), tile["trade"] > 0
        ),
    }
    return ((("buildings", kind, key), statement) for key, statement in statements.items())


def tile_summary(kind: str, tile: Table) -> str:
    parts = [kind_name(kind), f"{tile['width']} x {tile['height']}"]
    if tile["supply"] != "starter":
        parts += [f"costs {_steps(tile['cost'])} gold", f"needs {counted(max(tile['permits'], 1), 'permit')}"]
    extras = {
        f"pays {cards_text(tile['income'])}": shortest(tile["income"]),
        f"carries {counted(len(tile['cube_rows']), 'cube')}": tile["cube_rows"],
        f"adds {counted(tile['trade'], 'trade point')}": tile["trade"],
        "cannot be built over": tile["protected"],
    }
    parts += [text for text, present in extras.items() if present]
    return f"{', '.join(parts)}; {counted(tile['copies'], 'copy', 'copies')}, {SUPPLIES[tile['supply']]}"


def _number(template: str, value: int | None) -> Statement:
    before, _, rest = template.partition("{")
    noun, _, after = rest.partition("}")
    if value is None:  # a table by player count with no entry for this one
        return Statement(f"{before}no stated number of {noun}s", "none")
    return Statement(before + (counted(value, noun) if noun else f"{value:,}") + after, f"{value:,}")


def _steps(price: int | list[int]) -> str:
    return str(price) if isinstance(price, int) else ", then ".join(map(str, price))


def _price(thing: str, price: int | list[int]) -> Statement:
    if isinstance(price, int) or len(price) == 1:
        return Statement(f"{thing} costs {_steps(price)} gold", _steps(price))
    return Statement(f"{thing} costs {_steps(price)} gold as more of them stand on the board", _steps(price), True)


def _square(place: Table) -> str:
    return f"row {place['row']}, column {place['col']}"


def _start(name: str, hands: int | list[int], seat_by_seat: bool) -> Statements:
    def statement(opening: str, held: int) -> Statement:
        return Statement(f"{opening} {_HANDS[name](held)}", str(held), name == "cubes" and held > 0)

    if isinstance(hands, int):
        yield ("start", name), statement("each player starts with", hands)
    elif seat_by_seat:
        for seat, held in enumerate(hands):
            yield ("start", name, seat), statement(f"seat {seat + 1} starts with", held)
    else:
        text = f"in turn order, the players start with {listed(hands)} {name}"
        yield ("start", name), Statement(text, listed(hands), name == "cubes" and any(hands))


def _others(key: tuple[str, str], value: Any, rules: Table) -> Statements:
    match key:
        case "hand", name if value is None:
            yield key, Statement(f"a player may keep any amount of {name}")
        case "hand", name:
            yield key, Statement(f"after their turn, a player may keep at most {value} {name}", str(value), True)
        case "game", "colours":
            order = "drawn anew each game" if value == "random" else f"{', '.join(value)}, in turn order"
            yield key, Statement(f"the colours are {order}")
        case "permits", _:
            yield from _tokens(key, value, rules["permits"]["values"])
        case "church", "site":
            yield key, Statement(f"the church site is at {_square(value)}", _square(value))
        case "walls", "stack":
            stack = ", ".join(map(str, value)) or "empty"
            yield key, Statement(f"each wall stack, in influence cards or towers from the top, is {stack}", stack)
        case "trade", "thresholds":
            text = f"a trade cube comes at {listed(value)} points" if value else "trade points earn no cubes"
            yield key, Statement(text, listed(value))
        case "trade", "fields":
            squares = "; ".join(f"{counted(each['points'], 'point')} at {_square(each)}" for each in value)
            yield (
                key,
                Statement(f"the trade squares give {squares}" if value else "only the harbour gives trade points"),
            )
        case "board", "huts":
            for colour, huts in value.items():
                for kind, place in huts.items():
                    text = f"{colour}'s {kind_name(kind)} starts at {_square(place)}"
                    yield (*key, colour, kind), Statement(text, _square(place))
        case section, name:  # a rule with no words of its own goes by its label
            label = resolved_schema()["properties"][section]["properties"][name]["title"]
            text = ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("_", " ")
            yield key, Statement(f"{label.lower()}: {text}", text)


def _tokens(key: tuple[str, str], value: Any, values: list[int]) -> Statements:
    if key[1] == "values":
        yield key, Statement(f"the permits have the values {listed(value)}", listed(value))
    elif isinstance(value, str):
        yield key, Statement(f"compensation for a covered permit is its {value}", f"its {value}")
    else:
        for token, gold in enumerate(value[: len(values)]):
            name = f"the {token_among(values, token)}"
            text = f"{name} costs {gold} gold" if key[1] == "costs" else f"compensation for {name} is {gold} gold"
            yield (*key, token), Statement(text, str(gold))
