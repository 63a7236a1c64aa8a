"""The expert as a guest of the game loop."""

import numpy as np

from balance._game.bots.expert.brain import Brain, network_of
from balance._game.bots.expert.choosing import expert_move
from balance._game.bots.expert.imagining import hide_secrets, play_through
from balance._game.bots.expert.judging import chance_to_win, score_players
from balance._game.bots.expert.lessons import Lesson, play_lesson
from balance._game.bots.expert.network import CERTAIN, unpacked
from balance._game.bots.expert.slots import slots_for
from balance._game.bots.expert.terrain import survey
from balance._game.bots.expert.worlds import take_in
from balance._game.bots.scripted.policy import priorities_applying
from balance._game.bots.scripts.bot import Bot
from balance._game.kernel.moves import NO_MOVE
from balance._game.kernel.rules import NOBODY, Rules
from balance._game.kernel.setup import copy_state
from balance._game.kernel.state import OVER, State
from balance._game.play.guests import Signal
from balance._game.play.loop import Game
from balance._game.play.match import Match
from balance._limits import MAX_PLAYERS
from balance._native.bits import lowest
from balance._native.compiler import compiled, entry_point, inlined
from balance._native.struct import Struct, Table, field

_SEATINGS = 24  # any number of seating orders divides it, so a shift that often lets each network meet each order
_MOVE, _ODDS, _LESSON = range(3)


class Memory(Struct):
    task: int = field(np.int64)
    chances: Table = field(np.int64, MAX_PLAYERS)
    brain: Brain = field(Brain)
    lesson: Lesson = field(Lesson)


@inlined
def _bans(match: Match, game: Game) -> int:
    role = game.policy[game.state.actor]
    policy = match.policy[role]
    applying = (
        priorities_applying(match.rules, policy, game.state, game.outlook[role].facts) if policy.priorities else 0
    )
    banned = policy.base.banned
    while applying:
        banned |= policy.priority[lowest(applying)].changes.banned
        applying &= applying - 1
    return banned


@compiled
def _weigh(rules: Rules, memory: Memory, state: State) -> None:
    """Add each player's chance, by the network that is playing."""
    brain, viewer = memory.brain, state.actor
    position = brain.trials[1]
    copy_state(rules, position, state)
    hide_secrets(rules, position)
    play_through(rules, brain, position, NO_MOVE)
    if position.phase == OVER and position.winner != NOBODY:
        memory.chances[position.winner] += CERTAIN
        return
    take_in(rules, brain, position, viewer)
    score_players(rules, brain.terrain, network_of(brain), brain.judge, position)
    for player in range(rules.players):
        memory.chances[player] += chance_to_win(rules, brain.judge, player)


@entry_point("the expert", counting=False)
def decide(match: Match, game: Game, memory: Memory, signal: Signal) -> int:
    """One entry point does all three tasks, since each would otherwise compile most of the expert again."""
    brain = memory.brain
    if memory.task == _LESSON:
        play_lesson(match.rules, brain, memory.lesson)
        return NO_MOVE
    if memory.task == _ODDS:
        for playing in range(brain.in_turn):
            brain.playing, brain.is_primed = playing, False
            _weigh(match.rules, memory, game.state)
        return NO_MOVE
    playing = (game.index + game.index // _SEATINGS) % brain.in_turn
    brain.is_primed &= playing == brain.playing
    brain.playing, brain.banned = playing, _bans(match, game)
    return expert_move(match.rules, brain, game.state)


def _do(task: int, match: Match, game: Game, memory: Memory) -> None:
    memory.task = task
    try:
        decide(match, game, memory, Signal())
    finally:
        memory.task = _MOVE


def odds(match: Match, game: Game, memory: Memory) -> list[float]:
    """Each seat's chance to win, from what the actor can see: the mean of all the networks."""
    memory.chances[:] = 0
    _do(_ODDS, match, game, memory)
    totals = memory.chances[: match.rules.players].tolist()
    return [total / sum(totals) for total in totals]


def take_lesson(match: Match, game: Game, memory: Memory) -> None:
    """Play the game that `memory.lesson` names, and record it there. Of the other two, only the rules count."""
    _do(_LESSON, match, game, memory)


def new_memory(match: Match, bot: Bot) -> Memory:
    memory, networks = Memory(), bot.own_networks()
    brain = memory.brain
    brain.in_turn = len(networks.weights)
    for network, weights in zip(brain.networks, networks.weights, strict=False):
        network.become(unpacked(weights))
    brain.terrain.become(survey(match.rules, *slots_for(networks, match.rules)))
    return memory
