"""The committed baseline: for each scenario and player count, how it was played and what was measured."""

import hashlib
import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from balance._errors import InputError
from balance._files.conform import refuse_newer_format
from balance._files.output import write_text
from balance._files.text import decode, exists, read_bytes
from balance._files.words import key_text
from balance._game.bots.scripts.writer import script_data
from balance._game.job import Job
from balance._game.scenario import changes, from_data, rules_data
from balance._game.scenario.wording import change_sentences
from balance._limits import MAX_GAMES, MAX_PLAYERS, MAX_SEED, MIN_PLAYERS
from balance._metrics.intervals import Estimate
from balance._metrics.measure import Measured
from balance._native.cache import source_hash
from balance._studies.check.cases import label_of
from balance._studies.check.summary import case_label
from balance._version import __version__

FORMAT = 1
_MAX_BYTES = 20_000_000
_LINE_BY_LINE = 4  # levels of the JSON text: a line for each metric and each section of the rules
_Figure = Annotated[FiniteFloat, Field(gt=-1e30, lt=1e30)]  # far past any metric, and safe to square


class Entry(BaseModel):
    scenario: str
    players: int = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)
    games: int = Field(ge=1, le=MAX_GAMES)
    seed: int = Field(ge=0, le=MAX_SEED)
    toolkit: str  # the version, and a fingerprint of the code that plays and counts
    bots: list[tuple[str, str]]  # each player's bot, with a fingerprint of its script
    rules: dict[str, Any]
    metrics: dict[str, tuple[_Figure, _Figure, _Figure]]  # the value and its 95% interval

    @model_validator(mode="after")
    def _values_lie_in_their_intervals(self) -> Self:
        for name, (value, low, high) in self.metrics.items():
            if not low <= value <= high:
                raise ValueError(f"{name} lies outside its own interval")
        return self

    @property
    def label(self) -> str:
        return case_label(self.scenario, self.players)


class _File(BaseModel):
    format: int = Field(ge=1)
    baseline: list[Entry]


def make_entry(measured: Measured, names: Iterable[str]) -> Entry:
    job, estimates = measured.job, measured.estimates(names)
    return Entry(
        scenario=job.scenario.name,
        players=job.scenario.game.players,
        games=measured.tally.games,
        seed=job.seed,
        toolkit=_toolkit(),
        bots=_bots(job),
        rules=rules_data(job.scenario),
        metrics={name: rounded(estimate) for name, estimate in estimates.items() if math.isfinite(sum(estimate))},
    )


def rounded(estimate: Estimate) -> Estimate:
    """To about a hundredth of the interval's width: enough to judge by, and short enough to read."""
    width = estimate.high - estimate.low
    if not width > 0:
        return estimate
    return Estimate(*(round(float(number), 2 - math.floor(math.log10(width))) for number in estimate))


def changed_since(entry: Entry | None, job: Job, source: Path | None) -> dict[str, list[str]]:
    """What differs in the rules, in the bots and in the toolkit, each told apart."""
    if entry is None:
        return {}
    then, now = dict(entry.bots), dict(_bots(job))
    bots = [f"{name} has other weights or orders" for name in now if then.get(name, now[name]) != now[name]]
    line_ups = [", ".join(name for name, _ in seated) for seated in (entry.bots, _bots(job))]
    if line_ups[0] != line_ups[1]:
        bots.insert(0, " -> ".join(line_ups))
    old_rules = from_data(entry.rules, f"{source}: {entry.label}")
    return {
        "rules": list(map(str, changes(old_rules, job.scenario, as_played=True))),
        "bots": bots,
        "toolkit": [] if entry.toolkit == _toolkit() else [f"{entry.toolkit} -> {_toolkit()}"],
    }


def rules_since(entry: Entry, job: Job) -> list[str]:
    """The changed rules, in sentences."""
    return list(map(str, change_sentences(from_data(entry.rules, entry.label), job.scenario, as_played=True)))


def read_baseline(path: Path) -> dict[str, Entry]:
    advice = "Name another file, or remove this one and write it again with --update."
    try:
        data = json.loads(decode(read_bytes(path, _MAX_BYTES), str(path)))
        if not isinstance(data, dict):
            raise InputError(f"{path}: this is not a baseline. {advice}")
        refuse_newer_format(data, FORMAT, str(path))
        return {entry.label: entry for entry in _File.model_validate(data).baseline}
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: this is not a baseline: {error.msg}. {advice}") from None
    except RecursionError:
        raise InputError(f"{path}: this is not a baseline: it is nested too deeply. {advice}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"{path}: this is not a baseline: {key_text(fault['loc'])}: {fault['msg']}. {advice}"
        ) from None
    except InputError:
        raise
    except ValueError:  # Python's limit on the digits of a whole number
        raise InputError(f"{path}: this is not a baseline: a number has far too many digits. {advice}") from None


def entries_for(path: Path, jobs: Sequence[Job]) -> list[Entry]:
    """A missing entry is an error, since a gate that skipped it would pass without having looked."""
    if not exists(path):
        raise InputError(f"--baseline: there is no file at {path}. Write it first, by adding --update.")
    entries = read_baseline(path)
    if missing := [label for label in map(label_of, jobs) if label not in entries]:
        raise InputError(
            f"{path}: there is no baseline for {'; '.join(missing)}. Add it with --update. "
            f"The file holds: {'; '.join(entries) or 'nothing'}."
        )
    return [entries[label_of(job)] for job in jobs]


def write_baseline(path: Path, entries: Iterable[Entry]) -> None:
    ordered = sorted(entries, key=lambda entry: (entry.scenario, entry.players))
    write_text(path, _laid_out({"format": FORMAT, "baseline": [entry.model_dump() for entry in ordered]}, 0) + "\n")


def _laid_out(value: Any, depth: int) -> str:
    indent = "\n" + " " * depth
    if isinstance(value, dict) and depth < _LINE_BY_LINE:
        lines = (f"{indent} {_laid_out(key, depth)}: {_laid_out(inner, depth + 1)}" for key, inner in value.items())
        return "{" + ",".join(lines) + indent + "}"
    if isinstance(value, list) and depth == 1:
        return "[" + ",".join(f"{indent} {_laid_out(inner, depth + 1)}" for inner in value) + indent + "]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _toolkit() -> str:
    return f"balance {__version__}, code {source_hash()}"


def _bots(job: Job) -> list[tuple[str, str]]:
    scripts = (json.dumps(script_data(bot), sort_keys=True).encode() for bot in job.bots)
    return [(bot.name, hashlib.sha256(text).hexdigest()[:8]) for bot, text in zip(job.bots, scripts, strict=True)]
