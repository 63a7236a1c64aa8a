"""The house rules that set a number: values by player count (H1), ladders (H2), incomes (H3) and powers (H9)."""

from collections import Counter

EAST, SIDE = ("east_top", "east_bottom"), ("north", "south")


def at_count(value, players):
    """H1: the rules with every table by count replaced by its entry."""
    if isinstance(value, list):
        return [at_count(each, players) for each in value]
    if not isinstance(value, dict):
        return value
    if value and {str(key) for key in value} <= {"2", "3", "4"}:
        return at_count({int(count): entry for count, entry in value.items()}[players], players)
    return {key: at_count(entry, players) for key, entry in value.items()}


def income(tile, card):
    """H3."""
    pays = tile.get("income")
    return pays.get(card, 0) if isinstance(pays, dict) else int(pays == card)


def extremes(table):
    """Who is alone with the most cubes, and who with the fewest."""
    cubes = {player: table.cubes(player) for player in table.order}
    found = {}
    for holder, extreme in (("first", max), ("last", min)):
        there = [player for player in cubes if cubes[player] == extreme(cubes.values())]
        found[holder] = there[0] if len(there) == 1 else None
    return found


def powers_of(table, player):
    """How many times the player holds each power."""
    is_now = Counter(f"building.{building.kind}" for building in table.owned(player))
    is_now.update(["all", f"seat.{table.order.index(player) + 1}", f"colour.{player}"])
    is_now.update(holder for holder, who in table.extremes.items() if who == player)
    powers = table.rules.get("powers", {})
    held = {name: is_now[power["holder"]] for name, power in powers.items()}
    return {name: copies for name, copies in held.items() if copies and name not in table.denied.get(player, ())}


def answering(table, events):
    """The active player's powers that answer any of these, in their order."""
    return sorted(name for name in powers_of(table, table.active) if table.rules["powers"][name].get("when") in events)


def adjusted(table, player, key, number):
    for name, copies in powers_of(table, player).items():
        number += copies * table.rules["powers"][name].get("adjust", {}).get(key, 0)
    return max(number, 0)


def amount(table, key, player=None, standing=0):
    """A number such as "actions.take_gold", by default for the active player. `standing` picks a ladder's entry."""
    section, name = key.split(".")
    return adjusted(table, player or table.active, key, entry(table.rules[section][name], standing))


def entry(price, standing):
    """H2."""
    return price[min(standing, len(price) - 1)] if isinstance(price, list) else price


def token_cost(table, token):
    return adjusted(table, table.active, "permits.costs", table.rules["permits"]["costs"][token])


def tile_cost(table, kind):
    tile = table.tile(kind)
    out = tile.get("copies", 1) - table.in_supply(table.active, kind)
    return adjusted(table, table.active, f"buildings.{kind}.cost", entry(tile.get("cost", 0), out))


def wall_cost(table, side):
    key, runs = ("walls.side_cost", SIDE) if side in SIDE else ("walls.east_cost", EAST)
    return amount(table, key, standing=sum(len(table.walls[run]) for run in runs))


def church_cost(table):
    return amount(table, "church.cost", standing=len(table.church))


def over_limit(table, card):
    """H7: how many the active player must return."""
    if table.rules.get("hand", {}).get(card, "none") in ("none", None):
        return 0
    held = table.hands[table.active]["gold"] if card == "gold" else table.influence_held(table.active)
    return max(held - amount(table, f"hand.{card}"), 0)
