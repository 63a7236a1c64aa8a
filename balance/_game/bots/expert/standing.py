"""What the expert notices about a player and the table that only a build or a change of powers can alter."""

import numpy as np

from balance._game.bots.expert import lookups
from balance._game.bots.expert.network import RowList, note, row_of
from balance._game.bots.expert.terrain import NEVER, ROLL_CHANCES, Terrain
from balance._game.kernel.board import trade_cubes, trade_points
from balance._game.kernel.building import wall_room
from balance._game.kernel.ending import rival_cubes
from balance._game.kernel.powers import gain_for
from balance._game.kernel.prices import walls_cost
from balance._game.kernel.rules import (
    EAST_TOP,
    NEUTRAL,
    NORTH,
    PAYS_GOLD,
    PAYS_INFLUENCE,
    RESOURCES,
    SOUTH,
    TURN_EVENT,
    Rules,
)
from balance._game.kernel.state import State
from balance._limits import MAX_TRADE_THRESHOLD, MIN_PLAYERS, ROWS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.lanes import largest, load
from balance._native.squares import count, first, without_first
from balance._native.struct import Struct, Table, field
from balance._native.wide import WIDTH

_MOST_BUILDINGS = 32  # that are noticed one by one


class Estate(Struct):
    """What follows from a player's buildings."""

    total: Table = field(np.int16, WIDTH)  # of its rows
    in_36_rolls: Table = field(np.int32, RESOURCES)  # the cards that they pay
    at_risk: int = field(np.int64)  # squares that the church may take
    rows: RowList = field(RowList)


class Standing(Struct):
    total: Table = field(np.int16, WIDTH)  # of its rows, the estate's, the table's and the rules'
    tower_tiles: int = field(np.int64)  # wall tiles up to the next tower; 0 if there is no room for them
    tower_price: int = field(np.int64)
    rows: RowList = field(RowList)


@inlined
def note_table(rules: Rules, terrain: Terrain, state: State, rows: RowList) -> None:
    rows.count = 0
    kinds = state.stocked[NEUTRAL]
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        note(rows, row_of(lookups.SUPPLY, terrain.kind_slot[kind], state.supply[NEUTRAL, kind] - 1, 0, 0))
    note(rows, row_of(lookups.ROOM, rules.players - MIN_PLAYERS, count(state.empty | state.permits) // 6, 0, 0))


@compiled
def note_estate(rules: Rules, terrain: Terrain, state: State, player: int, estate: Estate) -> None:
    sites, rows = state.estate[player] & state.corners, estate.rows
    rows.count, estate.at_risk = 0, count(state.estate[player] & terrain.picture[state.church_first])
    while sites and rows.count < _MOST_BUILDINGS:
        site = first(sites)
        kind = state.kind_at[site]
        risk = terrain.church_risk[state.church_first, rules.kind[kind].origin + site]
        note(rows, row_of(lookups.HOLDING, terrain.kind_slot[kind], risk, trade_points(rules, kind, site), 0))
        sites = without_first(sites)
    for resource in range(RESOURCES):
        cards = 0
        for row in range(ROWS):
            cards += ROLL_CHANCES[row] * state.income[row, resource, player]
        estate.in_36_rolls[resource] = cards


@inlined
def _yield_of(rules: Rules, state: State, player: int, estate: Estate, resource: int) -> int:
    """In a round, in about fifths of a card."""
    from_powers = gain_for(rules, state, player, TURN_EVENT, resource) if state.held_powers[player] else 0
    return (estate.in_36_rolls[resource] * rules.players + 36 * from_powers) >> 3


@inlined
def _note_powers(terrain: Terrain, state: State, player: int, stage: int, rows: RowList) -> None:
    powers = state.held_powers[player]
    while powers:
        power = lowest(powers)
        powers &= powers - 1
        note(rows, row_of(lookups.POWER, terrain.power_slot[power], state.powers[player, power] - 1, stage >> 1, 0))


@inlined
def _note_walls(rules: Rules, terrain: Terrain, state: State, player: int, stage: int, standing: Standing) -> None:
    tiles = terrain.tiles_to_tower[state.walls[player]]
    side_room = wall_room(rules, state, NORTH) + wall_room(rules, state, SOUTH)
    east_room = wall_room(rules, state, EAST_TOP)
    sides = side_room if side_room < 5 else 4 + side_room // 4
    note(standing.rows, row_of(lookups.WALL_ROOM, tiles, sides, (east_room + 1) >> 1, 0))
    note(standing.rows, row_of(lookups.WALLS, state.walls[player], stage, 0, 0))
    standing.tower_tiles = tiles = tiles if tiles <= side_room + east_room else 0
    on_sides = min(tiles, side_room)
    on_east = walls_cost(rules, state, player, EAST_TOP, tiles - on_sides)
    standing.tower_price = walls_cost(rules, state, player, NORTH, on_sides) + on_east


@compiled
def note_standing(
    rules: Rules, terrain: Terrain, state: State, player: int, estate: Estate, standing: Standing
) -> None:
    rows = standing.rows
    rows.count = 0
    to_go = max(rules.target_cubes - state.cubes[player], 0)  # a round may be played out (H8)
    rival_to_go = max(rules.target_cubes - rival_cubes(state, player), 0)
    stage, points = min(to_go, rival_to_go) >> 1, state.trade[player]
    to_cube = terrain.to_cube[min(points, MAX_TRADE_THRESHOLD)]
    note(rows, row_of(lookups.RACE, to_go, rival_to_go, 0, 0))
    note(rows, row_of(lookups.GOLD_YIELD, _yield_of(rules, state, player, estate, PAYS_GOLD), stage, 0, 0))
    note(rows, row_of(lookups.INFLUENCE_YIELD, _yield_of(rules, state, player, estate, PAYS_INFLUENCE), stage, 0, 0))
    note(
        rows, row_of(lookups.TRADE, to_cube[0] if to_cube[0] < NEVER else 0, to_cube[3], trade_cubes(rules, points), 0)
    )
    note(rows, row_of(lookups.PIRATES, largest(load(state.row_cubes[player], 0)), state.towers[player], 0, 0))
    note(rows, row_of(lookups.CHURCH_RISK, estate.at_risk, state.church_laid, 0, 0))
    _note_walls(rules, terrain, state, player, stage, standing)
    _note_powers(terrain, state, player, stage, rows)
