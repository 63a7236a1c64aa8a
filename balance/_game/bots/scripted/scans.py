"""The scripted bot's searches of the board. Each returns the top score, and leaves all of them in `mind.scores`.

Most searches end in nothing worth doing, so each first rules out the kinds that could hardly score above `least`.
"""

from balance._game.bots.scripted.choices import would_overbuild
from balance._game.bots.scripted.guide import ANYWHERE, Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.picking import WORTHLESS, kind_of, offer, site_of, start_scan
from balance._game.bots.scripted.policy import GOLD, weighted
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
from balance._game.kernel.rules import NO_TOKEN, Rules
from balance._game.kernel.sites import kinds_near, may_build, placed_tokens, reach_of, within_reach
from balance._game.kernel.state import State
from balance._limits import MAX_TRADE_THRESHOLD, ROWS
from balance._native.bits import has, lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.lanes import (
    LANES,
    STRIP,
    Strip,
    StripFlags,
    bits_of,
    capped_sum,
    excess,
    flags_of,
    in_lane,
    larger,
    largest,
    load,
    load_strip,
    smaller,
    spread_strip,
    strip_flags,
    where,
)
from balance._native.squares import count, window

_MAX_DIVERSION = 100 * GOLD


@inlined
def _next_strip(members: int, part: int, has_more: bool) -> tuple[int, int]:
    """The next of the lowest member, or else the first of the next. An inner loop would often end in a wrong guess."""
    return either(has_more, members, members & (members - 1)), either(has_more, part + STRIP, 0)


@inlined
def _worth_building(rules: Rules, guide: Guide, stance: Stance, mind: Mind, square: int, least: int, part: int) -> int:
    sites, trading = stance.in_row[part // LANES, rules.row_of[square]], flags_of(guide.trading_kinds[square] >> part)
    most = where(trading, load(sites[1], 0) + stance.trade_step, load(sites[0], 0)) + load(stance.spoils, part)
    return bits_of(capped_sum(most, -min(least, -WORTHLESS)) > load(mind.prices, part)) << part


@compiled
def _scan_builds_around(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int) -> int:
    best, rates, overbuilding = spread_strip(WORTHLESS), rates_of(stance, mind), would_overbuild(rules, stance, state)
    points_to_cube = guide.points_to_cube[min(state.trade[state.player], MAX_TRADE_THRESHOLD)]
    kinds, part = mind.kinds_around[lowest(tokens)], 0
    while tokens:
        kind, later = lowest(kinds), tokens & (tokens - 1)
        site = state.permit_square[state.player, lowest(tokens)] - reach_of(rules, kind) + part
        kinds, part = _next_strip(kinds, part, part + STRIP <= reach_of(rules, kind))
        tokens = either(kinds == 0, later, tokens)
        kinds = either(kinds == 0, mind.kinds_around[lowest(later | 1 << NO_TOKEN)], kinds)
        allowed = may_build(rules, state, kind, site, overbuilding)
        points = load_strip(guide.points, rules.kind[kind].origin + site)
        step = where(points >= points_to_cube - guide.tile_points[kind], stance.trade_step, 0)
        gain = site_gain(rules, guide, state, rates, kind, site) + step
        scores = site_score(stance, kind, site, gain, mind.prices[kind])
        best = offer(mind.scores, best, allowed, scores, kind, site)
    return largest(best)


@inlined
def scan_builds(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, least: int) -> int:
    """The builds that are legal now."""
    top, tokens, promising = start_scan(mind.scores), placed_tokens(rules, state), 0
    while tokens:
        token = lowest(tokens)
        tokens &= tokens - 1
        square = state.permit_square[state.player, token]
        kinds = _worth_building(rules, guide, stance, mind, square, least, 0)
        if rules.many_kinds:
            kinds |= _worth_building(rules, guide, stance, mind, square, least, LANES)
        kinds &= state.buildable & stance.wanted & kinds_near(rules, state, square)
        mind.kinds_around[token] = kinds
        promising |= int(kinds != 0) << token
    return _scan_builds_around(rules, guide, stance, state, mind, promising) if promising else top


@inlined
def _as_plans(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, rates: Rates, kind: int, site: int
) -> tuple[StripFlags, Strip]:
    """The sites with an own permit that need more permits, value or gold, and their scores."""
    tokens, value = reserve_of(guide, state.in_hand[state.player] & ~stance.banned)
    missing, lacking, room = needs_at(rules, state, kind, site)
    permits = larger(missing, smaller(lacking, 1))
    gain = site_gain(rules, guide, state, rates, kind, site) + permits * rates.permit
    scores = site_score(stance, kind, site, gain, mind.later_prices[kind])
    fewest = 1 if has(state.buildable, kind) else 0  # a site that is ready to build on is no plan
    beyond = larger(missing - smaller(room, tokens), spread_strip(fewest) - permits)
    return has_own_permit(rules, state, kind, site) & (lacking <= value) & (beyond <= 0), scores


@inlined
def project_score(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, project: int) -> int:
    rates = rates_of(stance, mind)
    possible, scores = _as_plans(rules, guide, stance, state, mind, rates, kind_of(project), site_of(project))
    return in_lane(where(possible, scores, WORTHLESS), 0)


@compiled
def scan_projects(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind) -> int:
    """The plans around the bot's permits, of which there must be one."""
    best, rates = spread_strip(start_scan(mind.scores)), rates_of(stance, mind)
    kinds = mind.shortlist & ~(state.buildable & rules.kinds_for_permits[1])
    tokens, part = placed_tokens(rules, state), 0
    while kinds:
        kind = lowest(kinds)
        site = state.permit_square[state.player, lowest(tokens)] - reach_of(rules, kind) + part
        possible, scores = _as_plans(rules, guide, stance, state, mind, rates, kind, site)
        best = offer(mind.scores, best, possible & within_reach(rules, kind), scores, kind, site)
        tokens, part = _next_strip(tokens, part, part + STRIP <= reach_of(rules, kind))
        kinds = either(tokens == 0, kinds & (kinds - 1), kinds)
        tokens = either(tokens == 0, placed_tokens(rules, state), tokens)
    return largest(best)


@inlined
def _note_distractions(rules: Rules, stance: Stance, state: State, mind: Mind) -> None:
    commitment = min(weighted(mind.plan_score, stance.weights.commitment), _MAX_DIVERSION)
    mind.begun = either(mind.plan_permits == 0, commitment, 0)
    mind.fresh = stance.worths.spread * size(placed_tokens(rules, state))


@inlined
def _worth_a_permit(guide: Guide, stance: Stance, state: State, mind: Mind, row: int, least: int, part: int) -> int:
    near = guide.near_row[row]
    charge = either(bool(state.permits_of[state.player] & near), min(mind.begun, mind.fresh), mind.fresh)
    helping = count(state.permits & near) if row != ANYWHERE else 0  # far-off steals seldom pay
    may_trade = bool(state.empty & guide.trade_border[row])
    sites, later = stance.in_row[part // LANES, row, int(may_trade)], load(guide.later_permits, part)
    costs = load(mind.later_prices, part) + excess(later, helping) * mind.effort + where(later > 0, charge, mind.fresh)
    return bits_of(capped_sum(load(sites, 0), -min(least, -WORTHLESS)) > costs) << part


@inlined
def _kinds_for_permit(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, row: int, least: int
) -> int:
    _note_distractions(rules, stance, state, mind)
    kinds = _worth_a_permit(guide, stance, state, mind, row, least, 0)
    if rules.many_kinds:
        kinds |= _worth_a_permit(guide, stance, state, mind, row, least, LANES)
    return kinds & mind.shortlist


@inlined
def _with_a_permit(
    rules: Rules,
    guide: Guide,
    stance: Stance,
    state: State,
    mind: Mind,
    rates: Rates,
    tokens: int,
    kind: int,
    site: int,
) -> tuple[StripFlags, Strip]:
    """The sites that one of `tokens` would help, and their scores: each one's worth once the permit lies there."""
    most, value = reserve_of(guide, tokens)
    missing, lacking, room = needs_at(rules, state, kind, site)
    permits = larger(missing, smaller(lacking, 1))
    gain = site_gain(rules, guide, state, rates, kind, site) + permits * rates.permit
    gain += where(has_own_permit(rules, state, kind, site), mind.fresh - mind.begun, 0)
    scores = site_score(stance, kind, site, gain, mind.later_prices[kind] + mind.fresh - mind.effort)
    return (lacking <= value) & (permits > 0) & (permits <= smaller(room, most)), scores


@compiled
def _scan_kinds_in_row(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kinds: int, tokens: int, row: int
) -> int:
    best, rates, start = spread_strip(WORTHLESS), rates_of(stance, mind), row * rules.columns
    empty, part = window(state.empty, start) & ((1 << rules.columns) - 1), 0
    may_be_long = STRIP == LANES or guide.long_rows != 0
    while kinds:
        kind = lowest(kinds)
        span = guide.row_span[kind]
        covering = ((empty | empty >> span.middle | empty >> span.last) * span.rows) >> part
        site = start - span.above + part
        helped, scores = _with_a_permit(rules, guide, stance, state, mind, rates, tokens, kind, site)
        best = offer(mind.scores, best, strip_flags(covering) & helped, scores, kind, site)
        kinds, part = _next_strip(kinds, part, may_be_long & (covering >> STRIP != 0))
    return largest(best)


@inlined
def scan_row(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, row: int, least: int
) -> int:
    """Add the sites that a permit in this row would help."""
    kinds = _kinds_for_permit(rules, guide, stance, state, mind, row, least)
    return _scan_kinds_in_row(rules, guide, stance, state, mind, kinds, tokens, row) if kinds else WORTHLESS


@compiled
def _scan_kinds_anywhere(
    rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, kinds: int, tokens: int
) -> int:
    best, rates, site = spread_strip(start_scan(mind.scores)), rates_of(stance, mind), 0
    while kinds:
        kind = lowest(kinds)
        helped, scores = _with_a_permit(rules, guide, stance, state, mind, rates, tokens, kind, site)
        best = offer(mind.scores, best, helped, scores, kind, site)
        kinds, site = _next_strip(kinds, site, site + STRIP + rules.kind[kind].reach < ROWS * rules.columns)
    return largest(best)


@inlined
def scan_board(rules: Rules, guide: Guide, stance: Stance, state: State, mind: Mind, tokens: int, least: int) -> int:
    """The sites that a permit anywhere would help."""
    kinds = _kinds_for_permit(rules, guide, stance, state, mind, ANYWHERE, least)
    return _scan_kinds_anywhere(rules, guide, stance, state, mind, kinds, tokens) if kinds else WORTHLESS
