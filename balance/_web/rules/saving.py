"""Rules into a file: a new one with `extends` and the changes alone, or the user's own with its comments kept."""

import hashlib
import os
import re
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from balance._errors import InputError
from balance._files.output import atomic_path, write_text
from balance._files.text import read_bytes, read_text
from balance._files.toml import Table, read_toml
from balance._files.words import KeyPath, fold, match
from balance._game.scenario import Scenario, layer_between, load, shipped_names, toml_text, toml_value
from balance._game.scenario.income import is_income
from balance._game.scenario.model import FORMAT
from balance._game.scenario.schema import REMOVABLE

_STRING_OR_COMMENT = re.compile(r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(#.*)''')
_ABSENT: Any = object()


def digest_of(path: Path) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()


def write_new_file(path: Path, source: str, rules: Scenario) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path.as_posix()} exists already, so nothing was saved. Choose another name.")
    try:
        inherited = load(source)
    except InputError:  # it has gone or is broken, which must not cost the user these rules
        inherited = load(source := "standard")
    parent = source if source in shipped_names() else Path(os.path.relpath(source, path.parent)).as_posix()
    write_text(path, toml_text({"format": FORMAT, "extends": parent} | layer_between(inherited, rules)))


def update_file(path: Path, rules: Scenario) -> None:
    """Touch only the keys that differ. The file is replaced only if the new text is found to give these rules."""
    content, text = read_bytes(path), read_text(path).replace("\u00a0", " ")
    if not (differing := layer_between(load(path), rules)):
        return
    path = path.resolve() if path.is_symlink() else path
    with atomic_path(path) as trial:
        below = _inherited(path, trial)
        # Best without the keys that only repeat what is inherited. A tile that is not inherited goes with its line.
        own = {key: {n: one for n, one in differing[key].items() if one} for key in REMOVABLE if key in differing}
        for needed in [*([layer_between(below, rules)] if below else []), differing, differing | own]:
            with suppress(ValueError, tomlkit.exceptions.TOMLKitError):  # an InputError too
                document = tomlkit.parse(text)
                _update(document, differing, needed, ())
                edited = _with_comments_of(text, document.as_string())
                trial.write_bytes(edited.replace("\n", "\r\n" if b"\r" in content else "\n").encode())
                if not layer_between(load(trial), rules):
                    break
        else:
            raise InputError(f"These changes cannot be fitted into {path.name}. Save them under another name.")
        if read_bytes(path) != content:
            raise InputError(f"{path.name} was edited elsewhere just now, so nothing was saved.")
        trial.chmod(path.stat().st_mode)


def _inherited(path: Path, trial: Path) -> Scenario | None:
    """The rules that the file would give if it changed nothing."""
    kept = {key: value for key, value in read_toml(path).items() if fold(key) in ("extends", "buildings_file")}
    trial.write_text(toml_text(kept), "utf-8")
    with suppress(InputError):
        return load(trial)
    return None


def _update(table: MutableMapping[str, Any], differing: Table, needed: Table, path: KeyPath) -> None:
    for name, new in differing.items():
        key, wanted, here = match(name, list(table)) or name, needed.get(name, _ABSENT), (*path, name)
        old = table.get(key, _ABSENT)
        if isinstance(old, MutableMapping) and isinstance(new, dict) and not is_income(here):
            _update(old, new, wanted if isinstance(wanted, dict) else {}, here)
            if not old and wanted is _ABSENT and not _has_comment(table, key):
                del table[key]
        elif wanted is not _ABSENT:
            _set(table, key, wanted, is_section=not path)
        elif old is not _ABSENT:
            is_removal = new is False and len(path) == 1 and path[0] in REMOVABLE
            if _has_comment(table, key) and not is_removal:
                _set(table, key, new, is_section=not path)
            else:
                del table[key]


def _set(table: MutableMapping[str, Any], key: str, value: Any, *, is_section: bool) -> None:
    old = table.get(key)
    if isinstance(old, list) and isinstance(value, list) and len(old) == len(value):
        for index, entry in enumerate(value):  # so that a list keeps its layout
            if isinstance(entry, dict) and isinstance(old[index], MutableMapping):
                changed = {name: inner for name, inner in entry.items() if old[index].get(name) != inner}
                _update(old[index], changed, changed, (key, index))
            elif old[index] != entry:
                old[index] = tomlkit.value(toml_value(entry))
    elif is_section and isinstance(value, dict):
        table[key] = tomlkit.parse(toml_text({key: value}))[key]
    else:
        table[key] = tomlkit.value(toml_value(value))


def _has_comment(table: Any, key: str) -> bool:
    trivia = getattr(table.item(key) if hasattr(table, "item") else table[key], "trivia", None)
    return bool(trivia and trivia.comment)


def _with_comments_of(old: str, new: str) -> str:
    """Those that went with a removed table are put at the end."""
    kept = {comment.rstrip() for comment in _STRING_OR_COMMENT.findall(new)}
    lost = [comment for comment in _STRING_OR_COMMENT.findall(old) if comment and comment.rstrip() not in kept]
    return "\n".join([new.rstrip("\n"), *[""] * bool(lost), *lost, ""])
