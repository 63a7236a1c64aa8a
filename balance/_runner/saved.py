"""Saved progress: one SQLite file in the results folder, which is also that folder's lock.

A command is a fixed sequence of steps, one for each job that it plays. A row holds how far a step has come. Rows only
ever move forward, and each command's are kept apart, so starting afresh or starting something else loses nothing.
"""

import hashlib
import json
import logging
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from balance._errors import HOW_TO_UPDATE, InputError, OutputError

_log = logging.getLogger("balance")
PROGRESS_FILE = "balance-progress.sqlite"
_FORMAT = 1
_WORTH_KEEPING = 5.0  # seconds of work; less than this, another command may discard
_TABLES = (
    "commands (command TEXT PRIMARY KEY, identity TEXT, seconds REAL)",
    "steps (command TEXT, step INTEGER, job TEXT, games INTEGER, data BLOB, PRIMARY KEY (command, step))",
    "outcomes (command TEXT, step INTEGER, first INTEGER, data BLOB)",
)


class Step(NamedTuple):
    job: str  # a fingerprint
    games: int  # played so far
    data: bytes  # their tally, or once all are played, what the command keeps of it


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data, default=repr).encode()).hexdigest()[:32]


class SavedProgress:
    def __init__(self, folder: Path, identity: dict[str, Any], resume: bool) -> None:
        self.path, self._resume = folder / PROGRESS_FILE, resume
        self._identity = {key: fingerprint(value) for key, value in identity.items()}
        self._command = fingerprint(self._identity)
        self._clock = time.monotonic()
        with self._errors():
            self._database = sqlite3.connect(self.path, timeout=0.5)
            try:
                self._lock()
                self._join()
            except BaseException:
                self._database.close()
                raise

    def _lock(self) -> None:
        run = self._database.execute
        run("PRAGMA auto_vacuum = FULL")
        run("BEGIN EXCLUSIVE")
        run("PRAGMA locking_mode = EXCLUSIVE")  # keep the lock until the connection closes, or the process dies
        if run("PRAGMA user_version").fetchone()[0] > _FORMAT:
            raise InputError(
                f"{self.path} was saved by a newer version of balance. {HOW_TO_UPDATE} Or delete that file."
            )
        run(f"PRAGMA user_version = {_FORMAT}")
        for table in _TABLES:
            run(f"CREATE TABLE IF NOT EXISTS {table}")
        run("CREATE INDEX IF NOT EXISTS in_order ON outcomes (command, step, first)")

    def _join(self) -> None:
        self._database.execute("DELETE FROM commands WHERE command NOT IN (SELECT command FROM steps)")
        rows = self._database.execute("SELECT command, identity, seconds FROM commands ORDER BY rowid").fetchall()
        others = [row for row in rows if row[0] != self._command]
        mine = len(others) < len(rows)
        if self._resume and others and not mine:
            saved = json.loads(others[-1][1])
            keys = [key for key in self._identity | saved if self._identity.get(key) != saved.get(key)]
            raise InputError(
                f"Cannot resume: the progress in {self.path.parent} was saved under other settings. What differs: "
                f"{'command' if 'command' in keys else ', '.join(keys)}. "
                "Repeat the command that saved it, or leave out --resume to start afresh."
            )
        if self._resume and not mine:
            _log.warning(f"{self.path.parent} holds no saved progress, so this starts from the beginning.")
        if mine and not self._resume:
            _log.warning("Starting afresh. The progress saved earlier is kept until this ends; --resume would use it.")
        for command, _, seconds in others:
            if seconds < _WORTH_KEEPING:
                self._forget(command)
            else:
                kept = f"{self.path} keeps {seconds:,.0f} s of another command's work."
                _log.warning(f"{kept} Resume that, or delete the file.")
        values = (self._command, json.dumps(self._identity))
        self._database.execute("INSERT OR IGNORE INTO commands VALUES (?, ?, 0)", values)
        self._database.commit()

    def read(self, step: int, job: str) -> Step | None:
        """Nothing, unless resuming."""
        query = "SELECT job, games, data FROM steps WHERE command = ? AND step = ?"
        with self._errors():
            row = self._database.execute(query, (self._command, step)).fetchone() if self._resume else None
            if row and row[0] != job:
                raise InputError(
                    f"Cannot resume: the progress in {self.path.parent} is of other rules, bots or games. "
                    "Leave out --resume to start afresh."
                )
            return Step(row[0], row[1], zlib.decompress(row[2])) if row else None

    def write(self, step: int, state: Step) -> None:
        with self._errors():
            self._database.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?) ON CONFLICT (command, step) DO UPDATE "
                "SET job = excluded.job, games = excluded.games, data = excluded.data "
                "WHERE excluded.games >= games OR excluded.job != job",
                (self._command, step, state.job, state.games, zlib.compress(state.data, 1)),
            )

    def write_outcomes(self, step: int, first: int, data: bytes) -> None:
        """Pieces may overlap, where a command was started again with other chunks."""
        with self._errors():
            values = (self._command, step, first, zlib.compress(data, 1))
            self._database.execute("INSERT INTO outcomes VALUES (?, ?, ?, ?)", values)

    def outcomes(self, step: int) -> Iterator[tuple[int, bytes]]:
        query = "SELECT first, data FROM outcomes WHERE command = ? AND step = ? ORDER BY first"
        with self._errors():
            for first, data in self._database.execute(query, (self._command, step)):
                yield first, zlib.decompress(data)

    def commit(self) -> None:
        now = time.monotonic()
        with self._errors():
            query = "UPDATE commands SET seconds = seconds + ? WHERE command = ?"
            self._database.execute(query, (now - self._clock, self._command))
            self._database.commit()
        self._clock = now

    def close(self, *, finished: bool) -> bool:
        """Forget this command's progress if it has finished or has none. Returns whether any of it remains."""
        run, remains, empty = self._database.execute, True, False
        with suppress(sqlite3.Error):
            self._database.rollback()
            remains = not finished and bool(run("SELECT 1 FROM steps WHERE command = ?", (self._command,)).fetchone())
            empty = not remains and not run("SELECT 1 FROM commands WHERE command != ?", (self._command,)).fetchone()
            if not remains and not empty:
                self._forget(self._command)
                self._database.commit()
        self._database.close()
        if empty:
            with suppress(OSError):
                self.path.unlink()
        return remains

    def _forget(self, command: str) -> None:
        for table in ("commands", "steps", "outcomes"):
            self._database.execute(f"DELETE FROM {table} WHERE command = ?", (command,))

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise OutputError(
                    f"Another balance command is writing to {self.path.parent}. Wait for it, or choose another --out."
                ) from None
            raise OutputError(f"Cannot write {self.path}: {error}. Free some space or choose another place.") from None
        except (sqlite3.DatabaseError, zlib.error):
            raise InputError(f"The saved progress in {self.path} is damaged. Delete it to start afresh.") from None
