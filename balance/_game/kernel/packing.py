"""A validated scenario, turned into the kernel's `Rules`."""

import numpy as np

from balance._game.kernel import rules as layout
from balance._game.kernel.geometry import grid_of, mask_of, pack_shapes, square_points
from balance._game.kernel.packing_terms import pack_terms
from balance._game.kernel.rules import NO_TOKEN, NOBODY, Rules
from balance._game.kernel.sites import MAX_STAKE
from balance._game.scenario import Scenario, by_seat
from balance._game.scenario.model import Square
from balance._limits import CHURCH_SIDE, CHURCH_TILES, COLOURS, MAX_TILE_SIDE, ROW_NUMBERS, ROWS
from balance._native.lanes import LANES

_SMALL_SIZES = ((2, 1), (1, 2), (1, 1))


def pack_rules(scenario: Scenario) -> Rules:
    rules = Rules()
    _pack_numbers(rules, scenario)
    _pack_switches(rules, scenario)
    _pack_tokens(rules, scenario)
    _pack_board(rules, scenario)
    _pack_kinds(rules, scenario)
    pack_shapes(rules, scenario)
    pack_terms(rules, scenario)
    return rules


def _pack_switches(rules: Rules, scenario: Scenario) -> None:
    rules.pay_after_shortage = scenario.bank.shortage == "pay"
    rules.move_any_permit = scenario.permits.movable == "any"
    rules.nearest_row = scenario.permits.full_row == "nearest"
    rules.repeat_by_roll = scenario.ship.repeat == "previous_roll"
    rules.choose_loot = scenario.pirates.loot == "choose"
    rules.limits_hands = scenario.hand.gold is not None or scenario.hand.influence is not None
    rules.plays_round_out = scenario.game.ending == "round"
    rules.church_ends = scenario.game.church_ends


def _pack_numbers(rules: Rules, scenario: Scenario) -> None:
    game, walls = scenario.game, scenario.walls
    players = rules.players = game.players
    rules.colours[:players] = NOBODY if game.colours == "random" else [COLOURS.index(c) for c in game.colours[:players]]
    rules.target_cubes, rules.max_turns = game.target_cubes, game.max_turns
    rules.start_gold[:players] = by_seat(scenario.start.gold, players)
    rules.start_influence[:players] = by_seat(scenario.start.influence, players)
    rules.start_cubes[:players] = by_seat(scenario.start.cubes, players)
    rules.bank_gold, rules.influence_per_colour = scenario.bank.gold, scenario.bank.influence_per_colour
    rules.repeat_shift, rules.church_first_draw = scenario.ship.repeat_shift, scenario.church.first_draw
    rules.side_spaces, rules.wall_tiles = walls.side_spaces[players], len(walls.stack)
    rules.wall_stack[: len(walls.stack)] = [layout.TOWER if tile == "tower" else tile for tile in walls.stack]
    for threshold in scenario.trade.thresholds:
        rules.trade_cubes[threshold:] += 1


def _pack_tokens(rules: Rules, scenario: Scenario) -> None:
    permits = scenario.permits
    tokens = rules.tokens = len(permits.values)
    rules.all_tokens, fees = (1 << tokens) - 1, permits.compensation
    rules.token_value[:tokens] = permits.values
    rules.token_fee[:tokens] = permits.values if fees == "value" else permits.costs if fees == "cost" else fees
    rules.fees_differ = bool(np.any(rules.token_fee != rules.token_value))
    sets = np.arange(rules.cheapest_token.size)
    rules.cheapest_token[:] = NO_TOKEN
    for token in np.argsort(permits.costs)[::-1]:
        rules.cheapest_token[sets & (1 << token) > 0] = token


def _square(rules: Rules, place: Square) -> int:
    return ROW_NUMBERS.index(place.row) * rules.columns + place.col


def _pack_board(rules: Rules, scenario: Scenario) -> None:
    columns = rules.columns = scenario.board.columns[rules.players]
    grid = grid_of(rules)
    rules.row_of[: grid.size] = grid.ravel() // columns
    rules.record["city"] = mask_of(grid)
    rules.row_squares[:] = [mask_of(row) for row in grid]
    beside = ROWS if rules.nearest_row else 1
    rules.open_to_ship[:] = [mask_of(grid[max(row - beside, 0) : row + beside + 1]) for row in range(ROWS)]
    rules.record["trade_squares"] = mask_of(grid[square_points(scenario) > 0])
    rules.church_site = _square(rules, scenario.church.site)
    rules.church_offset[:] = grid[:CHURCH_SIDE, :CHURCH_SIDE].reshape(CHURCH_TILES)


def _pack_kinds(rules: Rules, scenario: Scenario) -> None:
    rules.kinds, rules.many_kinds = len(scenario.buildings), len(scenario.buildings) > LANES
    for index, ((name, tile), kind) in enumerate(zip(scenario.buildings.items(), rules.kind, strict=False)):
        kind.printed_permits, kind.permits = tile.permits, max(tile.permits, 1)
        kind.cubes, kind.is_protected, kind.trade = len(tile.cube_rows), tile.protected, tile.trade
        kind.income[:] = kind.row_income[: tile.height] = tile.pays.gold, tile.pays.influence
        kind.row_cubes[:] = [tile.cube_rows.count(row) for row in range(MAX_TILE_SIDE)]
        kind.is_hut, kind.is_neutral = tile.supply == "starter", tile.supply == "neutral"
        if kind.is_hut:
            rules.huts |= 1 << index
            for colour, huts in scenario.board.huts.items():
                if name in huts:
                    rules.hut_site[COLOURS.index(colour), index] = _square(rules, huts[name])
        else:
            kind.copies = tile.copies
            kind.stake = min(4 * kind.cubes + tile.pays.gold + tile.pays.influence, MAX_STAKE)
            rules.kinds_for_permits[tile.permits :] |= 1 << index
            if tile.permits <= 1 and (tile.height, tile.width) in _SMALL_SIZES:
                rules.small_kinds[_SMALL_SIZES.index((tile.height, tile.width))] |= 1 << index
