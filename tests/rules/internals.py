"""The kernel's own bookkeeping, recounted from the model's table. Only this file knows how `State` is laid out."""

from collections import Counter

from balance._game.kernel import moves
from balance._game.kernel.rules import NEUTRAL, PAYS_GOLD, PAYS_INFLUENCE
from balance._game.kernel.sites import COUNT_BITS, COVERED_SQUARE, EQUAL_BUILDING, FORBIDDEN, MAX_STAKE
from balance._native.squares import unpack
from tests.model import house
from tests.model.options import compensation, has_room
from tests.model.table import ROWS, SIDES


def members(bits):
    return {bit for bit in range(int(bits).bit_length()) if int(bits) >> bit & 1}


def church_stack(position):
    state = position.referee.state
    return state.church_stack[state.church_laid :].tolist()


def deck(position):
    return position.referee.state.deck.tolist()


def spoils(position):
    return position.referee.state.spoils.tolist()


def check_unseen_state(position, table):
    """What a log does not show, and that no card has appeared or vanished."""
    state, bank = position.referee.state, table.rules["bank"]
    booty = Counter(card for _, card in table.booty)
    assert state.bank == table.bank_gold() + booty["gold"]
    assert state.deck.tolist() == [table.deck[colour] for colour in range(3)]
    assert state.discards.tolist() == [table.discards[colour] + booty[colour] for colour in range(3)]
    assert church_stack(position) == table.church_stack
    assert state.bank + state.gold.sum() == bank["gold"]
    assert (state.deck + state.discards + state.influence.sum(axis=0)).tolist() == [bank["influence_per_colour"]] * 3
    assert min(state.bank, *state.gold, *state.deck, *state.discards, *state.influence.flat) >= 0


def check_open_sites(position, legal):
    """Bots read the site maps, and the referee reads the pieces."""
    referee = position.referee
    fast = {(kind, site) for kind in members(referee.state.buildable) for site in members(referee.open_sites(kind))}
    assert fast == {(moves.what_of(move), moves.where_of(move)) for move in legal if moves.type_of(move) == moves.BUILD}
    assert members(referee.state.buildable) == {kind for kind, _ in fast}


def check_redundant_state(position, table):
    _check_squares(position, table)
    _check_pieces(position, table)
    _check_rows(position, table)
    _check_site_maps(position, table)


def _check_squares(position, table):
    state = position.referee.state

    def assert_holds(words, squares):
        assert members(unpack(words)) == {position.square(*square) for square in squares}

    assert_holds(state.record["empty"], table.empty_squares())
    assert_holds(state.record["built"], [square for each in table.buildings for square in table.under(each)])
    assert_holds(state.record["corners"], [(each.row, each.col) for each in table.buildings])
    for building in table.buildings:
        for square in table.under(building):
            assert state.site_of[position.square(*square)] == position.square(building.row, building.col)
    for seat, player in enumerate(table.order):
        estate = [each for each in table.owned(player) if table.tile(each.kind)["supply"] != "starter"]
        assert_holds(state.estate[seat], [square for each in estate for square in table.under(each)])
        assert_holds(state.permits_of[seat], [square for square, each in table.permits.items() if each.owner == player])


def _check_pieces(position, table):
    """Every permit and tile is either on the board or in its supply."""
    state = position.referee.state
    assert state.run_length.tolist() == [len(table.walls[side]) for side in SIDES]
    for square, (owner, token) in table.permits.items():
        assert state.permit_square[table.order.index(owner), token] == position.square(*square)
    for seat, player in enumerate(table.order):
        assert members(state.in_hand[seat]) == set(table.unplaced(player))
        assert (state.walls[seat], state.towers[seat]) == (len(table.walls_of(player)), table.towers(player))
        assert state.church_tiles[seat] == table.cubes_by_source(player)["church"]
        left = [table.in_supply(player, kind) for kind in position.kinds]
        assert (state.supply[seat] + state.supply[NEUTRAL])[: len(left)].tolist() == left
        assert members(state.stocked[seat] | state.stocked[NEUTRAL]) == {kind for kind, n in enumerate(left) if n}
    assert members(state.full_runs) == {run for run, side in enumerate(SIDES) if not has_room(table, side)}


def _check_rows(position, table):
    state = position.referee.state
    for index, row in enumerate(ROWS):
        there = [building for building in table.buildings if row in dict(table.under(building))]
        for seat, player in enumerate(table.order):
            tiles = [table.tile(building.kind) for building in there if building.owner == player]
            assert state.income[index, PAYS_GOLD, seat] == sum(house.income(tile, "gold") for tile in tiles)
            assert state.income[index, PAYS_INFLUENCE, seat] == sum(house.income(tile, "influence") for tile in tiles)
            assert state.row_cubes[seat, index] == table.cubes_in_row(player, row)


def _check_site_maps(position, table):
    rules, maps = position.referee.rules, position.referee.state.sites
    building_on = {square: building for building in table.buildings for square in table.under(building)}
    tiles = dict(zip(position.kinds, rules.kind, strict=False))
    stakes = {
        building: min(tiles[building.kind].stake + 2 * table.points_for(building), MAX_STAKE)
        for building in table.buildings
    }
    found = {name: getattr(maps, name).tolist() for name in maps.fields}
    for origin, kind in {tile.origin: kind for kind, tile in tiles.items() if not tile.is_hut}.items():
        for corner in table.all_squares():
            at, squares = origin + position.square(*corner), table.footprint(kind, *corner)
            if squares is None:
                assert found["obstacles"][at] >= FORBIDDEN
                continue
            covered = [building_on[square] for square in squares if square in building_on]
            areas = [table.area(building.kind) for building in set(covered)]
            is_protected = any(table.tile(building.kind).get("protected") for building in covered)
            if is_protected or max(areas, default=0) > table.area(kind) or {table.site, *table.church} & set(squares):
                assert found["obstacles"][at] >= FORBIDDEN
            else:
                equal = areas.count(table.area(kind))
                assert found["obstacles"][at] == COVERED_SQUARE * len(covered) + EQUAL_BUILDING * equal
            assert found["all_stakes"][at] == sum(stakes[each] for each in set(covered))
            permits = [table.permits[square] for square in squares if square in table.permits]
            for seat, player in enumerate(table.order):
                tokens = [token for owner, token in permits if owner == player]
                bid = sum(table.rules["permits"]["values"][token] for token in tokens)
                assert found["bids"][seat][at] == (bid << COUNT_BITS) + len(tokens)
                assert found["stakes"][seat][at] == sum(stakes[each] for each in set(covered) if each.owner == player)
                if rules.fees_differ:
                    assert found["fees"][seat][at] == sum(compensation(table, token) for token in tokens)
