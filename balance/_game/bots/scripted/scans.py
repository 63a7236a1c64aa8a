"""The scripted bot's searches of the board. Each returns the top score, and leaves all of them in `mind.scores`.

Most searches end in nothing worth doing, so each first rules out the kinds that could hardly score above `least`.
"""

from balance._game.bots.scripted.choices import would_overbuild
from balance._game.bots.scripted.guide import ANYWHERE, Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.picking import WORTHLESS, kind_of, offer, site_of, start_scan
from balance._game.bots.scripted.policy import GOLD, weighted, worth
from balance._game.bots.scripted.sites import (
    Rates,
    has_own_permit,
    needs_at,
    rates_of,
    reserve_of,
    site_gain,
    site_score,
)
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.rules import Rules
from balance._game.kernel.sites import kinds_near, may_build, placed_tokens
from balance._game.kernel.state import State
from balance._limits import MAX_TRADE_THRESHOLD
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.lanes import (
    LANES,
    Flags,
    Lanes,
    bits_of,
    capped_sum,
    excess,
    flags_of,
    in_lane,
    larger,
    largest,
    load,
    smaller,
    spread,
    where,
)
from balance._native.squares import count, window

_MAX_DIVERSION = 100 * GOLD


@inlined
def _worth_building(rules: Rules, guide: Guide, stance: Stance, mind: Mind, square: int, least: int, part: int) -> int:
    sites, trading = stance.in_row[rules.row_of[square]], flags_of(guide.trading_kinds[square] >> part)
    most = where(trading, load(sites[1], part) + stance.trade_step, load(sites[0], part)) + load(stance.spoils, part)
    return bits_of(capped_sum(most, -min(least, -WORTHLESS)) > load(mind.prices, part)) << part


@compiled
def _scan_builds_at(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kinds: int, square: int
) -> int:
    best, rates, overbuilding = spread(WORTHLESS), rates_of(stance, mind), would_overbuild(rules, stance, state)
    points_to_cube = guide.points_to_cube[min(state.trade[state.player], MAX_TRADE_THRESHOLD)]
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        site = square - rules.kind[kind].reach
        while site <= square:
            allowed = may_build(rules, state, kind, site, overbuilding)
            points = load(guide.points, rules.kind[kind].origin + site)
            step = where(points >= points_to_cube - guide.tile_points[kind], stance.trade_step, 0)
            gain = site_gain(rules, guide, state, rates, kind, site) + step
            scores = site_score(stance, kind, site, gain, mind.prices[kind])
            best = offer(mind.scores, best, allowed, scores, kind, site)
            site += LANES
    return largest(best)


@inlined
def scan_builds(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, least: int) -> int:
    """The builds that are legal now."""
    top, tokens = start_scan(mind.scores), placed_tokens(rules, state)
    while tokens:
        square = state.permit_square[state.player, lowest(tokens)]
        tokens &= tokens - 1
        kinds = _worth_building(rules, guide, stance, mind, square, least, 0)
        if rules.many_kinds:
            kinds |= _worth_building(rules, guide, stance, mind, square, least, LANES)
        kinds &= state.buildable & stance.wanted & kinds_near(rules, state, square)
        if kinds:
            top = max(top, _scan_builds_at(rules, guide, stance, state, mind, kinds, square))
    return top


@inlined
def _as_plans(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, rates: Rates, kind: int, site: int
) -> tuple[Flags, Lanes]:
    """The sites with an own permit that need more permits, value or gold, and their scores."""
    tokens, value = reserve_of(guide, state.in_hand[state.player] & ~stance.banned)
    missing, lacking, room = needs_at(rules, state, kind, site)
    permits = larger(missing, smaller(lacking, 1))
    possible = (missing <= smaller(room, tokens)) & (lacking <= value) & has_own_permit(rules, state, kind, site)
    gain = site_gain(rules, guide, state, rates, kind, site) - permits * rates.effort
    scores = site_score(stance, kind, site, gain, mind.later_prices[kind])
    fewest = 1 if has(state.buildable, kind) else 0  # a site that is ready to build on is no plan
    return possible & (permits >= fewest), scores


@inlined
def project_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, project: int) -> int:
    rates = rates_of(stance, mind)
    possible, scores = _as_plans(rules, guide, stance, state, mind, rates, kind_of(project), site_of(project))
    return in_lane(where(possible, scores, WORTHLESS), 0)


@compiled
def scan_projects(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    best, rates = spread(start_scan(mind.scores)), rates_of(stance, mind)
    kinds = mind.shortlist & ~(state.buildable & rules.kinds_for_permits[1])
    while kinds:
        kind, tokens = lowest(kinds), placed_tokens(rules, state)
        kinds &= kinds - 1
        while tokens:
            square = state.permit_square[state.player, lowest(tokens)]
            tokens &= tokens - 1
            site = square - rules.kind[kind].reach
            while site <= square:
                possible, scores = _as_plans(rules, guide, stance, state, mind, rates, kind, site)
                best = offer(mind.scores, best, possible, scores, kind, site)
                site += LANES
    return largest(best)


@inlined
def _distractions(rules: Rules, stance: Stance, state: State, mind: Mind) -> tuple[int, int]:
    """What the bot charges for a permit on a site that it has begun, and on a fresh one."""
    commitment = min(weighted(mind.plan_score, stance.weights.commitment), _MAX_DIVERSION)
    diverting = commitment if mind.plan_permits == 0 else 0
    return diverting, worth(stance.weights.spread) * size(placed_tokens(rules, state))


@inlined
def _worth_a_permit(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, row: int, least: int, part: int
) -> int:
    begun, fresh = _distractions(rules, stance, state, mind)
    near = guide.near_row[row]
    charge = min(begun, fresh) if state.permits_of[state.player] & near else fresh
    helping = count(state.permits & near) if row != ANYWHERE else 0  # far-off steals seldom pay
    may_trade = bool(state.empty & guide.trade_border[row])
    sites, later = stance.in_row[row, int(may_trade)], load(guide.later_permits, part)
    costs = load(mind.later_prices, part) + excess(later, helping) * mind.effort + where(later > 0, charge, fresh)
    return bits_of(capped_sum(load(sites, part), -min(least, -WORTHLESS)) > costs) << part


@compiled
def _scan_placements(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kinds: int, tokens: int, row: int
) -> int:
    best, rates, (most, value) = spread(WORTHLESS), rates_of(stance, mind), reserve_of(guide, tokens)
    begun, fresh = _distractions(rules, stance, state, mind)
    habit, start = spread(fresh - begun), row * rules.columns
    empty = window(state.empty, start) & ((1 << rules.columns) - 1)
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        tile, price = rules.kind[kind], mind.later_prices[kind] + fresh - mind.effort
        site, end, covering = 0, start - tile.reach, -1
        if row != ANYWHERE:
            site, end = start - (tile.height - 1) * rules.columns, start + rules.columns
            middle, last = tile.width >> 1, tile.width - 1  # with 0, these are all of a tile's columns
            covering = (empty | (empty >> middle) | (empty >> last)) * guide.row_copies[kind]
        while site < end:
            missing, lacking, room = needs_at(rules, state, kind, site)
            permits = larger(missing, smaller(lacking, 1))
            helped = (permits > 0) & (permits <= smaller(room, most)) & (lacking <= value) & flags_of(covering)
            gain = site_gain(rules, guide, state, rates, kind, site) - permits * rates.effort
            gain += where(has_own_permit(rules, state, kind, site), habit, 0)
            best = offer(mind.scores, best, helped, site_score(stance, kind, site, gain, price), kind, site)
            covering >>= LANES
            site += LANES
    return largest(best)


@inlined
def scan_row(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, row: int, least: int
) -> int:
    """Add the sites that a permit in this row would help. A score is the site's worth once the permit lies there."""
    kinds = _worth_a_permit(rules, guide, stance, state, mind, row, least, 0)
    if rules.many_kinds:
        kinds |= _worth_a_permit(rules, guide, stance, state, mind, row, least, LANES)
    kinds &= mind.shortlist
    return _scan_placements(rules, guide, stance, state, mind, kinds, tokens, row) if kinds else WORTHLESS


@compiled
def scan_board(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, least: int) -> int:
    start_scan(mind.scores)
    return scan_row(rules, guide, stance, state, mind, tokens, ANYWHERE, least)
