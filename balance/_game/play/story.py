"""What is counted about a game as a whole: who led when, and what each player held, which only the end can sort."""

import numpy as np

from balance._game.kernel import counts as names
from balance._game.kernel.board import count_standing, trade_cubes
from balance._game.kernel.cards import influence_held, influence_in_bank
from balance._game.kernel.counts import OTHERS, WINNER, Counts
from balance._game.kernel.ending import rival_cubes
from balance._game.kernel.labels import KIND_ITEM, ROUND_FIGURES, TRACKED_ROUNDS
from balance._game.kernel.rules import NOBODY, PAYS_GOLD, PAYS_INFLUENCE, Rules
from balance._game.kernel.state import Notes, State
from balance._limits import MAX_PLAYERS, MAX_TOKENS, MAX_TURNS, MIN_PLAYERS, ROWS
from balance._native.bits import lowest, size
from balance._native.compiler import compiled, inlined
from balance._native.either import either
from balance._native.fours import all_four, lanes_of_four
from balance._native.lanes import LANES, bits_of, larger, largest, load, spread, store
from balance._native.squares import first, without_first
from balance._native.struct import Struct, Table, field

_FIGURES = len(ROUND_FIGURES)


class Story(Struct):
    rounds: int = field(np.int64)  # completed
    leader: int = field(np.int64)  # alone in front now, or NOBODY
    last_leader: int = field(np.int64)  # the latest to have been alone in front
    lead_changes: int = field(np.int64)
    deficit: Table = field(np.int16, LANES)  # the most cubes that each player has been behind
    shortages: int = field(np.int64)  # the count when the game began
    figures: Table = field(np.int16, TRACKED_ROUNDS, _FIGURES, MAX_PLAYERS)
    leaders: Table = field(np.int8, MAX_TURNS // MIN_PLAYERS)  # by round


@inlined
def _shortages(counts: Counts) -> int:
    return counts.events.gold_shortage + counts.events.influence_shortage


@inlined
def begin_story(story: Story, counts: Counts) -> None:
    story.rounds = story.lead_changes = 0
    story.leader = story.last_leader = NOBODY
    story.shortages = _shortages(counts)
    store(story.deficit, 0, spread(0))


@inlined
def note_standings(story: Story, state: State) -> None:
    """After each turn. A lead changes when someone is alone in front who was not the last to be so."""
    cubes = lanes_of_four(all_four(state.cubes))
    store(story.deficit, 0, larger(load(story.deficit, 0), spread(largest(cubes)) - cubes))
    leaders = bits_of(cubes >= largest(cubes))
    story.leader = either(size(leaders) == 1, lowest(leaders), NOBODY)
    leader = either(size(leaders) == 1, story.leader, story.last_leader)
    story.lead_changes += (story.last_leader != NOBODY) & (leader != story.last_leader)
    story.last_leader = leader


@inlined
def note_round(story: Story, state: State, counts: Counts, is_over: bool) -> None:
    """After each turn that the game outlasts. A brief game needs no branch here, which would often be guessed wrong."""
    now = story.rounds
    story.rounds += is_over
    story.leaders[now] = story.leader
    if state.notes.is_brief or not is_over or now >= TRACKED_ROUNDS:
        return
    figures, produced = story.figures[now], state.notes.produced
    for player in range(MAX_PLAYERS):
        figures[names.HELD_GOLD, player] = state.gold[player]
        figures[names.HELD_INFLUENCE, player] = influence_held(state, player)
        figures[names.HELD_CUBES, player] = state.cubes[player]
        figures[names.GOLD_INCOME, player] = produced[PAYS_GOLD, player]
        figures[names.INFLUENCE_INCOME, player] = produced[PAYS_INFLUENCE, player]
        produced[PAYS_GOLD, player] = produced[PAYS_INFLUENCE, player] = 0
    counts.bank_games[now] += 1
    counts.bank_gold[now] += state.bank
    counts.bank_influence[now] += influence_in_bank(state)


@inlined
def _count_leftovers(rules: Rules, state: State, counts: Counts) -> None:
    for player in range(rules.players):
        counts.gold_final += state.gold[player]
        counts.influence_final += influence_held(state, player)
    sites = state.corners
    while sites:
        count_standing(rules, state, counts, state.kind_at[first(sites)], first(sites), -1)
        sites = without_first(sites)
    permits = state.permits
    while permits:
        token = state.token_at[first(permits)]
        permits = without_first(permits)
        counts.token_wait[token] += state.turn
        counts.token_fates[token, names.STRANDED] += 1


@inlined
def _count_notes(rules: Rules, notes: Notes, counts: Counts) -> None:
    for token in range(MAX_TOKENS):
        counts.token_offered[token] += notes.offers[token]
    for kind in range(rules.kinds):
        counts.kind_offered[kind] += notes.offers[KIND_ITEM + kind]
    for square in range(0 if notes.is_brief else ROWS * rules.columns):
        counts.square_built[square] += notes.built[square]
        counts.square_removed[square] += notes.removed[square]


@inlined
def _count_result(rules: Rules, state: State, counts: Counts) -> None:
    winner = state.winner
    counts.finished += 1
    counts.finished_turns += state.turn
    counts.seat_wins[winner] += 1
    counts.role_wins[state.role[winner]] += 1
    counts.colour_wins[state.colour[winner]] += 1
    for player in range(rules.players):
        counts.colour_places[state.colour[player]] += 1
        cubes, trade = counts.cubes[WINNER if player == winner else OTHERS], trade_cubes(rules, state.trade[player])
        cubes[names.FROM_TRADE] += trade
        cubes[names.FROM_WALLS] += state.towers[player]
        cubes[names.FROM_CHURCH] += state.church_tiles[player]
        elsewhere = trade + state.towers[player] + state.church_tiles[player] + rules.start_cubes[player]
        cubes[names.FROM_BUILDINGS] += state.cubes[player] - elsewhere


@inlined
def _count_story(story: Story, state: State, counts: Counts) -> None:
    winner = state.winner
    counts.lead_changes += story.lead_changes
    counts.margin += state.cubes[winner] - rival_cubes(state, winner)
    counts.comeback += story.deficit[winner]
    halfway = (story.rounds + 1) // 2  # the winning round counts as one
    if halfway:
        counts.halfway_led += story.leaders[halfway - 1] != NOBODY
        counts.halfway_won += story.leaders[halfway - 1] == winner
    for now in range(0 if state.notes.is_brief else min(story.rounds, TRACKED_ROUNDS)):
        counts.round_games[now] += 1
        counts.round_led[now] += story.leaders[now] != NOBODY
        counts.round_won[now] += story.leaders[now] == winner
        for figure in range(_FIGURES):
            held = story.figures[now, figure]
            counts.rounds[now, WINNER, figure] += held[winner]
            counts.rounds[now, OTHERS, figure] += held[0] + held[1] + held[2] + held[3] - held[winner]


@compiled
def end_story(rules: Rules, story: Story, state: State, counts: Counts) -> None:
    counts.games += 1
    counts.turns += state.turn
    counts.dry_games += _shortages(counts) > story.shortages
    _count_leftovers(rules, state, counts)
    _count_notes(rules, state.notes, counts)
    if state.winner != NOBODY:
        _count_result(rules, state, counts)
        _count_story(story, state, counts)
