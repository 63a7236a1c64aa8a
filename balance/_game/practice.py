"""Giving experts the networks that they play with, after practice where the rules are new to them."""

import contextlib
import hashlib
import json
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from balance._errors import InputError
from balance._game.bots.expert.knowledge import is_known
from balance._game.bots.networks import Networks, networks_from
from balance._game.bots.scripts.bot import Bot
from balance._game.scenario import Scenario, rules_data
from balance._native import cache

Tell = Callable[[str, int, int], None]  # a label, games done and games in all; it may raise to stop the practice
DEFAULT_PRACTICE = 4_000  # games for each network
_MOST_RULE_SETS = 256
_KEPT_IN_CACHE = 200  # networks, of about a quarter of a megabyte each
_log = logging.getLogger("balance")


def practice_games(bot: Bot, rule_sets: Sequence[Scenario]) -> int:
    """For each of its networks. The first rule set's [expert] table counts."""
    if not bot.takes("networks") or bot.networks:
        return 0
    if (asked := rule_sets[0].expert.practice) != "auto":
        return int(asked)
    networks = bot.own_networks()
    return 0 if all(is_known(networks, scenario) for scenario in rule_sets) else DEFAULT_PRACTICE


def distinct_rules(rule_sets: Sequence[Scenario]) -> dict[str, Scenario]:
    """In an order of their own, so that `compare a b` and `compare b a` share a practice. Of very many, a sample."""
    distinct = sorted({json.dumps(rules_data(scenario)): scenario for scenario in rule_sets}.items())
    kept = min(len(distinct), _MOST_RULE_SETS)
    return dict(distinct[index * len(distinct) // kept] for index in range(kept))


def practised(
    bots: Sequence[Bot], rule_sets: Sequence[Scenario], *, threads: int | None = None, tell: Tell | None = None
) -> tuple[Bot, ...]:
    """The same bots, each expert ready for all those rule sets and in need of no file. Others pass through."""
    ready = []
    for bot in bots:
        if games := practice_games(bot, rule_sets):
            bot = replace(bot, networks=stages_of_practice(bot.own_networks(), rule_sets, games, 1, threads, tell)[-1])
        elif bot.networks_file:
            bot = replace(bot, networks=bot.own_networks())
        ready.append(bot)
    return tuple(ready)


def stages_of_practice(
    start: Networks, rule_sets: Sequence[Scenario], games: int, stages: int, threads: int | None, tell: Tell | None
) -> list[Networks]:
    """The networks at that many even steps of a practice of `games` each. The last step is its end."""
    rules, seed = distinct_rules(rule_sets), rule_sets[0].expert.seed
    singles = [start.only(number + 1) for number in range(len(start.weights))]
    keys = [json.dumps([single.digest, list(rules), games, stages, seed, cache.source_hash()]) for single in singles]
    paths = [_cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.bin" for key in keys]
    done = {path: networks for path in paths if (networks := _cached(path))}
    if missing := [(path, single) for path, single in zip(paths, singles, strict=True) if path not in done]:
        from balance._game.bots.expert.teaching import PRACTICE, teach

        _log.warning(
            f"The expert {'practises these rules first' if stages == 1 else 'is being trained'}: {games:,} games for "
            f"{'its network' if len(missing) == 1 else f'each of {len(missing)} networks'}. The result is cached."
        )

        def save(index: int, in_stages: Networks) -> None:
            done[missing[index][0]] = in_stages
            cache.write_entry(missing[index][0], in_stages.to_bytes())

        course = PRACTICE._replace(stages=stages)
        teach([single for _, single in missing], list(rules.values()), games, seed, course, threads, tell, save)
        _prune_cache()
    by_stage = zip(*(done[path].weights for path in paths), strict=True)
    return [replace(done[paths[0]], weights=weights) for weights in by_stage]


def _cache_folder() -> Path:
    return cache.cache_folder() / "practice"


def _cached(path: Path) -> Networks | None:
    with contextlib.suppress(InputError, OSError):
        networks = networks_from(cache.read_entry(path) or b"", path)
        with contextlib.suppress(OSError):
            os.utime(path)
        return networks
    return None


def _prune_cache() -> None:
    with contextlib.suppress(OSError):
        newest_first = sorted(_cache_folder().glob("*.bin"), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[_KEPT_IN_CACHE:]:
            path.unlink()
