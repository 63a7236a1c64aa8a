"""Everything that games read and never change: the rules and the bots."""

import itertools
from collections.abc import Sequence

import numpy as np

from balance._game.bots.scripted.guide import Guide, make_guide
from balance._game.bots.scripted.packing import pack_policy
from balance._game.bots.scripted.policy import Policy
from balance._game.bots.scripts.bot import Bot
from balance._game.kernel.packing import pack_rules
from balance._game.kernel.rules import Rules
from balance._game.scenario import Scenario
from balance._limits import MAX_PLAYERS
from balance._native.struct import Struct, Table, field

_MAX_SEATINGS = 24
MODEL_OF_RIVALS = MAX_PLAYERS  # the policy after the roles': `balanced`, which look-ahead takes every rival for


class Match(Struct):
    rules: Rules = field(Rules)
    guide: Guide = field(Guide)
    policy: list[Policy] = field(Policy, MAX_PLAYERS + 1)  # by role
    seatings: int = field(np.int64)
    seating: Table = field(np.uint8, _MAX_SEATINGS, MAX_PLAYERS)  # game i gives seat s the role [i % seatings, s]


def role_bots(bots: Sequence[Bot]) -> list[Bot]:
    """A role is one of the different bots of a line-up, in the order in which they first appear."""
    return list({bot.name: bot for bot in bots}.values())


def seatings(bots: Sequence[Bot]) -> list[tuple[int, ...]]:
    """Every different seating order, as roles by seat, starting with the one given."""
    names = [bot.name for bot in role_bots(bots)]
    return list(dict.fromkeys(itertools.permutations(names.index(bot.name) for bot in bots)))


def make_match(scenario: Scenario, bots: Sequence[Bot]) -> Match:
    """`bots` holds one for each player."""
    match, rules = Match(), pack_rules(scenario)
    match.rules.become(rules)
    match.guide.become(make_guide(scenario, rules))
    policies = match.policy
    for policy, bot in zip(policies, role_bots(bots), strict=False):
        pack_policy(policy, scenario, bot)
    pack_policy(policies[MODEL_OF_RIVALS], scenario, Bot("balanced"))
    orders = seatings(bots)
    match.seatings = len(orders)
    match.seating[: len(orders), : rules.players] = orders
    return match
