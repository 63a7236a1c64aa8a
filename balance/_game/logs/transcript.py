"""A game's log in sentences, with the board drawn after each round."""

import textwrap

from balance._game.logs.drawing import KEY, draw_board, short_names
from balance._game.logs.narration import narrate
from balance._game.logs.position import Json
from balance._game.scenario import Scenario
from balance._game.scenario.wording import kind_name

_WIDTH = 116


def transcript(scenario: Scenario, log: list[Json]) -> str:
    """`log` is one whole game, as `trace` writes it."""
    opening, *steps, closing = log
    lines, state, players = _heading(scenario, opening), opening["state"], len(opening["order"])
    lines += _table(scenario, state)
    for step, told in zip(steps, narrate(scenario, log), strict=True):
        if step["action"]["type"] == "roll":
            rounds, seat = divmod(step["turn"] - 1, players)
            if rounds and not seat:
                lines += ["", f"After round {rounds}", *_table(scenario, state)]
            lines += ["", f"Turn {step['turn']}: {step['player']}"]
        lines += [f"  {told.sentence}", *(f"      {effect}" for effect in told.effects)]
        state = step["state"]
    if winner := closing["winner"]:
        ending = f"{winner} wins in turn {closing['turns']}, with {state['players'][winner]['cubes']} cubes."
        if scenario.game.ending == "round" or scenario.game.church_ends:
            ending += _tie_break(state["players"], winner)
    else:
        ending = f"Unfinished: nobody has won after {closing['turns']} turns."
    return "\n".join([*lines, "", "At the end", *_table(scenario, state), "", ending, ""])


def _tie_break(players: Json, winner: str) -> str:
    """H8."""
    best = players[winner]
    level = [held for colour, held in players.items() if colour != winner and held["cubes"] == best["cubes"]]
    if not level:
        return ""
    by_seat = any(held["gold"] == best["gold"] for held in level)
    return f" The tie goes to {'the later seat' if by_seat else 'the most gold'}."


def _heading(scenario: Scenario, opening: Json) -> list[str]:
    seats = ", ".join(f"{colour} ({bot})" for colour, bot in zip(opening["order"], opening["bots"], strict=True))
    kinds = ", ".join(f"{short}={kind_name(kind)}" for kind, short in short_names(scenario).items())
    return [
        f"Game {opening['game']} of {scenario.name}, seed {opening['seed']}",
        f"In turn order: {seats}",
        *(f"{colour} plays without {', '.join(names)}" for colour, names in opening.get("denied_powers", {}).items()),
        "",
        *KEY,
        *textwrap.wrap(f"Buildings: {kinds or 'none'}.", _WIDTH),
        "",
    ]


def _table(scenario: Scenario, state: Json) -> list[str]:
    return draw_board(scenario, state) + [
        f"    {colour:<7} cubes {held['cubes']:<3} gold {held['gold']:<3} trade {held['trade']:<3} "
        f"influence {'/'.join(map(str, held['influence']))}"
        for colour, held in state["players"].items()
    ]
