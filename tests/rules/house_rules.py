"""House rules in odd combinations, laid over a drawn scenario's data."""

from balance import _limits as limits

# Each of them once, as a designer might set them.
EVERY_HOUSE_RULE = {
    "game.target_cubes": {"2": 11, "3": 10, "4": 10},
    "church.cost": [5, 6, 7, 8],
    "walls.side_cost": [2, 2, 2, 2, 3],
    "walls.east_cost": [3, 4, 5],
    "buildings.well.cost": [4, 5, 6],
    "buildings.merchant.income": {"gold": 1, "influence": 1},
    "buildings.well.protected": True,
    "buildings.market.trade": 1,
    "start.cubes": [0, 0, 1, 1],
    "hand.gold": 9,
    "hand.influence": 5,
    "game.ending": "round",
    "game.church_ends": True,
    "powers.alms": {"holder": "last", "when": "turn", "gain": {"gold": 1}},
    "powers.envy": {"holder": "first", "adjust": {"permits.costs": 1}},
    "powers.masons": {"holder": "building.tavern", "adjust": {"walls.side_cost": -1}},
    "powers.tithe": {"holder": "colour.red", "when": "build", "gain": {"influence": 1}},
}

NUMBERS = [
    "permits.costs",
    *("walls.side_cost", "walls.east_cost", "church.cost", "game.builds_per_turn"),
    *("actions.take_gold", "actions.bonus_gold", "pirates.cards_per_cube", "pirates.loot_per_tower"),
    *("influence.overbuild", "influence.any_row", "influence.move_permit", "influence.upgrade_permit"),
    *("influence.extra_permit_sets", "influence.bonus_gold_sets", "hand.gold", "hand.influence"),
]


def small(chance, high, limit):
    """Now and then, the largest number allowed."""
    return limit if chance.random() < 0.04 else chance.randint(0, high)


def cards(chance, limit):
    return {"gold": small(chance, 3, limit), "influence": small(chance, 2, limit)}


def some_tiles(chance, data, changes):
    tiles = data["buildings"].items()
    return {"buildings": {kind: tile | changes(tile) if chance.random() < 0.4 else tile for kind, tile in tiles}}


def ladders(chance, data):
    def steps():
        return [small(chance, 5, limits.MAX_COST) for _ in range(chance.choice([1, 2, 4, limits.MAX_LADDER]))]

    return some_tiles(chance, data, lambda tile: {} if tile["supply"] == "starter" else {"cost": steps()}) | {
        "church": data["church"] | {"cost": steps()},
        "walls": data["walls"] | {"side_cost": steps(), "east_cost": steps()},
    }


def incomes(chance, data):
    return some_tiles(chance, data, lambda _: {"income": cards(chance, limits.MAX_COUNT)})


def protected_tiles(chance, data):
    return some_tiles(chance, data, lambda _: {"protected": True})


def trade_on_tiles(chance, data):
    return some_tiles(chance, data, lambda _: {"trade": small(chance, 3, limits.MAX_SQUARE_POINTS)})


def head_start(chance, data):
    cubes = [chance.randrange(min(data["game"]["target_cubes"], 5)) for _ in range(4)]
    return {"start": data["start"] | {"cubes": chance.choice([cubes, cubes[0]])}}


def hand_limits(chance, data):
    return {"hand": {card: chance.choice(["none", 0, 2, 5, limits.MAX_CARDS]) for card in ("gold", "influence")}}


def endings(chance, data):
    ending = {"ending": chance.choice(["at_once", "round", "round"]), "church_ends": chance.random() < 0.6}
    cheap = {"cost": chance.randint(0, 2)} if chance.random() < 0.5 else {}  # or few churches would be finished
    return {"game": data["game"] | ending, "church": data["church"] | cheap}


def power(chance, kinds, buildable):
    holders = ["all", "first", "last", f"seat.{chance.randint(1, 4)}", f"colour.{chance.choice(limits.COLOURS)}"]
    holders += [f"building.{kind}" for kind in chance.choices(kinds, k=4)] if kinds else []
    keys = NUMBERS + [f"buildings.{kind}.cost" for kind in buildable]
    adjust = {
        key: chance.choice([-1, 1]) * small(chance, 2, limits.MAX_ADJUSTMENT)
        for key in chance.sample(keys, chance.randint(1, 4))
    }
    builds = [f"build.{what}" for what in ("wall", "church", *buildable)]
    gain = {"when": chance.choice(["turn", "build", "permit", *chance.sample(builds, 2)])}
    gain["gain"] = cards(chance, limits.MAX_COST)
    return {"holder": chance.choice(holders)} | chance.choice([{"adjust": adjust}, gain, gain | {"adjust": adjust}])


def powers(chance, data):
    kinds = list(data["buildings"])
    buildable = [kind for kind in kinds if data["buildings"][kind]["supply"] != "starter"]
    names = chance.sample("aBcDéFgHiJkLmNoP", chance.choice([1, 4, 8, limits.MAX_POWERS]))
    return {"powers": {name: power(chance, kinds, buildable) for name in names}}


def denied_powers(chance, data):
    """One seat's bot goes without some powers."""
    names, (first, *others) = list(data.get("powers", {})), data["run"]["bots"]
    ban = [f"power.{name}" for name in chance.sample(names, len(names) // 2)]
    return {"bots": {"deprived": {"extends": first, "ban": ban}}, "run": data["run"] | {"bots": ["deprived", *others]}}


def by_player_count(chance, data):
    """The value that is played stays as it is, so that the scenario stays sound."""
    played, changed = str(data["game"]["players"]), {}
    for section, key, other in (
        ("actions", "take_gold", 5),
        ("church", "cost", [1, 9]),
        ("pirates", "loot", "choose"),
        ("game", "builds_per_turn", 4),
    ):
        changed[section] = data[section] | {key: dict.fromkeys("234", other) | {played: data[section][key]}}
    return changed


HOUSE_RULES = (
    ladders,
    incomes,
    protected_tiles,
    trade_on_tiles,
    head_start,
    hand_limits,
    endings,
    powers,
    denied_powers,
    by_player_count,
)
