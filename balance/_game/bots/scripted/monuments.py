"""What the two builds that need no permit are worth to the scripted bot: wall tiles and church tiles."""

from balance._game.bots.scripted.guide import NO_TOWER, Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.picking import WORTHLESS, by_lot
from balance._game.bots.scripted.policy import weighted
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.building import open_runs, wall_room
from balance._game.kernel.counts import CHURCH_ITEM, WALL_ITEM
from balance._game.kernel.ending import standing_of
from balance._game.kernel.moves import WALL, move_of
from balance._game.kernel.prices import church_cost, wall_cost, walls_cost
from balance._game.kernel.rules import EAST_RUNS, EAST_TOP, NORTH, SIDE_RUNS, SOUTH, Rules
from balance._game.kernel.state import State
from balance._limits import CHURCH_TILES
from balance._native.bits import has
from balance._native.compiler import compiled, inlined, seldom
from balance._native.either import either
from balance._native.squares import count


@inlined
def side_room(rules: Rules, state: State) -> int:
    return wall_room(rules, state, NORTH) + wall_room(rules, state, SOUTH)


@inlined
def _side_is_cheaper(rules: Rules, state: State) -> bool:
    return wall_cost(rules, state, state.player, NORTH) <= wall_cost(rules, state, state.player, EAST_TOP)


@inlined
def _tiles_on_side(rules: Rules, state: State, tiles: int, side: int, east: int) -> int:
    return min(tiles, side) if _side_is_cheaper(rules, state) else max(tiles - east, 0)


@inlined
def walls_price(rules: Rules, state: State, tiles: int, side: int, east: int) -> int:
    """The least gold for that many tiles, given room for them on the side walls and the east wall together."""
    player = state.player
    on_side = _tiles_on_side(rules, state, tiles, side, east)
    on_east = tiles - on_side
    return walls_cost(rules, state, player, NORTH, on_side) + walls_cost(rules, state, player, EAST_TOP, on_east)


@compiled
def cheapest_wall(rules: Rules, state: State) -> int:
    """Some run must be open."""
    runs = open_runs(rules, state)
    cheaper = SIDE_RUNS if _side_is_cheaper(rules, state) else EAST_RUNS
    return move_of(WALL, by_lot(state, runs & cheaper if runs & cheaper else runs), 0, 0)


@inlined
def ends_game(rules: Rules, state: State) -> bool:
    """Whether the next church tile does (H8)."""
    return bool(rules.church_ends) and state.church_laid == CHURCH_TILES - 1


@seldom
def would_lead_after_church(rules: Rules, state: State) -> bool:
    """Whatever the tile may remove is left out."""
    player = state.player
    own = standing_of(state.cubes[player] + 1, max(state.gold[player] - church_cost(rules, state, player), 0), player)
    for rival in range(rules.players):
        if rival != player and standing_of(state.cubes[rival], state.gold[rival], rival) > own:
            return False
    return True


@inlined
def _plain_church_score(rules: Rules, stance: Stance, state: State, mind: Mind) -> int:
    price = church_cost(rules, state, state.player)
    return stance.church - price * mind.gold


@inlined
def most_for_church(rules: Rules, stance: Stance, state: State, mind: Mind) -> int:
    return _plain_church_score(rules, stance, state, mind) + 4 * stance.raid


@inlined
def church_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, least: int) -> int:
    """Exact if it is above `least`."""
    if state.church_laid == CHURCH_TILES or has(stance.banned, CHURCH_ITEM):
        return WORTHLESS
    if ends_game(rules, state) and not would_lead_after_church(rules, state):
        return WORTHLESS
    score = _plain_church_score(rules, stance, state, mind)
    if state.church_laid and most_for_church(rules, stance, state, mind) > least:
        # The next tile lands on any square that is left.
        left, player = guide.picture[state.church_first] & ~state.church, state.player
        own = count(left & state.estate[player])
        rivals = count(left & (state.estate[player ^ 1] | state.estate[player ^ 2] | state.estate[player ^ 3]))
        score += weighted(4 * (rivals * stance.raid - own * stance.pride), guide.per_tile_left[state.church_laid])
    return score


@inlined
def wall_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> tuple[int, int]:
    """The worth of building on to the next tower, or of one tile for its cards alone; and the next tile's price."""
    built, side, east = state.walls[state.player], side_room(rules, state), wall_room(rules, state, EAST_TOP)
    liking = stance.worths.wall + stance.likes[WALL_ITEM]
    price = wall_cost(rules, state, state.player, NORTH if _tiles_on_side(rules, state, 1, side, east) else EAST_TOP)
    score = max(rules.wall_stack[built], 0) * mind.card - price * mind.gold + liking
    tiles = guide.tiles_to_tower[built]
    lost_to_rivals = min(weighted(tiles - 1, stance.weights.wall_race), side + east - tiles, side - 1)
    total = walls_price(rules, state, tiles, side - max(lost_to_rivals, 0), east)
    gain = stance.cube + guide.cards_to_tower[built] * mind.card - total * mind.gold
    is_in_reach = (tiles != NO_TOWER) & (tiles <= side + east)
    return max(score, either(is_in_reach, gain + (tiles - 1) * stance.worths.wall + liking, score)), price
