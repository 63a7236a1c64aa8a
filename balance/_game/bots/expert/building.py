"""Step 2: which builds there are, whether some of them win, and which to make."""

from balance._game.bots.expert.brain import DEPTH, MAX_LISTED, Brain, MoveList, widened
from balance._game.bots.expert.imagining import most_of, play_through, unknown_tiles
from balance._game.bots.expert.network import ONE
from balance._game.bots.expert.trying import WON, offer, try_move, value_after
from balance._game.kernel import moves
from balance._game.kernel.board import trade_cubes, trade_points
from balance._game.kernel.building import church_square, may_buy_church, open_runs
from balance._game.kernel.cards import influence_held
from balance._game.kernel.counts import CHURCH_ITEM, OVERBUILD_ITEM, WALL_ITEM
from balance._game.kernel.labels import KIND_ITEM
from balance._game.kernel.moves import move_of, type_of, what_of, where_of
from balance._game.kernel.prices import builds_per_turn, wall_cost
from balance._game.kernel.rules import EAST_RUNS, EAST_TOP, NORTH, SIDE_RUNS, TOWER, Rules
from balance._game.kernel.setup import copy_state
from balance._game.kernel.sites import can_overbuild, open_sites
from balance._game.kernel.state import BUILDING, OVER, State
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.squares import first, holds, without_first

_MOST_TRIALS = 400  # in a search for a win, which could be vast where a turn has many builds
_SURE = 4 * ONE  # what a win counts for in a mean of log-odds
_MANY_CUBES = 2  # a site with so many is always tried if the turn could win
# Margins, in log-odds of which ONE is 1,024.
_OTHER_SITES = 156
_TILE_SWING = 102  # the most that one church tile is taken to differ from another


@inlined
def _add(listed: MoveList, move: int) -> None:
    if listed.count < MAX_LISTED:
        listed.moves[listed.count] = move
        listed.count += 1


@inlined
def _distinct_runs(rules: Rules, state: State) -> int:
    """The two side runs are alike, and so are the two east ones unless the tile is a tower, which pirates count."""
    runs, player = open_runs(rules, state), state.player
    sides, east = runs & SIDE_RUNS, runs & EAST_RUNS
    if sides and wall_cost(rules, state, player, NORTH) < wall_cost(rules, state, player, EAST_TOP):
        east = 0
    elif east and rules.wall_stack[state.walls[player]] != TOWER:
        east &= -east
    return (sides & -sides) | east


@compiled
def list_builds(rules: Rules, state: State, banned: int, listed: MoveList) -> None:
    listed.count = listed.next = 0
    if may_buy_church(rules, state) and not has(banned, CHURCH_ITEM):
        _add(listed, moves.CHURCH)
    runs = 0 if has(banned, WALL_ITEM) else _distinct_runs(rules, state)
    while runs:
        _add(listed, move_of(moves.WALL, lowest(runs), 0, 0))
        runs &= runs - 1
    hand, kinds = state.influence[state.player], state.buildable & ~(banned >> KIND_ITEM)
    colour = most_of(hand[0], hand[1], hand[2])
    overbuilding = can_overbuild(rules, state) and not has(banned, OVERBUILD_ITEM)
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        sites = open_sites(rules, state, kind, overbuilding)
        while sites:
            _add(listed, move_of(moves.BUILD, kind, first(sites), colour))
            sites = without_first(sites)


@inlined
def _cubes_short(rules: Rules, brain: Brain, state: State, builds: int) -> int:
    """If each of the builds left in the turn, but for so many, brought as many cubes as any build can."""
    left = builds_per_turn(rules, state, state.player) - state.builds - builds
    return rules.target_cubes - state.cubes[state.player] - left * brain.terrain.most_gain


@inlined
def _most_cubes(rules: Rules, brain: Brain, state: State, move: int) -> int:
    """0 for a church tile that might remove a building of the buyer's: such a win would be a gamble."""
    player = state.player
    if type_of(move) == moves.WALL:
        return int(rules.wall_stack[state.walls[player]] == TOWER)
    if move == moves.CHURCH:
        return int(state.church_laid == 0 or not state.estate[player] & brain.terrain.picture[state.church_first])
    points = state.trade[player] + trade_points(rules, what_of(move), where_of(move))
    return rules.kind[what_of(move)].cubes + trade_cubes(rules, points) - trade_cubes(rules, state.trade[player])


@compiled
def builds_can_win(rules: Rules, brain: Brain) -> bool:
    """Whether the rest of the turn's builds can win from `brain.trials[0]`."""
    start = brain.trials[0]
    if start.phase != BUILDING or start.player != brain.world.actor or _cubes_short(rules, brain, start, 0) > 0:
        return False
    list_builds(rules, start, brain.banned, brain.builds[1])
    depth, trials = 0, 0
    while depth >= 0 and trials < _MOST_TRIALS:
        state, listed = brain.trials[depth], brain.builds[depth + 1]
        if listed.next == listed.count:
            depth -= 1
            continue
        move = listed.moves[listed.next]
        listed.next += 1
        needed = max(_cubes_short(rules, brain, state, 1), int(move == moves.CHURCH))
        if _most_cubes(rules, brain, state, move) < needed:
            continue
        after, trials = brain.trials[depth + 1], trials + 1
        copy_state(rules, after, state)
        play_through(rules, brain, after, move)
        if after.phase == OVER and after.winner == state.player:
            return True
        if after.phase == BUILDING and depth + 2 < DEPTH:
            depth += 1
            list_builds(rules, after, brain.banned, brain.builds[depth + 1])
    return False


@compiled
def value_with_builds(rules: Rules, brain: Brain, move: int) -> int:
    """Like `value_after`, but it sees a win that the builds after the move would bring."""
    value, player = value_after(rules, brain, move), brain.world.actor
    if abs(value) == WON or not builds_can_win(rules, brain):
        return value
    has_drawn = influence_held(brain.trials[0], player) > influence_held(brain.world, player)
    return WON - WON // (4 if has_drawn else 8)  # cards that it only imagined may be part of the plan


@compiled
def _church_value(rules: Rules, brain: Brain) -> int:
    """The mean over the tiles that may come, as far as it matters. All that fall on empty squares are taken as one."""
    world, stack = brain.world, brain.world.church_stack
    start, end = unknown_tiles(rules, world)
    if world.church_laid == 0 or end <= start:
        return value_with_builds(rules, brain, moves.CHURCH)
    left, plain = (1 << end) - (1 << start), 0
    for position in range(start, end):
        plain |= int(holds(world.empty, church_square(rules, world.church_first, stack[position]))) << position
    total = tiles = wins = 0
    while left:
        alike = left & plain or left & -left
        left, position = left & ~alike, lowest(alike)
        stack[start], stack[position] = stack[position], stack[start]
        value = value_with_builds(rules, brain, moves.CHURCH)
        stack[start], stack[position] = stack[position], stack[start]
        tiles, wins = tiles + size(alike), wins + size(alike) * int(value > WON // 2)
        total += size(alike) * min(max(value, -_SURE), _SURE)
        lead = abs(total // tiles - brain.best_value) * (end - start)
        if not (wins or brain.are_permits_dear) and lead > widened(brain, _TILE_SWING) * size(left):
            break
    return WON - WON // 8 if wins == end - start else total // tiles


@inlined
def _promise(rules: Rules, state: State, move: int) -> int:
    """Only for the order of trials: what a site has that the kind's other sites may lack."""
    if type_of(move) != moves.BUILD:
        return 0
    at = rules.kind[what_of(move)].origin + where_of(move)
    return 4 * rules.points[at] + state.sites.all_stakes[at] - 3 * state.sites.stakes[state.player, at]


@inlined
def _take_likeliest(listed: MoveList, start: int) -> int:
    chosen = last = listed.count - 1
    best = listed.promise[last]
    for index in range(start, last):
        chosen, best = index if listed.promise[index] > best else chosen, max(best, listed.promise[index])
    move = listed.moves[chosen]
    listed.moves[chosen], listed.promise[chosen], listed.count = listed.moves[last], listed.promise[last], last
    return move


@compiled
def choose_build(rules: Rules, brain: Brain) -> None:
    """A kind whose likeliest site is far behind gets no more trials, unless the turn's builds could win."""
    world, listed, given_up = brain.world, brain.builds[0], 0
    list_builds(rules, world, brain.banned, listed)
    if listed.count == 0:
        brain.best_move = moves.PASS
        return
    try_move(rules, brain, moves.PASS)
    has_church = listed.moves[0] == moves.CHURCH
    for index in range(listed.count):
        listed.promise[index] = _promise(rules, world, listed.moves[index])
    while listed.count > int(has_church):
        move = _take_likeliest(listed, int(has_church))
        kinds = int(type_of(move) == moves.BUILD) << what_of(move)
        may_win = max(_cubes_short(rules, brain, world, 1), _MANY_CUBES)
        if not given_up & kinds or _most_cubes(rules, brain, world, move) >= may_win:
            value = value_with_builds(rules, brain, move)
            value += brain.curiosity if kinds & brain.novelties and world.player == brain.curious else 0
            offer(brain, move, value)
            given_up |= kinds if value < brain.best_value - _OTHER_SITES and not brain.are_permits_dear else 0
    if has_church:
        offer(brain, moves.CHURCH, _church_value(rules, brain))
