"""What each site is worth to the scripted bot, and scans for the best, 32 sites at a time."""

from balance._bots.guide import Guide
from balance._bots.mind import MAX_COUNTED, WORTHLESS, Mind, clear, offer, worth
from balance._bots.policy import Stance
from balance._kernel.labels import KIND_ITEM
from balance._kernel.rules import MARGIN, Rules
from balance._kernel.sites import (
    COUNT_MASK,
    EQUAL_BUILDING,
    beyond_block,
    bids_at,
    block_start,
    compensation_at,
    kinds_in_supply,
    value_lacking,
)
from balance._kernel.state import State
from balance._limits import MAX_KINDS
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.lanes import LANES, Flags, Lanes, flags_of, larger, load, smaller, spread, where
from balance._native.squares import Squares, window

_SURE_ROWS = 16  # in 36ths: rows this likely cause no wait
_MAX_PRICE = 8_000


@inlined
def kinds_to_consider(stance: Stance, state: State) -> int:
    return kinds_in_supply(state, state.player) & ~(stance.banned >> KIND_ITEM) & (1 << MAX_KINDS) - 1


@inlined
def _gain(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kind: int, at: int) -> Lanes:
    """The worth of building there, less all that the build itself costs."""
    tile, player = rules.kind[kind], state.player
    shape, sites = rules.shape[tile.shape], state.sites[tile.shape]
    base = tile.cubes * mind.cube + shape.area * mind.square + mind.building - tile.cost * mind.gold
    gain = load(guide.chance[tile.shape], at) * mind.income[tile.pays]
    gain += min(max(base, -_MAX_PRICE), _MAX_PRICE) + stance.likes[KIND_ITEM + kind]

    points = load(shape.points, at)
    gain += smaller(points, mind.points_of_use) * mind.point + where(points >= mind.points_to_cube, mind.trade_step, 0)

    own = load(sites.stakes[player], at)
    rivals = (
        load(sites.stakes[player ^ 1], at) + load(sites.stakes[player ^ 2], at) + load(sites.stakes[player ^ 3], at)
    )
    gain += smaller(rivals, MAX_COUNTED) * mind.raid - smaller(own, MAX_COUNTED) * mind.pride
    gain -= load(guide.church_risk[state.church_first, tile.shape], at) * mind.church_fear
    gain -= where(load(sites.obstacles, at) >= EQUAL_BUILDING, mind.overbuild, 0)

    _, _, bids = bids_at(sites, player, at)
    fee = smaller(compensation_at(rules, sites, player, at, bids), 16 * MAX_COUNTED)
    return gain + (bids & COUNT_MASK) * mind.contest - fee * mind.fee


@inlined
def _project(
    rules: Rules, guide: Guide, state: State, mind: Mind, kind: int, at: int, tokens: int, gold: Lanes
) -> tuple[Flags, Lanes, Lanes, Lanes]:
    """Whether `tokens` could get the site ready; the permits needed; what each costs; and what else it all costs."""
    tile, player = rules.kind[kind], state.player
    sites = state.sites[tile.shape]
    own, highest, rivals = bids_at(sites, player, at)
    obstacles, placed, lacking = load(sites.obstacles, at), own + rivals & COUNT_MASK, value_lacking(own, highest)
    permits = larger(spread(tile.permits) - placed, where((lacking > 0) | (own <= 0), 1, 0))
    room = spread(rules.shape[tile.shape].area) - placed - (obstacles & COUNT_MASK)
    possible = (obstacles < mind.obstacle_limit) & (permits <= smaller(room, size(tokens)))
    possible &= lacking <= where(permits > 1, guide.total_value[tokens], guide.best_value[tokens])

    each = (spread(_SURE_ROWS) - load(guide.chance[tile.shape], at)) * mind.delay >> 4
    short = compensation_at(rules, sites, player, at, rivals) + tile.cost - gold
    other = smaller(lacking, MAX_COUNTED) * mind.outbidding + smaller(larger(short, 0), MAX_COUNTED) * mind.shortfall
    return possible, permits, each + mind.effort, other


@inlined
def _has_own_permit(rules: Rules, state: State, kind: int, at: int) -> Flags:
    return load(state.sites[rules.kind[kind].shape].bids[state.player], at) > 0


@inlined
def _better(scores: Lanes, kinds: Lanes, allowed: Flags, score: Lanes, kind: int) -> tuple[Lanes, Lanes]:
    better = allowed & (score > scores)
    return where(better, score, scores), where(better, kind, kinds)


@inlined
def _covering(rules: Rules, kind: int, squares: int) -> Flags:
    """The sites that cover one of `squares`, which are bits counted from the block's start."""
    shape = rules.shape[rules.kind[kind].shape]
    squares |= squares >> (shape.width >> 1) | squares >> shape.width - 1
    squares |= squares >> (shape.height >> 1) * rules.columns | squares >> (shape.height - 1) * rules.columns
    return flags_of(squares)


@compiled
def scan_own_sites(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> None:
    """Among sites with an own permit: the best to build now (`mind.best`), and the best for later (`mind.second`)."""
    player = state.player
    clear(mind.best)
    clear(mind.second)
    tokens = state.in_hand[player] & ~stance.banned
    squares, start = state.permits_of[player], 0
    while squares:
        start = block_start(rules, squares, start)
        at, kinds = MARGIN + start, kinds_to_consider(stance, state)
        now = later = spread(WORTHLESS)
        now_kinds = later_kinds = spread(0)
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            gain = _gain(rules, guide, stance, state, mind, kind, at)
            possible, permits, each, other = _project(
                rules, guide, state, mind, kind, at, tokens, spread(state.gold[player])
            )
            possible &= _has_own_permit(rules, state, kind, at)
            is_open = flags_of(window(state.open_sites[kind], start) & -int(has(state.buildable, kind)))
            now, now_kinds = _better(now, now_kinds, possible & is_open, gain, kind)
            later, later_kinds = _better(later, later_kinds, possible & ~is_open, gain - permits * each - other, kind)
        offer(mind.best, start, now, now_kinds)
        offer(mind.second, start, later, later_kinds)
        squares = beyond_block(squares, start)
        start += LANES


@compiled
def scan_placements(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, squares: Squares, near: Squares
) -> None:
    """The best site to add a permit to, on one of `squares` (`mind.best`) and on one of `near` (`mind.second`).

    A score is the site's worth once that permit lies there, before the permit's own price.
    """
    player, weights = state.player, stance.weights
    clear(mind.best)
    clear(mind.second)
    diverting = int(min(mind.plan_score, _MAX_PRICE) * weights.commitment) if mind.plan_permits == 0 else 0
    starting = worth(weights.spread) * (rules.tokens - size(state.in_hand[player]))
    start = 0
    while squares:
        start = block_start(rules, squares, start)
        at, kinds = MARGIN + start, kinds_to_consider(stance, state)
        anywhere = nearby = spread(WORTHLESS)
        anywhere_kinds = nearby_kinds = spread(0)
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            begun = _has_own_permit(rules, state, kind, at)
            gold = where(begun, state.gold[player], max(state.gold[player] - mind.plan_gold, 0))
            possible, permits, each, other = _project(rules, guide, state, mind, kind, at, tokens, gold)
            possible &= permits > 0
            score = _gain(rules, guide, stance, state, mind, kind, at) - (permits - 1) * each - other
            score -= where(begun, diverting, starting)
            reached = _covering(rules, kind, window(squares, start))
            anywhere, anywhere_kinds = _better(anywhere, anywhere_kinds, possible & reached, score, kind)
            reached = _covering(rules, kind, window(near, start))
            nearby, nearby_kinds = _better(nearby, nearby_kinds, possible & reached, score, kind)
        offer(mind.best, start, anywhere, anywhere_kinds)
        offer(mind.second, start, nearby, nearby_kinds)
        squares = beyond_block(squares, start)
        start += LANES


@compiled
def scan_lost_contests(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, squares: Squares) -> None:
    """`mind.best`: the best site that has its permits, one of them on `squares`, but where the bot is outbid."""
    clear(mind.best)
    start = 0
    while squares:
        start = block_start(rules, squares, start)
        at, kinds = MARGIN + start, kinds_to_consider(stance, state)
        best, best_kinds = spread(WORTHLESS), spread(0)
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            sites = state.sites[rules.kind[kind].shape]
            own, highest, rivals = bids_at(sites, state.player, at)
            lacking = value_lacking(own, highest)
            lost = (own > 0) & (lacking > 0) & (load(sites.obstacles, at) < mind.obstacle_limit)
            lost &= (own + rivals & COUNT_MASK) >= rules.kind[kind].permits
            score = _gain(rules, guide, stance, state, mind, kind, at) - smaller(lacking, MAX_COUNTED) * mind.outbidding
            best, best_kinds = _better(best, best_kinds, lost, score, kind)
        offer(mind.best, start, best, best_kinds)
        squares = beyond_block(squares, start)
        start += LANES
