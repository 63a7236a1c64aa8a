"""A tab's rules, as the page shows them."""

from pathlib import Path

from balance._errors import InputError
from balance._files.shapes import COUNTS
from balance._game.scenario import Scenario, shipped_names, toml_value, with_overrides
from balance._game.scenario.wording import change_sentences, key_label
from balance._game.scenario.wording.names import capital
from balance._report.board import board_data
from balance._studies.loading import is_bot_script
from balance._web.answer.question import question_for
from balance._web.folder import files_ending, scenario_reference
from balance._web.rules.draft import Draft
from balance._web.rules.form import form_of
from balance._web.rules.settings import is_rule
from balance._web.tasks import Json


def view_of(draft: Draft) -> Json:
    rules, question, (undo, redo) = draft.rules, question_for(draft), draft.steps_around
    changed = [{"text": one.text, "key": one.key} for one in change_sentences(draft.start, rules)]
    changed += [
        {"text": f"{capital(key_label(rules, key))}: {toml_value(value)}", "key": key}
        for key, value in draft.settings.items()
        if not is_rule(key)
    ]
    edited, players = draft.edited_elsewhere(), draft.players or rules.game.players
    return {
        "source": draft.source,
        "against": draft.source + " as it was opened" * bool(draft.lead_in),
        "file": draft.file,
        "title": draft.title,
        "unsaved": draft.is_unsaved,
        "editedElsewhere": edited,
        "undo": undo,
        "redo": redo,
        "changes": changed,
        "notices": list(rules.notices),
        "form": form_of(draft.start, rules, draft.by_count),
        "players": players,
        "counts": list(map(int, COUNTS)),
        "experts": draft.experts,
        "city": _set_up(rules, players),
        "question": question.key,
        # It would play what the file says now.
        "command": None if edited == draft.source else question.command,
    }


def scenarios_at_hand() -> Json:
    files = [scenario_reference(path) for path in files_ending(".toml") if _may_be_a_scenario(path)]
    return {"shipped": shipped_names(), "files": files}


def _may_be_a_scenario(path: Path) -> bool:
    return path.name != "pyproject.toml" and not is_bot_script(path)


def _set_up(rules: Scenario, players: int) -> Json:
    """The empty city, with the huts of every colour that may play."""
    try:
        rules = with_overrides(rules, {"game.players": players}) if players != rules.game.players else rules
    except InputError:
        players = rules.game.players  # the answer tells why
    order = list(rules.board.huts) if rules.game.colours == "random" else rules.game.colours[:players]
    pieces = [
        (("building", seat, list(rules.buildings).index(kind), square.row, square.col), False)
        for seat, colour in enumerate(order)
        for kind, square in rules.board.huts.get(colour, {}).items()
    ]
    return {"board": board_data(rules), "order": order, "position": {"ship": None, "pieces": pieces}}
