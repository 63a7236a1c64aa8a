"""Turning lessons into better weights: TD(lambda) with cross-entropy, and Adam.

This is the only floating-point code. It adds, multiplies, divides and takes roots in a fixed order, all of which
IEEE 754 defines to the bit, so that the same lessons give the same network everywhere.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

from balance._game.bots.expert.lessons import Lesson
from balance._game.bots.expert.lookups import AXES, FIRST_RULE_ROW, PROJECT_ROWS, ROOM, ROW_COUNT
from balance._game.bots.expert.network import CERTAIN, MOST_HIDDEN, MOST_OUTPUT, ONE, Network, RowList
from balance._native.struct import Table
from balance._native.wide import WIDTH

_Function = TypeVar("_Function", bound=Callable[..., Any])
_REAL = np.float32
_MOST_WEIGHT = 4 * ONE
_OUTPUT = ROW_COUNT  # the part that holds the output weights
_SHARED = 0.5  # how much a row has of each part that it shares
_EPSILON = 0.1  # Adam's: it keeps a row that is seldom met from taking full steps on little evidence
# A column that is never positive learns nothing, and one that always is adds nothing new. Two things keep them in use.
_RULES_PACE = 0.1  # every position has some 45 rows of rules, whose full steps would throw a whole column about
_NUDGE = 8.5  # times the rate, for a column that is nearly one or the other
_BIAS = slice(ROOM.first, ROOM.first + ROOM.a * ROOM.b)  # every position has one of these rows


def _in_floats(function: _Function) -> _Function:
    return numba.njit(nogil=True, error_model="numpy", boundscheck=False)(function)


def _shared_parts() -> tuple[Table, Table, int]:
    """For each row, the parts that it shares with others of its table, how much of each it has, and how many exist.

    Rows that agree on an axis share a part, and an ordered axis has a slope. So a row that was never met is not blank.
    """
    parts, amounts, known = np.zeros((ROW_COUNT, 9), np.int32), np.zeros((ROW_COUNT, 9), _REAL), ROW_COUNT + 1
    parts[:, 0], amounts[:, 0] = np.arange(ROW_COUNT), 1
    for lookup, axes in AXES.items():
        values = np.indices([axis.length for axis in axes.values()]).reshape(len(axes), -1)
        rows, column = lookup.first + np.arange(values.shape[1]), 1
        for axis, along in zip(axes.values(), values, strict=True):
            parts[rows, column], amounts[rows, column] = known + along, _SHARED
            known, column = known + axis.length, column + 1
            if axis.is_ordered and axis.length > 2:
                centred = 2 * along - (axis.length - 1)
                parts[rows, column], amounts[rows, column] = known, centred / (axis.length - 1)
                known, column = known + 1, column + 1
    return parts, amounts, known


@_in_floats
def _add(slope: Table, more: Table) -> None:
    for column in range(WIDTH):
        slope[column] += more[column]


@_in_floats
def _blame(
    verdicts: Table,
    standings: Table,
    feeds: Table,
    rule_rows: Table,
    target: Table,
    keep: float,
    output: Table,
    slopes: Table,
    met: Table,
    awake: Table,
) -> None:
    """Add a game's gradient to `slopes`, from its end backwards. `awake` counts how often each column was positive."""
    own, whole_game = np.zeros(WIDTH, _REAL), np.zeros(WIDTH, _REAL)
    by_standing, by_feed = np.zeros((len(standings), WIDTH), _REAL), np.zeros((len(feeds), WIDTH), _REAL)
    to_output = slopes[_OUTPUT]
    for step in range(len(verdicts) - 1, -1, -1):
        for player in range(len(target)):
            verdict = verdicts[step, player]
            chance, hidden = verdict.chance / CERTAIN, verdict.hidden
            error = _REAL(chance - target[player])
            target[player] = keep * target[player] + (1 - keep) * chance
            for column in range(WIDTH):
                to_output[column] += (
                    error * _REAL(1 / ONE) * min(max(_REAL(hidden[column]), _REAL(0)), _REAL(MOST_HIDDEN))
                )
            for column in range(WIDTH):
                own[column] = error * output[column] * _REAL((hidden[column] > 0) & (hidden[column] < MOST_HIDDEN))
            for column in range(WIDTH):
                awake[column] += hidden[column] > 0
            _add(by_standing[verdict.standing], own)
            _add(by_feed[verdict.feed], own)
            for index in range(verdict.row_count):
                met[verdict.rows[index]] = True
                _add(slopes[verdict.rows[index]], own)
    for at in range(len(standings)):
        _add(whole_game, by_standing[at])
        for index in range(standings[at]["count"]):
            met[standings[at].rows[index]] = True
            _add(slopes[standings[at].rows[index]], by_standing[at])
    for at in range(len(feeds)):
        columns, rows = feeds[at].columns, feeds[at].rows
        for column in range(WIDTH if columns else 0):
            if (columns >> column) & 1:
                for part in range(PROJECT_ROWS):
                    met[rows[column, part]] = True
                    slopes[rows[column, part], column] += by_feed[at, column]
    for row in rule_rows:
        met[row] = True
        _add(slopes[row], whole_game)


@_in_floats
def _descend(
    parts: Table, amounts: Table, met: Table, slopes: Table, means: Table, squares: Table, weights: Table, rates: Table
) -> None:
    """One step of Adam, for the parts of the rows that were met."""
    for row in range(ROW_COUNT):
        for index in range(1, parts.shape[1] if met[row] else 0):
            part, amount = parts[row, index], amounts[row, index]
            if amount:
                met[part], slope, own = True, slopes[part], slopes[row]
                for column in range(WIDTH):
                    slope[column] += amount * own[column]
    met[_OUTPUT] = True
    for part in range(len(weights)):
        if met[part]:
            met[part], slope, mean, square, weight = False, slopes[part], means[part], squares[part], weights[part]
            rate = rates[part]
            for column in range(WIDTH):
                # The tiny terms keep them clear of subnormal numbers, which some processors round away.
                mean[column] = _REAL(0.8) * mean[column] + _REAL(0.2) * slope[column] + _REAL(1e-20)
                square[column] = (
                    _REAL(0.995) * square[column] + _REAL(0.005) * slope[column] * slope[column] + _REAL(1e-20)
                )
                weight[column] -= rate * mean[column] / (np.sqrt(square[column]) + _REAL(_EPSILON))
                slope[column] = 0


@_in_floats
def _round(parts: Table, amounts: Table, weights: Table, wanted: Table, rows: Table) -> None:
    total = np.zeros(WIDTH, _REAL)
    for row in wanted:
        total[:] = 0
        for index in range(parts.shape[1]):
            amount, weight = amounts[row, index] * _REAL(ONE), weights[parts[row, index]]
            for column in range(WIDTH if amount else 0):
                total[column] += amount * weight[column]
        rounded = rows[row]
        for column in range(WIDTH):
            rounded[column] = np.int32(
                np.floor(min(max(total[column], _REAL(-_MOST_WEIGHT)), _REAL(_MOST_WEIGHT)) + _REAL(0.5))
            )


class Learner:
    """Teaches a network in place."""

    def __init__(self, network: Network, wanted: Table) -> None:
        self._network, self._wanted = network, wanted
        self._parts, self._amounts, known = _shared_parts()
        self._weights, self._slopes, self._means, self._squares = np.zeros((4, known, WIDTH), _REAL)
        self._weights[:ROW_COUNT], self._weights[_OUTPUT] = network.rows / ONE, network.output / ONE
        self._met, self._awake, self._verdicts = np.zeros(known, np.bool_), np.zeros(WIDTH, np.int32), 0
        self._paces = np.ones(known, _REAL)
        self._paces[self._parts[FIRST_RULE_ROW:][self._amounts[FIRST_RULE_ROW:] != 0]] = _RULES_PACE

    def study(self, lesson: Lesson, rule_facts: RowList, result: Table, keep: float) -> None:
        record = lesson.record
        _blame(
            record["verdicts"][: lesson.steps * len(result)].reshape(-1, len(result)),
            record["standings"][: lesson.standing_count],
            record["feeds"][: lesson.feed_count],
            rule_facts.rows[: rule_facts.count],
            result,
            keep,
            self._weights[_OUTPUT],
            self._slopes,
            self._met,
            self._awake,
        )
        self._verdicts += lesson.steps * len(result)

    def improve(self, rate: float, rare: float) -> None:
        """Each column is to be positive in more than the share `rare` of positions, and likewise not to be."""
        rates = self._paces * _REAL(rate)
        _descend(self._parts, self._amounts, self._met, self._slopes, self._means, self._squares, self._weights, rates)
        shares = self._awake[1:] / max(self._verdicts, 1)  # column 0 holds the plain sums, such as cubes
        self._weights[_BIAS, 1:] += _REAL(_NUDGE * rate) * ((shares < rare).astype(_REAL) - (shares > 1 - rare))
        self._awake[:], self._verdicts = 0, 0
        _round(self._parts, self._amounts, self._weights, self._wanted, self._network.rows)
        self._network.output[:] = np.rint(np.clip(self._weights[_OUTPUT] * ONE, -MOST_OUTPUT, MOST_OUTPUT))
