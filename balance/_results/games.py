"""One row for each game, as Parquet."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from balance._files.output import atomic_path
from balance._game.job import Job
from balance._game.kernel.rules import NOBODY
from balance._limits import COLOURS
from balance._native.struct import Table
from balance._version import __version__

GAMES_FILE = "games.parquet"
_FORMAT = 1
_ROW_GROUP = 65_536


def write_games(path: Path, job: Job, outcomes: Iterable[Table]) -> None:
    """Streams `Outcome` records. The file is the same however they are cut into pieces."""
    about = {"format": _FORMAT, "version": __version__, "scenario": job.scenario.name, "seed": job.seed}
    metadata = {f"balance.{key}": str(value) for key, value in about.items()}
    groups = _row_groups(outcomes)
    first = _rows(job, job.first, next(groups)).replace_schema_metadata(metadata)
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        steps = {"use_dictionary": first.column_names[1:], "column_encoding": {"game": "DELTA_BINARY_PACKED"}}
        with pq.ParquetWriter(file, first.schema, **steps) as writer:
            writer.write_table(first)
            for number, records in enumerate(groups, 1):
                writer.write_table(_rows(job, job.first + number * _ROW_GROUP, records))


def _row_groups(pieces: Iterable[Table]) -> Iterator[Table]:
    held: Table | None = None
    for piece in pieces:
        held = piece if held is None else np.concatenate([held, piece])
        while len(held) >= _ROW_GROUP:
            yield held[:_ROW_GROUP]
            held = held[_ROW_GROUP:]
    if held is not None and len(held):
        yield held


def _rows(job: Job, first: int, records: Table) -> Any:
    rows, unfinished = np.arange(len(records)), records["winner"] == NOBODY
    winner = np.where(unfinished, 0, records["winner"])

    def numbers(values: Table, missing: Table | None = None) -> Any:
        return pa.array(values.astype(np.int32), mask=missing)

    def colours(values: Table, missing: Table | None = None) -> Any:
        return pa.array(COLOURS).take(numbers(values, missing))

    def bots(values: Table, missing: Table | None = None) -> Any:
        return pa.array(job.roles).take(numbers(values, missing))

    columns = {
        "game": pa.array(first + rows.astype(np.int64)),
        "finished": pa.array(~unfinished),
        "turns": numbers(records["turns"]),
        "winner_seat": numbers(winner + 1, unfinished),
        "winner_colour": colours(records["colour"][rows, winner], unfinished),
        "winner_bot": bots(records["role"][rows, winner], unfinished),
        "lead_changes": numbers(records["lead_changes"]),
    }
    for seat in range(len(job.bots)):
        columns[f"colour_{seat + 1}"] = colours(records["colour"][:, seat])
        columns[f"bot_{seat + 1}"] = bots(records["role"][:, seat])
        columns |= {f"{name}_{seat + 1}": numbers(records[name][:, seat]) for name in ("cubes", "gold", "influence")}
    return pa.table(columns)
