"""What sites are worth to the scripted bot, 16 at a time."""

from typing import NamedTuple

from balance._game.bots.scripted.guide import Guide
from balance._game.bots.scripted.mind import Mind
from balance._game.bots.scripted.stance import Stance
from balance._game.kernel.rules import MAP_GAP, Rules
from balance._game.kernel.sites import COUNT_BITS, COUNT_MASK, bids_at
from balance._game.kernel.state import State
from balance._native.compiler import inlined
from balance._native.lanes import Flags, Lanes, capped_sum, excess, load, smaller, spread, where

_MAX_COUNTED = 64


class Rates(NamedTuple):
    """Spread over the lanes once for a whole scan."""

    church_fear: Lanes
    raid: Lanes
    pride: Lanes  # with `raid`, which the bot's own stakes do not earn
    overbuild: Lanes
    fee: Lanes
    effort: Lanes


@inlined
def rates_of(stance: Stance, mind: Mind) -> Rates:
    fear, raid, pride = spread(stance.church_fear), spread(stance.raid), spread(stance.pride + stance.raid)
    return Rates(fear, raid, pride, spread(mind.overbuild), spread(stance.fee), spread(mind.effort))


@inlined
def site_gain(rules: Rules, guide: Guide, state: State, rates: Rates, kind: int, site: int) -> Lanes:
    """What the building would gain and lose by what it covers, and by the church."""
    sites, at = state.sites, rules.kind[kind].origin + site
    own, (_, rivals, _) = load(sites.stakes[state.player], at), bids_at(sites, state.player, at)
    gain = load(sites.all_stakes, at) * rates.raid - own * rates.pride
    gain -= load(guide.church_risk[state.church_first], at) * rates.church_fear
    gain -= where((load(sites.obstacles, at) & COUNT_MASK) > 0, rates.overbuild, 0)
    return gain - smaller(rivals >> COUNT_BITS, _MAX_COUNTED) * rates.fee


@inlined
def site_score(stance: Stance, kind: int, site: int, gain: Lanes, price: int) -> Lanes:
    return capped_sum(capped_sum(load(stance.sites[kind], MAP_GAP + site), -price), gain)


@inlined
def needs_at(rules: Rules, state: State, kind: int, site: int) -> tuple[Lanes, Lanes, Lanes]:
    """The permits missing (B2), the value lacking (B3), and the empty squares: below 0 on a forbidden site."""
    tile, at = rules.kind[kind], rules.kind[kind].origin + site
    own, rivals, lacking = bids_at(state.sites, state.player, at)
    placed = (own + rivals) & COUNT_MASK
    room = spread(tile.area) - placed - (load(state.sites.obstacles, at) >> COUNT_BITS)
    return excess(spread(tile.permits), placed), lacking, room


@inlined
def reserve_of(guide: Guide, tokens: int) -> tuple[Lanes, Lanes]:
    """How many they are, and the highest value."""
    return spread(guide.tokens_in[tokens]), spread(guide.best_value[tokens])


@inlined
def has_own_permit(rules: Rules, state: State, kind: int, site: int) -> Flags:
    return load(state.sites.bids[state.player], rules.kind[kind].origin + site) > 0


@inlined
def standing_at(rules: Rules, state: State, kind: int, site: int) -> tuple[int, int, int]:
    """The active player's bid on one site, the value that it lacks (B3), and the permits still needed."""
    bids, player, at = state.sites.bids, state.player, rules.kind[kind].origin + site
    own, one, two, three = bids[player, at], bids[player ^ 1, at], bids[player ^ 2, at], bids[player ^ 3, at]
    bid, winning = own >> COUNT_BITS, (max(one, two, three) + COUNT_MASK) >> COUNT_BITS
    placed = (own + one + two + three) & COUNT_MASK
    lacking, missing = max(winning - bid, 0), rules.kind[kind].permits - placed
    return bid, lacking, max(missing, min(lacking, 1))
