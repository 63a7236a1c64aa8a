"""One game of an expert against itself, with a record of all that it saw and thought, to learn from."""

import numpy as np

from balance._game.bots.expert.brain import Brain, network_of
from balance._game.bots.expert.choosing import expert_move
from balance._game.bots.expert.imagining import is_judged, make_move
from balance._game.bots.expert.judging import KEPT, chance_to_win, score_players
from balance._game.bots.expert.lookups import MEANS_ROWS, PLAN_ROWS, PROJECT_ROWS
from balance._game.bots.expert.network import RowList, note
from balance._game.bots.expert.projects import project_vector
from balance._game.bots.expert.standing import note_table
from balance._game.bots.expert.worlds import take_in
from balance._game.kernel.apply import chance_move
from balance._game.kernel.moves import NO_MOVE
from balance._game.kernel.rules import Rules
from balance._game.kernel.setup import clear_table, start_game
from balance._game.kernel.state import OVER, ROLLING, State
from balance._limits import MAX_PLAYERS
from balance._native.bits import lowest
from balance._native.compiler import compiled, inlined
from balance._native.struct import Struct, Table, copy_bytes, field
from balance._native.wide import WIDTH, above, filled, keep, whole

MAX_STEPS = 1_024  # a longer game is broken off
_MEANS_ROWS = MEANS_ROWS + PLAN_ROWS + 1
_LIST_BYTES = RowList.dtype.itemsize


class Verdict(Struct):
    """How a network came to one player's chance in one position."""

    hidden: Table = field(np.int16, WIDTH)
    rows: Table = field(np.int16, _MEANS_ROWS)
    row_count: int = field(np.int16)
    chance: int = field(np.int32)
    standing: int = field(np.int32)  # its place in the lesson's list, like the next
    feed: int = field(np.int32)


class Feed(Struct):
    """Where a pool came from."""

    columns: int = field(np.int64)  # set: those in which a project counted
    rows: Table = field(np.int16, WIDTH, PROJECT_ROWS)  # of that project


class Lesson(Struct):
    seed: int = field(np.int64)
    index: int = field(np.int64)  # of the game
    steps: int = field(np.int64)
    standing_count: int = field(np.int64)
    feed_count: int = field(np.int64)
    versions: Table = field(np.int64, MAX_PLAYERS + 1)  # last recorded: of each player's plans, then of the standings
    blank: State = field(State)  # stays all zeros
    cleared: State = field(State)
    state: State = field(State)
    verdicts: list[Verdict] = field(Verdict, MAX_STEPS * MAX_PLAYERS)  # step by step, player by player
    standings: list[RowList] = field(RowList, MAX_STEPS * MAX_PLAYERS)  # with the estate's and the table's rows
    feeds: list[Feed] = field(Feed, MAX_STEPS * MAX_PLAYERS)


_STATE_BYTES = State.dtype.itemsize


@inlined
def _record_feed(rules: Rules, brain: Brain, player: int, feed: Feed) -> None:
    view, tokens = brain.judge.views[KEPT + player], brain.world.in_hand[player] ^ rules.all_tokens
    pool = whole(view.plans.pool)
    open_columns = feed.columns = above(pool, filled(0))
    while tokens:
        prospect = view.prospects[lowest(tokens)]
        tokens &= tokens - 1
        for block in range(brain.terrain.fan.blocks):
            live = prospect.live[block]
            while live:
                lane = lowest(live)
                live &= live - 1
                columns = open_columns & ~above(pool, project_vector(network_of(brain), prospect, block, lane))
                open_columns &= ~columns
                while columns:
                    for part in range(PROJECT_ROWS):
                        feed.rows[lowest(columns), part] = prospect.rows[block, part, lane]
                    columns &= columns - 1


@compiled
def _record(rules: Rules, brain: Brain, lesson: Lesson, viewer: int) -> None:
    state, judge = lesson.state, brain.judge
    take_in(rules, brain, state, viewer)
    score_players(rules, brain.terrain, network_of(brain), judge, state)
    if lesson.versions[MAX_PLAYERS] != judge.version:
        lesson.versions[MAX_PLAYERS] = judge.version
        note_table(rules, brain.terrain, state, judge.table)
        for player in range(rules.players):
            rows = lesson.standings[lesson.standing_count]
            lesson.standing_count += 1
            copy_bytes(rows, judge.views[KEPT + player].standing.rows, _LIST_BYTES)
            for more in (judge.table, judge.views[KEPT + player].estate.rows):
                for index in range(more.count):
                    note(rows, more.rows[index])
    for player in range(rules.players):
        verdict = lesson.verdicts[lesson.steps * rules.players + player]
        keep(verdict.hidden, whole(judge.hidden[player]))
        for index in range(_MEANS_ROWS):
            verdict.rows[index] = judge.means.rows[index, player]
        verdict.row_count, verdict.chance = _MEANS_ROWS - 1 + state.last_round, chance_to_win(rules, judge, player)
        verdict.standing = lesson.standing_count - rules.players + player
        if lesson.versions[player] == judge.views[KEPT + player].version:
            verdict.feed = lesson.verdicts[(lesson.steps - 1) * rules.players + player].feed
        else:
            lesson.versions[player], verdict.feed = judge.views[KEPT + player].version, lesson.feed_count
            _record_feed(rules, brain, player, lesson.feeds[lesson.feed_count])
            lesson.feed_count += 1
    lesson.steps += 1


@compiled
def play_lesson(rules: Rules, brain: Brain, lesson: Lesson) -> None:
    state, viewer = lesson.state, 0
    copy_bytes(lesson.cleared, lesson.blank, _STATE_BYTES)
    for blank in (state, brain.world, brain.trials[0]):  # the last game may have had more players
        copy_bytes(blank, lesson.blank, _STATE_BYTES)
    clear_table(rules, lesson.cleared)
    start_game(rules, lesson.cleared, state, brain.counts, lesson.seed, lesson.index)
    lesson.steps = lesson.standing_count = lesson.feed_count = 0
    brain.luck, brain.is_primed = state.streams[0], False
    while state.phase != OVER and lesson.steps < MAX_STEPS:
        if is_judged(rules, state):
            viewer = viewer if state.phase == ROLLING else state.player  # whoever chose to come here
            _record(rules, brain, lesson, viewer)
        move = chance_move(rules, state)
        make_move(rules, brain, state, expert_move(rules, brain, state) if move == NO_MOVE else move)
