"""What each legal move does.

The model holds no random numbers. `chance` says what came up, and the model checks that it could have:
`chance.drawn(player, count)` gives a Counter of influence colours, and `chance.looted(count)` a Counter of cards.
"""

from collections import Counter

from tests.model import house
from tests.model.house import amount
from tests.model.options import compensation, hut_sites, upgrade_cost
from tests.model.table import COLOURS, Building, ChurchTile, Permit, Wall, shifted


def roll(table, dice):
    assert table.step == "roll"
    table.previous_dice, table.dice = table.dice, dice
    table.extremes = house.extremes(table)
    table.step = "ship"


def play(table, move, chance):
    name, *details = move
    _MOVES[name](table, chance, *details)


def _take_gold_from_bank(table, player, gold):
    table.hands[player]["gold"] += min(gold, table.bank_gold())


def _pay_gold(table, gold):
    table.hands[table.active]["gold"] -= gold


def _spend(table, colours, count):
    """R4."""
    for colour in colours:
        if colour is not None:
            table.hands[table.active][colour] -= count
            table.discards[colour] += count


def _shuffle_discards(table):
    table.deck, table.discards = table.deck + table.discards, Counter()


def _deal(table, chance, wanted):
    """Each player in turn draws what they are due, while cards last."""
    left, drawn = table.deck.total() + table.discards.total(), Counter()
    for player, count in wanted.items():
        count = min(count, left - drawn.total())
        cards = chance.drawn(player, count)
        assert cards.total() == count, f"{player} should draw {count} influence, not {cards}"
        table.hands[player].update(cards)
        drawn += cards
    if drawn.total() > table.deck.total():
        assert drawn >= table.deck, "R4: the deck is used up before the discards are shuffled"
        _shuffle_discards(table)
    assert drawn <= table.deck, "R4: only cards in the deck can be drawn"
    table.deck -= drawn


def _ship(table, chance, row):
    table.ship = row
    if table.dice == 7:  # R5
        for player in table.order:
            cards = amount(table, "pirates.cards_per_cube", player) * table.cubes_in_row(player, row)
            table.owed[player] = min(cards, table.hands[player].total())
        table.step = "pirates"
    else:
        _produce_gold(table)
        due = table.income_due("influence")
        if sum(due.values()) <= table.deck.total() + table.discards.total():
            _deal(table, chance, due)
            _answer(table, ["turn"], _offer_builds)
            return
        table.owed = {player: table.influence_held(player) // 2 for player in table.order}  # R3
        table.step = "halve"
    _after_discards(table, chance)


def _produce_gold(table):
    due = table.income_due("gold")
    if sum(due.values()) > table.bank_gold():  # R3
        for hand in table.hands.values():
            hand["gold"] -= hand["gold"] // 2
        if table.rules["bank"]["shortage"] == "skip":
            return
    for player, gold in due.items():
        _take_gold_from_bank(table, player, gold)


def _discard(table, chance, card):
    player = table.actor
    table.hands[player][card] -= 1
    table.owed[player] -= 1
    if table.step == "pirates":
        table.booty.append((player, card))
    else:
        table.discards[card] += 1
    _after_discards(table, chance)


def _after_discards(table, chance):
    if any(table.owed.values()):
        return
    if table.step == "trim":
        _next_turn(table)
        return
    if table.step == "halve":
        _shuffle_discards(table)
        if table.rules["bank"]["shortage"] == "pay":
            _deal(table, chance, table.income_due("influence"))
        _answer(table, ["turn"], _offer_builds)
        return
    table.loot_left = table.towers(table.active) * amount(table, "pirates.loot_per_tower")  # R6
    if table.rules["pirates"]["loot"] == "random":
        count = min(table.loot_left, len(table.booty))
        cards = chance.looted(count)
        assert cards.total() == count, f"R6: the roller should take {count} cards, not {cards}"
        for card in cards.elements():
            _take_booty(table, card, table.order)
    _after_loot(table)


def _take_booty(table, card, owners):
    matches = [(owner, card) for owner in owners if (owner, card) in table.booty]
    assert matches, f"R6: {card} is not among the discards"
    table.booty.remove(matches[0])
    table.hands[table.active][card] += 1
    table.loot_left -= 1


def _loot(table, chance, card):
    _take_booty(table, card, table.from_active()[1:])
    _after_loot(table)


def _after_loot(table):
    if table.loot_left and any(owner != table.active for owner, _ in table.booty):
        table.step = "loot"
        return
    table.discards.update(card for _, card in table.booty if card != "gold")
    table.booty = []
    _answer(table, ["turn"], _offer_builds)


def _answer(table, events, then):
    """H9."""
    table.gains, table.after_gains = house.answering(table, events), then
    _next_gain(table)


def _next_gain(table):
    if table.gains:
        table.step = "power"
    else:
        table.after_gains(table)


def _power(table, chance, name):
    copies, gain = house.powers_of(table, table.active)[table.gains.pop(0)], table.rules["powers"][name]["gain"]
    _take_gold_from_bank(table, table.active, copies * gain.get("gold", 0))
    _deal(table, chance, {table.active: copies * gain.get("influence", 0)})
    _next_gain(table)


def _offer_builds(table):
    table.step = "build"


def _offer_bonus(table):
    table.step = "bonus"


def _build(table, chance, kind, row, col, pay):
    squares = table.footprint(kind, row, col)
    _pay_gold(table, house.tile_cost(table, kind))  # B4
    for square in squares:
        permit = table.permits.pop(square, None)
        if permit and permit.owner != table.active:
            _pay_gold(table, compensation(table, permit.token))
            table.hands[permit.owner]["gold"] += compensation(table, permit.token)
    _spend(table, [pay], amount(table, "influence.overbuild"))  # B5
    _demolish(table, squares)
    table.buildings.append(Building(table.active, kind, row, col))
    _settle(table, kind)


def _demolish(table, squares):
    for building in table.overlapped(squares):  # B6
        table.buildings.remove(building)
        if table.tile(building.kind)["supply"] == "starter":
            table.homeless.append((building.owner, building.kind))


def _settle(table, what):
    game = table.rules["game"]
    table.builds += 1
    has_target = table.cubes(table.active) >= game["target_cubes"]
    has_ended = has_target or (game.get("church_ends") and len(table.church) == 9)
    if has_ended and game.get("ending", "at_once") == "at_once":
        table.winner, table.step = table.active if has_target else _best_placed(table), "over"  # E1, H8
        return
    table.is_last_round |= bool(has_ended)
    _answer(table, ["build", f"build.{what}"], _next_hut)


def _best_placed(table):
    """H8."""
    return max(table.order, key=lambda each: (table.cubes(each), table.hands[each]["gold"], table.order.index(each)))


def _next_hut(table):
    """B7. Room only shrinks while huts are set down, so one that fits nowhere now never will."""
    table.homeless = [(owner, kind) for owner, kind in table.homeless if hut_sites(table, kind)]
    table.step = "resettle" if table.homeless else "build"


def _resettle(table, chance, kind, row, col):
    owner = table.actor
    table.homeless.remove((owner, kind))
    table.buildings.append(Building(owner, kind, row, col))
    _next_hut(table)


def _wall(table, chance, side):
    tile = table.rules["walls"]["stack"][len(table.walls_of(table.active))]  # W1
    _pay_gold(table, house.wall_cost(table, side))
    table.walls[side].append(Wall(table.active, tile == "tower"))
    if tile != "tower":  # W2
        _deal(table, chance, {table.active: tile})
    _settle(table, "wall")


def _church(table, chance):
    _pay_gold(table, house.church_cost(table))  # C1
    if not table.church:
        table.step = "lay_church"
        return
    tile, first = table.church_stack.pop(0), table.church[table.site].tile  # C2
    row, col = table.site
    _put_church_tile(table, tile, (shifted(row, tile // 3 - first // 3), col + tile % 3 - first % 3))


def _lay_church(table, chance, tile):
    drawn = table.rules["church"]["first_draw"]
    table.church_stack = table.church_stack[drawn:] + [each for each in table.church_stack[:drawn] if each != tile]
    _put_church_tile(table, tile, table.site)


def _put_church_tile(table, tile, square):
    table.permits.pop(square, None)  # C3
    _demolish(table, [square])
    table.church[square] = ChurchTile(table.active, tile)
    _settle(table, "church")


def _put_permit(table, token, square):
    _pay_gold(table, house.token_cost(table, token))
    table.permits[square] = Permit(table.active, token)


def _permit(table, chance, token, row, col, any_row, pay):
    _spend(table, [pay], amount(table, "influence.any_row"))
    _put_permit(table, token, (row, col))
    _answer(table, ["permit"], _offer_bonus)


def _take_gold(table, chance):
    _take_gold_from_bank(table, table.active, amount(table, "actions.take_gold"))
    table.step = "bonus"


def _bonus_move(table, chance, owner, token, row, col, pay):
    _spend(table, [pay], amount(table, "influence.move_permit"))
    table.permits = {square: each for square, each in table.permits.items() if each != Permit(owner, token)}
    table.permits[row, col] = Permit(owner, token)
    _end_turn(table, chance)


def _bonus_upgrade(table, chance, token, row, col, pay):
    _spend(table, [pay], amount(table, "influence.upgrade_permit"))
    _pay_gold(table, upgrade_cost(table, table.permits[row, col].token, token))
    table.permits[row, col] = Permit(table.active, token)
    _end_turn(table, chance)


def _bonus_permit(table, chance, token, row, col):
    _spend(table, COLOURS, amount(table, "influence.extra_permit_sets"))
    _put_permit(table, token, (row, col))
    _answer(table, ["permit"], _end_turn)


def _bonus_gold(table, chance):
    _spend(table, COLOURS, amount(table, "influence.bonus_gold_sets"))
    _take_gold_from_bank(table, table.active, amount(table, "actions.bonus_gold"))
    _end_turn(table, chance)


def _end_turn(table, chance=None):
    if house.over_limit(table, "gold") or house.over_limit(table, "influence"):  # H7
        table.step = "over_limit"
    else:
        _next_turn(table)


def _trim(table, chance):
    _pay_gold(table, house.over_limit(table, "gold"))
    table.owed, table.step = {table.active: house.over_limit(table, "influence")}, "trim"
    _after_discards(table, chance)


def _next_turn(table):
    if table.is_last_round and table.active == table.order[-1]:  # H8
        table.winner, table.step = _best_placed(table), "over"
    elif table.turn == table.rules["game"]["max_turns"]:  # E2
        table.step = "over"
    else:
        table.turn, table.step, table.builds, table.has_stopped_building = table.turn + 1, "roll", 0, False


_MOVES = {
    "ship": _ship,
    "discard": _discard,
    "loot": _loot,
    "build": _build,
    "resettle": _resettle,
    "wall": _wall,
    "church": _church,
    "lay_church": _lay_church,
    "permit": _permit,
    "take_gold": _take_gold,
    "bonus_move": _bonus_move,
    "bonus_upgrade": _bonus_upgrade,
    "bonus_permit": _bonus_permit,
    "bonus_gold": _bonus_gold,
    "end_turn": _end_turn,
    "power": _power,
    "trim": _trim,
}
