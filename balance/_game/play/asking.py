"""One decision of a bot that the loop plays itself, for a game that Python moves on."""

from balance._game.bots.scripted.deciding import scripted_move
from balance._game.bots.scripted.random_bot import random_move
from balance._game.play.loop import Game, actors_stance
from balance._game.play.match import Match
from balance._native.compiler import entry_point


@entry_point("the bots, for single moves")
def decide_once(match: Match, game: Game) -> int:
    stance = actors_stance(match, game)
    if match.policy[game.policy[game.state.actor]].is_random:
        return random_move(match.rules, stance, game.state)
    return scripted_move(match.rules, match.guide, stance, game.state, game.mind)
