"""What the editor's rules ask: a call of `compare`, or of `run` while no rule differs, and its command."""

import hashlib
import json
from typing import Any, NamedTuple

from balance._files.commands import command_line
from balance._game.scenario import Scenario, to_data
from balance._web.rules.draft import Draft
from balance._web.rules.settings import as_options, is_rule


class Question(NamedTuple):
    study: str
    start: Scenario
    keywords: dict[str, Any]
    command: str
    key: str  # equal questions have equal answers


def question_for(draft: Draft) -> Question:
    both = {key: value for key, value in draft.settings.items() if not is_rule(key)}
    changed = {key: value for key, value in draft.settings.items() if is_rule(key)}
    if draft.players:
        changed.pop("game.players", None)
    study = "compare" if changed else "run"
    keywords = {"overrides": both, "players": draft.players, "second_opinion": draft.experts}
    words = [*as_options("--change", changed), *as_options("--set", both)]
    words += ["--players", str(draft.players)] * bool(draft.players)
    words += ["--second-opinion" if draft.experts else "--no-second-opinion"]
    key = hashlib.sha256(json.dumps([to_data(draft.start), words]).encode()).hexdigest()[:16]
    lead_in = {key: value for key, value in draft.lead_in.items() if key not in both}
    command = command_line(["balance", study, draft.source, *as_options("--set", lead_in), *words])
    return Question(study, draft.start, keywords | ({"changes": changed} if changed else {}), command, key)
