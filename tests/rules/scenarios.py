"""Valid scenarios that no designer would think of, drawn by Hypothesis."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

import balance
from balance import _limits as limits
from balance._game.scenario import from_data, to_data
from tests.rules.house_rules import HOUSE_RULES, small

ROWS = limits.ROW_NUMBERS
BOTS = ("random", "balanced", "builder", "trader", "mason", "devout", "raider")
STANDARD_SCENARIO = balance.load("standard")
STANDARD = to_data(STANDARD_SCENARIO)

drawing = settings(
    max_examples=int(os.environ.get("BALANCE_TEST_SCENARIOS", 40)),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # the numbers come from a seed, which does not shrink
    suppress_health_check=list(HealthCheck),
)


@st.composite
def scenarios(draw, house_rules=False):
    # Hypothesis favours the simplest value of every draw, which would give game after game with nothing in it.
    # So it picks the features, and a generator that it seeds fills in the numbers.
    chance = draw(st.randoms(use_true_random=True))
    data = STANDARD | {"name": "drawn"}
    for feature in (odd_costs, odd_tokens, odd_walls, switches, tiny_bank, new_tiles):
        if draw(st.integers(0, 3)) != 1:
            data |= feature(chance)
    players = chance.randint(2, 4)
    data |= city(chance, data, players)
    data["game"] = {
        "players": players,
        "colours": chance.choice(["random", chance.sample(limits.COLOURS, 4)]),
        "target_cubes": chance.choice([1, 4, 8, 12, limits.MAX_TARGET_CUBES]),
        "builds_per_turn": chance.choice([1, 2, 2, 3, limits.MAX_BUILDS_PER_TURN]),
        "max_turns": chance.randint(20, 45),
    }
    data["run"] = {
        "games": 1,
        "seed": chance.getrandbits(63),
        "bots": chance.choices(("random",) * 3 + BOTS, k=players),
    }
    for feature in HOUSE_RULES if house_rules else ():
        if draw(st.integers(0, 3)) != 1:
            data |= feature(chance, data)
    return from_data(data, "drawn")


def price(chance, high=3):
    return small(chance, high, limits.MAX_COST)


def count(chance, high=2):
    return small(chance, high, limits.MAX_COUNT)


def odd_costs(chance):
    return {
        "actions": {name: price(chance, 6) for name in STANDARD["actions"]},
        "influence": {name: count(chance) for name in STANDARD["influence"]},
        "church": STANDARD["church"] | {"cost": price(chance, 6), "first_draw": chance.randint(1, 9)},
    }


def odd_tokens(chance):
    tokens = range(chance.choice([1, 3, 5, limits.MAX_TOKENS, limits.MAX_TOKENS]))
    return {
        "permits": {
            "values": [small(chance, 4, limits.MAX_TOKEN_VALUE) for _ in tokens],
            "costs": [price(chance) for _ in tokens],
            "compensation": chance.choice(["value", "cost", [price(chance) for _ in tokens]]),
            "movable": chance.choice(["own", "any"]),
            "full_row": chance.choice(["adjacent", "nearest"]),
        }
    }


def odd_walls(chance):
    tiles = range(chance.choice([0, 2, 9, limits.MAX_WALL_STACK]))
    return {
        "walls": {
            "side_cost": price(chance),
            "east_cost": price(chance),
            "side_spaces": {players: count(chance, 4) for players in "234"},
            "stack": [chance.choice(["tower", count(chance, 3)]) for _ in tiles],
        }
    }


def switches(chance):
    return {
        "ship": {"repeat": chance.choice(["ship_row", "previous_roll"]), "repeat_shift": chance.randint(0, 5)},
        "pirates": {
            "cards_per_cube": count(chance, 3),
            "loot_per_tower": count(chance, 3),
            "loot": chance.choice(["random", "choose"]),
        },
    }


def tiny_bank(chance):
    """Barely more than the starting hands, which may be large."""
    gold, influence = ([chance.randint(0, most) for _ in range(4)] for most in (chance.choice([3, 20]), 5))
    return {
        "start": {"gold": gold, "influence": influence},
        "bank": {
            "gold": sum(gold) + chance.randint(0, 6),
            "influence_per_colour": -(-sum(influence) // 3) + chance.randint(0, 1),
            "shortage": chance.choice(["skip", "pay"]),
        },
    }


def tile(chance, supply):
    width, height = (chance.choice([1, 1, 2, 2, 3]) for _ in range(2))
    cubes = small(chance, 2, limits.MAX_TILE_CUBES)
    return {
        "supply": supply,
        "copies": 1 if supply == "starter" else small(chance, 5, limits.MAX_COPIES),
        "width": width,
        "height": height,
        "permits": chance.randint(0, min(width * height, 2)),
        "cost": price(chance),
        "cube_rows": [chance.randrange(height) for _ in range(cubes)],
    } | chance.choice([{}, {"income": "gold"}, {"income": "influence"}])


def new_tiles(chance):
    supplies = ["starter"] * chance.randint(0, 3)
    kinds = chance.choice([4, 8, limits.MAX_KINDS])
    supplies += chance.choices(["player", "neutral"], k=kinds - len(supplies))
    chance.shuffle(supplies)
    return {"buildings": {f"tile_{number}": tile(chance, supply) for number, supply in enumerate(supplies)}}


def city(chance, data, players):
    """Another board, with the huts scattered over it. A kind of hut that has no room is left out."""
    columns = chance.choice([5, 5, 6, 9, limits.MAX_COLUMNS])
    squares = [(row, col) for row in range(len(ROWS)) for col in range(columns)]
    site = (chance.randint(2, len(ROWS) - 3), chance.randint(2, columns - 3))
    free, huts, buildings = set(squares) - {site}, {colour: {} for colour in limits.COLOURS}, dict(data["buildings"])
    for kind, hut in data["buildings"].items():
        if hut["supply"] == "starter":
            corners = [claim(chance, free, hut) for _ in huts]
            if None in corners:
                del buildings[kind]
            else:
                for colour, corner in zip(huts, corners, strict=True):
                    huts[colour][kind] = place(corner)
    fields = chance.sample(squares, chance.choice([0, 4, len(squares) * 2 // 3]))
    return {
        "buildings": buildings,
        "board": {"columns": {str(players): columns}, "huts": huts},
        "church": data["church"] | {"site": place(site)},
        "trade": {
            "thresholds": [chance.randint(1, 12) for _ in range(chance.choice([0, 3, limits.MAX_THRESHOLDS]))],
            "harbour_points": chance.randint(0, 2),
            "fields": [place(square) | {"points": small(chance, 2, limits.MAX_SQUARE_POINTS)} for square in fields],
        },
    }


def place(square):
    return {"row": ROWS[square[0]], "col": square[1]}


def claim(chance, free, hut):
    for row, col in chance.sample(sorted(free), len(free)):
        under = {(row + down, col + across) for down in range(hut["height"]) for across in range(hut["width"])}
        if under <= free:
            free -= under
            return row, col
    return None
