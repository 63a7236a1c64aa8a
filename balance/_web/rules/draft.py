"""The rules in one tab's editor: where they started, what they are now, and the steps between."""

import copy
import functools
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

from balance._errors import InputError
from balance._game.scenario import Scenario, from_data, load, parse_key, shipped_names, to_data, with_overrides
from balance._web.folder import new_file, own_path, scenario_reference
from balance._web.limits import MAX_UNDO
from balance._web.rules.saving import digest_of, update_file, write_new_file
from balance._web.rules.settings import Settings, settle, without
from balance._web.tasks import Json

_SOURCE = "the editor"


class Step(NamedTuple):
    source: str  # of the starting rules: a shipped name or a path
    file: str | None  # that Save writes
    rules: Json


class Draft:
    lead_in: Settings  # that turn the source into `start`, once Save has changed that file
    start: Scenario
    settings: Settings  # that turn `start` into `rules`
    rules: Scenario

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._at = -1
        self._read: dict[str, Json] = {}  # by source or file: its rules and its digest, as last read or written
        self.players: int | None = None  # to ask about, in place of the rules' own
        self.experts = True
        self.by_count: list[str] = []  # keys that are shown for each player count, though their values are equal

    @classmethod
    def opened(cls, source: str) -> Self:
        draft = cls()
        draft.open(source)
        return draft

    @classmethod
    def restored(cls, data: Json) -> Self:
        draft = cls()
        draft._steps, draft._read = [Step(**step) for step in data["steps"]], data["read"]
        draft.players, draft.experts, draft.by_count = data["players"], data["experts"], data["by_count"]
        draft._go_to(data["at"])
        return draft

    def as_data(self) -> Json:
        steps = {"steps": [step._asdict() for step in self._steps], "at": self._at, "read": self._read}
        return steps | {"players": self.players, "experts": self.experts, "by_count": self.by_count}

    def copy(self) -> Self:
        return self.restored(copy.deepcopy(self.as_data()))

    @property
    def source(self) -> str:
        return self._steps[self._at].source

    @property
    def file(self) -> str | None:
        return self._steps[self._at].file

    @property
    def is_unsaved(self) -> bool:
        kept = self._read[self.file or self.source]["rules"]
        return bool(kept | {"name": ""} != to_data(self.rules) | {"name": ""})

    @property
    def title(self) -> str:
        return (self.file or self.source) + ", with your changes" * self.is_unsaved

    @property
    def named_rules(self) -> Scenario:
        """Under the name of their own file, which results then go by."""
        return self.rules.model_copy(update={"name": self._read[self.file or self.source]["rules"]["name"]})

    @property
    def steps_around(self) -> tuple[int, int]:
        """How many can be undone, and redone."""
        return self._at, len(self._steps) - 1 - self._at

    def edited_elsewhere(self) -> str | None:
        """The file that no longer says what it did, be it through a file that it extends or a sheet of tiles."""
        return next((name for name in dict.fromkeys([self.source, self.file]) if name and self._differs(name)), None)

    def open(self, source: str) -> None:
        source = scenario_reference(source)
        self._add(source, None if source in shipped_names() else source, self._take_in(source))
        self.by_count = []

    def edit(self, settings: Mapping[str, Any]) -> None:
        try:
            wanted = with_overrides(self.rules, settings, source=_SOURCE)
        except InputError as error:
            raise InputError(str(error).partition(f"{_SOURCE}: ")[2] or str(error)) from None
        self._become(wanted)

    def take_over(self, rules: Scenario) -> None:
        """Those of a result. Its player count is what was asked about, and no change of the rules."""
        own, count = self.rules, rules.game.players
        with suppress(InputError):
            rules = with_overrides(rules, {"game.players": own.game.players, "run.bots": ["balanced"]})
        self._become(rules.model_copy(update={"run": own.run, "expert": own.expert, "bots": own.bots}))
        self.players = None if count == self.rules.game.players else count

    def _become(self, wanted: Scenario) -> None:
        self._add(self.source, self.file, wanted)

    def revert(self, key: str | None) -> None:
        """Take back the changes of that key, with their neighbours if they cannot stand alone. None is for all."""
        path = parse_key(key) if key else ()
        for length in range(len(path), 0, -1):
            try:
                return self._become(with_overrides(self.start, without(self.settings, path[:length])))
            except InputError as error:
                if length == 1:
                    raise InputError(f"Another change rests on this one: {str(error).partition(': ')[2]}") from None
        self._become(self.start)

    def step(self, by: int) -> None:
        self._go_to(min(max(self._at + by, 0), len(self._steps) - 1))

    def compare_with(self, source: str) -> None:
        """Keep the rules and their file, and measure them against others."""
        self._take_in(source := scenario_reference(source))
        self._add(source, self.file, self.rules)

    def catch_up(self) -> None:
        """Read the files again, and make the unsaved changes on top of what they now say."""
        home = self.file or self.source
        unsaved, _ = settle(self._scenario(home), self.rules)
        wanted = with_overrides(load(home), unsaved, source="your unsaved changes")
        for name in {self.source, home}:
            self._take_in(name)
        self._add(self.source, self.file, wanted)

    def save(self, name: str | None) -> None:
        """To the file that the rules came from or were last saved to, unless another is named."""
        path = own_path(self.file) if self.file and name is None else new_file(name or "", ".toml")
        own = (known for known in (self.file, self.source) if known and known not in shipped_names())
        file = next((known for known in own if own_path(known) == path and path.exists()), None)
        if file and self._differs(file):
            raise InputError(
                f"{file} was edited elsewhere, so nothing was saved. Take up those edits, or save under another name."
            )
        if file:
            update_file(path, self.rules)
        else:
            write_new_file(path, self.source, self.rules)
        # Saving does not move the starting rules, even into their own file.
        file = scenario_reference(path)
        self._read[file] = _reading(file) | ({"start": to_data(self.start)} if file == self.source else {})
        before = self._steps[self._at][:2]
        self._steps = [step._replace(file=file) if step[:2] == before else step for step in self._steps]
        self._go_to(self._at)

    def _differs(self, name: str) -> bool:
        try:
            return any(self._read[name][key] != now for key, now in _reading(name).items())
        except InputError:
            return True

    def _take_in(self, name: str) -> Scenario:
        self._read[name] = _reading(name)
        return self._scenario(name)

    def _scenario(self, name: str) -> Scenario:
        return from_data(self._read[name]["rules"], name)

    def _start_of(self, source: str) -> tuple[Settings, Scenario]:
        opened = self._read[source].get("start")
        return settle(self._scenario(source), from_data(opened, source)) if opened else ({}, self._scenario(source))

    def _add(self, source: str, file: str | None, wanted: Scenario) -> None:
        lead_in, start = self._start_of(source)
        settings, rules = settle(start, wanted)
        step = Step(source, file, to_data(rules))
        if not self._steps or step != self._steps[self._at]:
            self._steps = [*self._steps[: self._at + 1], step][-MAX_UNDO - 1 :]
            self._at = len(self._steps) - 1
            self._read = {name: read for name, read in self._read.items() if any(name in s[:2] for s in self._steps)}
        self.lead_in, self.start, self.settings, self.rules = lead_in, start, settings, rules

    def _go_to(self, at: int) -> None:
        step = self._steps[at]
        lead_in, start = self._start_of(step.source)
        settings, rules = settle(start, from_data(step.rules, step.source))
        self._at, self.lead_in, self.start, self.settings, self.rules = at, lead_in, start, settings, rules


def _reading(name: str) -> Json:
    if name in shipped_names():
        return _shipped_reading(name)
    return {"digest": digest_of(own_path(name)), "rules": to_data(load(name))}


@functools.cache
def _shipped_reading(name: str) -> Json:
    return {"digest": None, "rules": to_data(load(name))}
