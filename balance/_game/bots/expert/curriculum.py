"""The rules that the shipped networks are taught on: the standard game, with prices and more drawn at random."""

import random
from typing import Any

from balance._game.bots.expert.knowledge import RANGES, WORDINGS, prices_of
from balance._game.scenario import Scenario, load, with_overrides

_PLAYERS = (4, 4, 3, 4, 2)
_PRICED_OUT = 40


def _whole(lot: random.Random, least: int, most: int) -> int:
    return least + int(lot.random() * (most - least + 1))  # of its methods, only this one is the same in every Python


def _price(lot: random.Random, usual: int) -> int:
    chance = lot.random()
    if chance < 0.06:
        return _whole(lot, usual, _PRICED_OUT)
    reach = 1 + usual // 4 if chance < 0.7 else 3 + usual // 2
    return max(usual + _whole(lot, 1, reach) * (1 if lot.random() < 0.55 else -1), 0)


def _token_costs(lot: random.Random, usual: list[int]) -> list[int]:
    chance = lot.random()
    if chance < 0.2:
        return usual
    if chance < 0.6:
        return [_price(lot, cost) if lot.random() < 0.3 else cost for cost in usual]
    if chance < 0.75:  # nearly level, where play is least like that under the usual costs
        level = _whole(lot, 0, 3)
        return [level + (lot.random() < 0.1) for _ in usual]
    base, step = _whole(lot, 0, 2), 1.8 * lot.random()
    return [int(base + step * token + lot.random()) for token in range(len(usual))]


def drawn_rules(count: int, seed: int) -> list[Scenario]:
    """A third have the published numbers."""
    lot, drawn = random.Random(seed), []
    standard = {players: load("standard", {"game.players": players}) for players in set(_PLAYERS)}
    for index in range(count):
        base = standard[_PLAYERS[index % len(_PLAYERS)]]
        if index % 3 == 0:
            drawn.append(base)
            continue
        daring = 0.3 * lot.random()
        changes: dict[str, Any] = {
            key: _price(lot, price) for key, price in prices_of(base).items() if lot.random() < daring
        }
        changes |= {key: _whole(lot, *ends) for key, ends in RANGES.items() if lot.random() < daring}
        changes |= {key: word for key, word in WORDINGS.items() if lot.random() < 0.08}
        changes["permits.costs"] = _token_costs(lot, list(base.permits.costs))
        if lot.random() < 0.15:
            changes["permits.compensation"] = "cost"
        if lot.random() < 0.04:  # so that practice need not learn a last round from nothing
            changes["game.ending"] = "round"
        hands = changes.get("start.gold", 0) * base.game.players
        changes["bank.gold"] = max(changes.get("bank.gold", base.bank.gold), hands + 10)
        drawn.append(with_overrides(base, changes))
    return drawn
