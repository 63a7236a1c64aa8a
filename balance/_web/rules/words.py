"""The editor's own words: for a key's choices, the forms of a value, and the entries of a list."""

from typing import Any

from balance._files.words import KeyPath
from balance._game.scenario import Scenario
from balance._game.scenario.wording import token_name
from balance._game.scenario.wording.names import kind_name

# Any other word is shown as it is written.
_CHOICES = {
    "at_once": "on the spot",
    "round": "after the round",
    "skip": "is not paid",
    "pay": "is paid after the halving",
    "value": "its value",
    "cost": "its cost",
    "own": "only one's own",
    "any": "anyone's",
    "adjacent": "a neighbouring row",
    "nearest": "the nearest row with room",
    "ship_row": "rolling the ship's row",
    "previous_roll": "the same roll twice",
    "random": "at random",
    "choose": "by choice",
    "starter": "starts on the board",
    "player": "each player's own",
    "neutral": "shared",
    "auto": "as needed",
}


def choice_words(path: KeyPath, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None:
        return "none"
    if path[:2] == ("walls", "stack") and isinstance(value, int):
        return f"{value} card{'s' * (value != 1)}"
    return _CHOICES.get(value, str(value))


def form_words(path: KeyPath, value: Any) -> str:
    if not isinstance(value, list):
        return "One number" if isinstance(value, int) else choice_words(path, value).capitalize()
    return {"permits": "By permit", "start": "By seat", "game": "By seat"}.get(str(path[0]), "A price ladder")


def entry_caption(rules: Scenario, path: KeyPath, index: int, length: int) -> str:
    if path[0] == "permits" and index < len(rules.permits.values):
        return token_name(rules, index)
    if path[0] == "start" or path[:2] == ("game", "colours"):
        return f"Seat {index + 1}"
    nth = f"{index + 1}{ {1: 'st', 2: 'nd', 3: 'rd'}.get((index + 1) % 20 if index < 30 else (index + 1) % 10, 'th') }"
    is_ladder = any(str(part).endswith("cost") for part in path[1:])
    return f"{nth} and later" if is_ladder and index == length - 1 else nth


def holder_words(holder: str) -> str:
    sort, _, which = holder.partition(".")
    words = {"all": "everyone", "first": "the leader", "last": "whoever is last", "seat": f"seat {which}"}
    return (words | {"colour": which, "building": f"the owner of a {kind_name(which)}"})[sort]


def event_words(event: str | None) -> str:
    if event and event.startswith("build."):
        return f"on building a {kind_name(event.removeprefix('build.'))}"
    return {None: "never", "turn": "in each own turn", "build": "on any build", "permit": "on placing a permit"}[event]
