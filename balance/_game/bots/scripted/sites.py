"""What sites are worth to the scripted bot, a strip of them at a time."""

from typing import NamedTuple

from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.picking import project_of
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.rules import MAP_GAP, Rules
from balance._game.kernel.sites import COUNT_BITS, COUNT_MASK, bids_at
from balance._game.kernel.state import State
from balance._native.compiler import inlined
from balance._native.lanes import (
    Strip,
    StripFlags,
    capped_sum,
    excess,
    load_strip,
    smaller,
    spread_strip,
    where,
)

_MAX_COUNTED = 64


class Rates(NamedTuple):
    """Worths, spread over the lanes once for a whole scan."""

    stake: Strip
    own_stake: Strip
    church_risk: Strip
    rival_bid: Strip
    overbuild: Strip
    permit: Strip


@inlined
def rates_of(stance: Stance, mind: Mind) -> Rates:
    stake, own_stake = spread_strip(stance.raid), spread_strip(stance.own_stake)
    risk, bid = spread_strip(stance.church_risk), spread_strip(stance.rival_bid)
    return Rates(stake, own_stake, risk, bid, spread_strip(mind.overbuild), spread_strip(-mind.effort))


@inlined
def site_gain(rules: Rules, guide: Guide, state: State, rates: Rates, kind: int, site: int) -> Strip:
    """What the building would gain and lose by what it covers, and by the church."""
    sites, at = state.sites, rules.kind[kind].origin + site
    own, (_, rivals, _) = load_strip(sites.stakes[state.player], at), bids_at(sites, state.player, at)
    gain = load_strip(sites.all_stakes, at) * rates.stake + own * rates.own_stake
    gain += load_strip(guide.church_risk[state.church_first], at) * rates.church_risk
    gain += smaller(rivals >> COUNT_BITS, _MAX_COUNTED) * rates.rival_bid
    return where((load_strip(sites.obstacles, at) & COUNT_MASK) > 0, gain - rates.overbuild, gain)


@inlined
def site_score(stance: Stance, kind: int, site: int, gain: Strip, price: int) -> Strip:
    return capped_sum(capped_sum(load_strip(stance.sites, MAP_GAP + project_of(kind, site)), -price), gain)


@inlined
def needs_at(rules: Rules, state: State, kind: int, site: int) -> tuple[Strip, Strip, Strip]:
    """The permits missing (B2), the bid lacking (B3), and the empty squares: below 0 on a forbidden site."""
    tile, at = rules.kind[kind], rules.kind[kind].origin + site
    own, rivals, lacking = bids_at(state.sites, state.player, at)
    placed = (own + rivals) & COUNT_MASK
    room = spread_strip(tile.area) - placed - (load_strip(state.sites.obstacles, at) >> COUNT_BITS)
    return excess(spread_strip(tile.permits), placed), lacking, room


@inlined
def reserve_of(guide: Guide, tokens: int) -> tuple[Strip, Strip]:
    """How many they are, and the most that one adds to a bid."""
    return spread_strip(guide.tokens_in[tokens]), spread_strip(guide.best_bid[tokens])


@inlined
def has_own_permit(rules: Rules, state: State, kind: int, site: int) -> StripFlags:
    return load_strip(state.sites.bids[state.player], rules.kind[kind].origin + site) > 0


@inlined
def standing_at(rules: Rules, state: State, kind: int, site: int) -> tuple[int, int, int]:
    """The active player's bid on one site, the value that it lacks (B3), and the permits still needed."""
    bids, player, at = state.sites.bids, state.player, rules.kind[kind].origin + site
    own, one, two, three = bids[player, at], bids[player + 1, at], bids[player + 2, at], bids[player + 3, at]
    bid, winning = own >> COUNT_BITS, (max(one, two, three) + COUNT_MASK) >> COUNT_BITS
    placed = (own + one + two + three) & COUNT_MASK
    lacking, missing = max(winning - bid, 0), rules.kind[kind].permits - placed
    return bid, lacking, max(missing, min(lacking, 1))
