"""Keeping the best of many scored sites. Ties go by lot, so that no colour or side of the board is favoured."""

from typing import NamedTuple

import numpy as np

from balance._game.kernel.chance import quickly_below
from balance._game.kernel.state import BOT_STREAM, State
from balance._limits import MAX_KINDS, MAX_TOKENS
from balance._native.bits import nth, size
from balance._native.compiler import compiled, inlined
from balance._native.lanes import (
    STRIP,
    WIDEST_STRIP,
    Strip,
    StripFlags,
    bits_of,
    larger,
    load_strip,
    spread_strip,
    store,
    where,
)
from balance._native.squares import Squares, count, nth_square
from balance._native.struct import Struct, Table, field

WORTHLESS = -30_000  # the score of what cannot be done
_NEVER = -(2**15)
SITE_BITS = 7
_LANE_BITS = STRIP.bit_length() - 1
_BLOCK = 4  # vectors whose lanes fit one set. Most scans have no more, which spares a loop of uncertain length
_MAX_VECTORS = 2 * MAX_KINDS * MAX_TOKENS + _BLOCK


class Pick(NamedTuple):
    score: int
    project: int  # a kind and a site in one number


class Scores(Struct):
    """The vectors of the latest scan. Most end with a look at the top score, so ties are settled only on demand."""

    vectors: int = field(np.int64)
    projects: Table = field(np.int16, _MAX_VECTORS)  # in lane 0
    tied: Table = field(Squares, _MAX_VECTORS // _BLOCK)  # by block: the set of lanes with the top score
    tied_before: Table = field(np.int16, _MAX_VECTORS // _BLOCK)
    lanes: Table = field(np.int16, _MAX_VECTORS * WIDEST_STRIP)  # strip after strip


@inlined
def lot(state: State, limit: int) -> int:
    return quickly_below(state, BOT_STREAM + state.actor, limit)


@inlined
def by_lot(state: State, members: int) -> int:
    return nth(members, lot(state, size(members)))


@inlined
def any_of(state: State, squares: Squares) -> int:
    return nth_square(squares, lot(state, count(squares)))


@inlined
def project_of(kind: int, site: int) -> int:
    return (kind << SITE_BITS) + site


@inlined
def kind_of(project: int) -> int:
    return project >> SITE_BITS


@inlined
def site_of(project: int) -> int:
    return project & ((1 << SITE_BITS) - 1)


@inlined
def start_scan(scores: Scores) -> int:
    """Returns the top score so far."""
    scores.vectors = 0
    return WORTHLESS


@inlined
def offer(scores: Scores, best: Strip, allowed: StripFlags, lanes: Strip, kind: int, site: int) -> Strip:
    """`lanes` holds the scores of the strip of sites from `site` on. Returns the best so far, lane by lane."""
    lanes = where(allowed, lanes, _NEVER)
    store(scores.lanes, scores.vectors * STRIP, lanes)
    scores.projects[scores.vectors] = project_of(kind, site)
    scores.vectors += 1
    return larger(best, lanes)


@inlined
def _tied(scores: Scores, block: int, top: int) -> Squares:
    tied = Squares(0)
    for part in range(_BLOCK):
        tied |= Squares(bits_of(load_strip(scores.lanes, (_BLOCK * block + part) * STRIP) > top - 1)) << (STRIP * part)
    return tied


@inlined
def _project_in(scores: Scores, block: int, lane: int) -> int:
    return scores.projects[_BLOCK * block + (lane >> _LANE_BITS)] + (lane & (STRIP - 1))


@compiled
def _top_of_many(state: State, scores: Scores, top: int) -> int:
    ties, blocks = 0, 0
    while _BLOCK * blocks < scores.vectors:
        tied = _tied(scores, blocks, top)
        scores.tied[blocks], scores.tied_before[blocks] = tied, ties
        ties += count(tied)
        blocks += 1
    rank, chosen = lot(state, ties), blocks - 1
    while scores.tied_before[chosen] > rank:
        chosen -= 1
    return _project_in(scores, chosen, nth_square(scores.tied[chosen], rank - scores.tied_before[chosen]))


@inlined
def top_project(state: State, scores: Scores, top: int) -> int:
    """One of the projects with the top score, which must be above WORTHLESS."""
    for spare in range(_BLOCK - 1):
        store(scores.lanes, (scores.vectors + spare) * STRIP, spread_strip(_NEVER))
    if scores.vectors > _BLOCK:
        return _top_of_many(state, scores, top)
    return _project_in(scores, 0, any_of(state, _tied(scores, 0, top)))


@inlined
def pick_above(state: State, scores: Scores, top: int, least: int) -> Pick:
    """The project is drawn only if the score is above `least`."""
    return Pick(top, top_project(state, scores, top) if top > least else 0)
