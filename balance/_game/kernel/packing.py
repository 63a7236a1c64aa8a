"""A validated scenario, turned into the kernel's `Rules`."""

import numpy as np

from balance._game.kernel import rules as layout
from balance._game.kernel.geometry import grid_of, mask_of, pack_shapes, square_points
from balance._game.kernel.rules import NOBODY, Rules
from balance._game.scenario import Scenario
from balance._game.scenario.model import Square
from balance._limits import CHURCH_SIDE, CHURCH_TILES, COLOURS, MAX_COST, MAX_TILE_SIDE, ROW_NUMBERS

_PAYS = {"gold": layout.PAYS_GOLD, "influence": layout.PAYS_INFLUENCE, None: layout.PAYS_NOTHING}


def pack_rules(scenario: Scenario) -> Rules:
    rules = Rules()
    _pack_numbers(rules, scenario)
    _pack_switches(rules, scenario)
    _pack_tokens(rules, scenario)
    _pack_board(rules, scenario)
    _pack_kinds(rules, scenario)
    pack_shapes(rules, scenario)
    return rules


def _pack_switches(rules: Rules, scenario: Scenario) -> None:
    rules.pay_after_shortage = scenario.bank.shortage == "pay"
    rules.move_any_permit = scenario.permits.movable == "any"
    rules.nearest_row = scenario.permits.full_row == "nearest"
    rules.repeat_by_roll = scenario.ship.repeat == "previous_roll"
    rules.choose_loot = scenario.pirates.loot == "choose"


def _pack_numbers(rules: Rules, scenario: Scenario) -> None:
    game, prices, walls = scenario.game, scenario.influence, scenario.walls
    players = rules.players = game.players
    rules.colours[:players] = NOBODY if game.colours == "random" else [COLOURS.index(c) for c in game.colours[:players]]
    rules.target_cubes, rules.builds_per_turn, rules.max_turns = game.target_cubes, game.builds_per_turn, game.max_turns
    for table, hands in ((rules.start_gold, scenario.start.gold), (rules.start_influence, scenario.start.influence)):
        table[:players] = hands if isinstance(hands, int) else hands[:players]
    rules.bank_gold, rules.influence_per_colour = scenario.bank.gold, scenario.bank.influence_per_colour
    rules.take_gold, rules.bonus_gold = scenario.actions.take_gold, scenario.actions.bonus_gold
    rules.overbuild_price, rules.any_row_price = prices.overbuild, prices.any_row
    rules.move_price, rules.upgrade_price = prices.move_permit, prices.upgrade_permit
    rules.extra_permit_sets, rules.bonus_gold_sets = prices.extra_permit_sets, prices.bonus_gold_sets
    rules.repeat_shift = scenario.ship.repeat_shift
    rules.cards_per_cube, rules.loot_per_tower = scenario.pirates.cards_per_cube, scenario.pirates.loot_per_tower
    rules.church_cost, rules.church_first_draw = scenario.church.cost, scenario.church.first_draw
    rules.wall_cost[:] = [walls.side_cost, walls.side_cost, walls.east_cost, walls.east_cost]
    for run, cost in enumerate(rules.wall_cost):
        rules.affordable_runs[cost:] |= 1 << run
    rules.side_spaces, rules.wall_tiles = walls.side_spaces[players], len(walls.stack)
    rules.wall_stack[: len(walls.stack)] = [layout.TOWER if tile == "tower" else tile for tile in walls.stack]
    for threshold in scenario.trade.thresholds:
        rules.trade_cubes[threshold:] += 1


def _pack_tokens(rules: Rules, scenario: Scenario) -> None:
    permits = scenario.permits
    tokens = rules.tokens = len(permits.values)
    fees = permits.compensation
    rules.token_value[:tokens], rules.token_cost[:tokens] = permits.values, permits.costs
    rules.token_fee[:tokens] = permits.values if fees == "value" else permits.costs if fees == "cost" else fees
    rules.fees_differ = bool(np.any(rules.token_fee != rules.token_value))
    for token, cost in enumerate(permits.costs):
        rules.affordable_tokens[cost : MAX_COST + 1] |= 1 << token


def _square(rules: Rules, place: Square) -> int:
    return ROW_NUMBERS.index(place.row) * rules.columns + place.col


def _pack_board(rules: Rules, scenario: Scenario) -> None:
    columns = rules.columns = scenario.board.columns[rules.players]
    grid = grid_of(rules)
    rules.row_of[: grid.size] = grid.ravel() // columns
    rules.record["city"] = mask_of(grid)
    rules.row_squares[:] = [mask_of(row) for row in grid]
    rules.record["trade_squares"] = mask_of(grid[square_points(scenario) > 0])
    rules.church_site = _square(rules, scenario.church.site)
    rules.church_offset[:] = grid[:CHURCH_SIDE, :CHURCH_SIDE].reshape(CHURCH_TILES)


def _pack_kinds(rules: Rules, scenario: Scenario) -> None:
    rules.kinds = len(scenario.buildings)
    for index, ((name, tile), kind) in enumerate(zip(scenario.buildings.items(), rules.kind, strict=False)):
        kind.printed_permits, kind.permits, kind.cost = tile.permits, max(tile.permits, 1), tile.cost
        kind.pays, kind.cubes = _PAYS[tile.income], len(tile.cube_rows)
        kind.in_row[: tile.height] = 1
        kind.row_cubes[:] = [tile.cube_rows.count(row) for row in range(MAX_TILE_SIDE)]
        kind.is_hut, kind.is_neutral = tile.supply == "starter", tile.supply == "neutral"
        if kind.is_hut:
            rules.huts |= 1 << index
            for colour, huts in scenario.board.huts.items():
                if name in huts:
                    rules.hut_site[COLOURS.index(colour), index] = _square(rules, huts[name])
        else:
            kind.copies = tile.copies
            kind.stake = 4 * kind.cubes + (tile.income is not None)
            rules.affordable_kinds[tile.cost : MAX_COST + 1] |= 1 << index
            rules.kinds_for_permits[tile.permits :] |= 1 << index
