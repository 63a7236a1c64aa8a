"""What each legal move does.

The model holds no random numbers. `chance` says what came up, and the model checks that it could have:
`chance.drawn(player, count)` gives a Counter of influence colours, and `chance.looted(count)` a Counter of cards.
"""

from collections import Counter

from tests.model.options import compensation, hut_sites, upgrade_cost, wall_cost
from tests.model.table import COLOURS, Building, ChurchTile, Permit, Wall, shifted


def roll(table, dice):
    assert table.step == "roll"
    table.previous_dice, table.dice = table.dice, dice
    table.step = "ship"


def play(table, move, chance):
    name, *details = move
    _MOVES[name](table, chance, *details)


def _take_gold_from_bank(table, player, amount):
    table.hands[player]["gold"] += min(amount, table.bank_gold())


def _pay_gold(table, amount):
    table.hands[table.active]["gold"] -= amount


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
        rate = table.rules["pirates"]["cards_per_cube"]
        table.owed = {
            player: min(rate * table.cubes_in_row(player, row), table.hands[player].total()) for player in table.order
        }
        table.step = "pirates"
    else:
        _produce_gold(table)
        due = table.income_due("influence")
        if sum(due.values()) <= table.deck.total() + table.discards.total():
            _deal(table, chance, due)
            table.step = "build"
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
    for player, amount in due.items():
        _take_gold_from_bank(table, player, amount)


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
    if table.step == "halve":
        _shuffle_discards(table)
        if table.rules["bank"]["shortage"] == "pay":
            _deal(table, chance, table.income_due("influence"))
        table.step = "build"
        return
    table.loot_left = table.towers(table.active) * table.rules["pirates"]["loot_per_tower"]  # R6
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
    table.booty, table.step = [], "build"


def _build(table, chance, kind, row, col, pay):
    squares = table.footprint(kind, row, col)
    _pay_gold(table, table.tile(kind).get("cost", 0))  # B4
    for square in squares:
        permit = table.permits.pop(square, None)
        if permit and permit.owner != table.active:
            _pay_gold(table, compensation(table, permit.token))
            table.hands[permit.owner]["gold"] += compensation(table, permit.token)
    _spend(table, [pay], table.rules["influence"]["overbuild"])  # B5
    _demolish(table, squares)
    table.buildings.append(Building(table.active, kind, row, col))
    _settle(table)


def _demolish(table, squares):
    for building in table.overlapped(squares):  # B6
        table.buildings.remove(building)
        if table.tile(building.kind)["supply"] == "starter":
            table.homeless.append((building.owner, building.kind))


def _settle(table):
    table.builds += 1
    if table.cubes(table.active) >= table.rules["game"]["target_cubes"]:  # E1
        table.winner, table.step = table.active, "over"
    else:
        _next_hut(table)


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
    _pay_gold(table, wall_cost(table, side))
    table.walls[side].append(Wall(table.active, tile == "tower"))
    if tile != "tower":  # W2
        _deal(table, chance, {table.active: tile})
    _settle(table)


def _church(table, chance):
    _pay_gold(table, table.rules["church"]["cost"])  # C1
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
    _settle(table)


def _put_permit(table, token, square):
    _pay_gold(table, table.rules["permits"]["costs"][token])
    table.permits[square] = Permit(table.active, token)


def _permit(table, chance, token, row, col, any_row, pay):
    _spend(table, [pay], table.rules["influence"]["any_row"])
    _put_permit(table, token, (row, col))
    table.step = "bonus"


def _take_gold(table, chance):
    _take_gold_from_bank(table, table.active, table.rules["actions"]["take_gold"])
    table.step = "bonus"


def _bonus_move(table, chance, owner, token, row, col, pay):
    _spend(table, [pay], table.rules["influence"]["move_permit"])
    table.permits = {square: each for square, each in table.permits.items() if each != Permit(owner, token)}
    table.permits[row, col] = Permit(owner, token)
    _end_turn(table, chance)


def _bonus_upgrade(table, chance, token, row, col, pay):
    _spend(table, [pay], table.rules["influence"]["upgrade_permit"])
    _pay_gold(table, upgrade_cost(table, table.permits[row, col].token, token))
    table.permits[row, col] = Permit(table.active, token)
    _end_turn(table, chance)


def _bonus_permit(table, chance, token, row, col):
    _spend(table, COLOURS, table.rules["influence"]["extra_permit_sets"])
    _put_permit(table, token, (row, col))
    _end_turn(table, chance)


def _bonus_gold(table, chance):
    _spend(table, COLOURS, table.rules["influence"]["bonus_gold_sets"])
    _take_gold_from_bank(table, table.active, table.rules["actions"]["bonus_gold"])
    _end_turn(table, chance)


def _end_turn(table, chance):
    if table.turn == table.rules["game"]["max_turns"]:  # E2
        table.step = "over"
    else:
        table.turn, table.step, table.builds = table.turn + 1, "roll", 0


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
}
