"""The end of a turn (H7) and of the game (E1, E2, H8)."""

from balance._game.kernel.board import next_player
from balance._game.kernel.cards import influence_held, pay_gold, spend_influence
from balance._game.kernel.counts import FOR_HAND_LIMIT, Counts
from balance._game.kernel.powers import name_first_and_last, pause
from balance._game.kernel.prices import hand_gold_limit, hand_influence_limit
from balance._game.kernel.rules import Rules
from balance._game.kernel.state import OVER, ROLLING, TRIMMING, State
from balance._limits import CHURCH_TILES
from balance._native.compiler import compiled, inlined, seldom


@inlined
def rival_cubes(state: State, player: int) -> int:
    """The most that any other player has."""
    return max(state.cubes[player ^ 1], state.cubes[player ^ 2], state.cubes[player ^ 3])


@inlined
def standing_of(cubes: int, gold: int, seat: int) -> int:
    """H8: the highest wins. Most cubes; then most gold; then the later seat."""
    return (cubes << 32) + (gold << 8) + seat


@inlined
def ranks_above(state: State, one: int, other: int) -> bool:
    return standing_of(state.cubes[one], state.gold[one], one) > standing_of(
        state.cubes[other], state.gold[other], other
    )


@seldom
def _end_by_standings(rules: Rules, state: State, counts: Counts) -> None:
    best, level = 0, 0
    for player in range(1, rules.players):
        if ranks_above(state, player, best):
            best = player
    for player in range(rules.players):
        level += state.cubes[player] == state.cubes[best]
    counts.events.tie_broken += level > 1
    state.winner, state.phase = best, OVER


@inlined
def church_has_ended(rules: Rules, state: State) -> bool:
    return bool(rules.church_ends) and state.church_laid == CHURCH_TILES


@inlined
def has_won_at_once(rules: Rules, state: State) -> bool:
    """E1, once the active player's build is settled."""
    return not rules.plays_round_out and state.cubes[state.player] >= rules.target_cubes


@seldom
def reach_the_end(rules: Rules, state: State, counts: Counts) -> None:
    """The active player's build has reached the target, or finished a church that ends the game."""
    has_target = state.cubes[state.player] >= rules.target_cubes
    counts.events.church_ending += not (has_target or state.last_round)
    if rules.plays_round_out:  # H8
        state.last_round = True
    elif has_target:  # E1
        state.winner, state.phase = state.player, OVER
    else:
        _end_by_standings(rules, state, counts)


@inlined
def _pass_the_dice(rules: Rules, state: State, counts: Counts) -> None:
    if state.last_round and state.player == rules.players - 1:  # H8
        counts.events.round_played_out += 1
        _end_by_standings(rules, state, counts)
        return
    if state.turn >= rules.max_turns:  # E2
        state.phase = OVER
        return
    if (rules.first_powers | rules.last_powers) and state.builds:  # only a build moves cubes
        name_first_and_last(rules, state)
    state.turn += 1
    state.player = state.actor = next_player(rules, state.player)
    state.builds = state.notes.offered = state.notes.picked = 0
    state.phase = ROLLING


@compiled
def _go_on_trimming(rules: Rules, state: State, counts: Counts) -> None:
    if state.owed[state.player]:
        state.phase = TRIMMING
    else:
        _pass_the_dice(rules, state, counts)


@inlined
def _over_the_limits(rules: Rules, state: State) -> tuple[int, int]:
    """The active player's gold and influence."""
    player = state.player
    gold = state.gold[player] - hand_gold_limit(rules, state, player)
    influence = influence_held(state, player) - hand_influence_limit(rules, state, player)
    return max(gold, 0), max(influence, 0)


@seldom
def trim_hand(rules: Rules, state: State, counts: Counts) -> None:
    """H7. Gold goes back at once, and influence card by card, since the player chooses the colours."""
    gold, influence = _over_the_limits(rules, state)
    counts.events.over_limit += 1
    pay_gold(state, counts, state.player, gold, FOR_HAND_LIMIT)
    state.owed[state.player] = influence
    _go_on_trimming(rules, state, counts)


@seldom
def return_card(rules: Rules, state: State, counts: Counts, colour: int) -> None:
    state.owed[state.player] -= 1
    spend_influence(state, counts, state.player, colour, 1, FOR_HAND_LIMIT)
    _go_on_trimming(rules, state, counts)


@inlined
def end_turn(rules: Rules, state: State, counts: Counts) -> None:
    """After step 4."""
    if not rules.limits_hands or _over_the_limits(rules, state) == (0, 0):
        _pass_the_dice(rules, state, counts)
    elif state.stepwise:
        pause(state)
    else:
        trim_hand(rules, state, counts)
