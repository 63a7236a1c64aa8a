"""Requests about studies and their results."""

import re
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from balance._errors import InputError
from balance._game.scenario import load, to_data
from balance._game.scenario.wording import key_label
from balance._game.scenario.wording.names import capital
from balance._web.answer.question import question_for
from balance._web.api import TheBench, TheDesk
from balance._web.folder import own_path
from balance._web.guard import RESULTS
from balance._web.studies import results
from balance._web.studies.forms import offers
from balance._web.studies.queue import Order
from balance._web.tasks import Json

router = APIRouter()
_NOUNS = {"sweep": "Sweep", "price": "Price table", "tune": "Tuning", "report": "Full report"}
_OPTION = re.compile(r"^--[^:]*: ")  # which the form does not show
_TYPES = {".html": "text/html", ".png": "image/png"}
# A report runs its own scripts, but as a stranger that can reach nothing.
_SANDBOX = (
    "sandbox allow-scripts allow-modals allow-downloads; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'"
)


class Form(BaseModel):
    study: Literal["sweep", "price", "tune", "report"]
    vary: Annotated[list[tuple[str, str]], Field(max_length=32)] = []
    targets: Annotated[list[str], Field(max_length=32)] = []
    items: list[str] | None = None
    players: list[int] = []
    games: int | None = None
    experts: bool = True
    note: str = ""


class Pair(BaseModel):
    folders: tuple[str, str]
    experts: bool = True


class Folder(BaseModel):
    folder: str


@router.get("/api/desks/{desk}/offers")
def form_offers(desk: TheDesk) -> Json:
    return offers(desk.draft.rules)


@router.post("/api/desks/{desk}/studies")
def start(bench: TheBench, desk: TheDesk, form: Form) -> Json:
    with desk.lock:
        rules, home, question = desk.draft.named_rules, desk.draft.title, question_for(desk.draft)
    study: str = form.study
    keywords: dict[str, Any] = {"games": form.games, "second_opinion": form.experts, "note": form.note or None}
    keywords["players"] = form.players[0] if form.players and form.study == "price" else form.players or None
    title = f"{_NOUNS[form.study]} of {home}"
    if form.study == "report":
        study, rules, keywords = question.study, question.start, keywords | question.keywords
    elif form.study == "price":
        keywords["items"] = form.items
    else:
        keywords["vary"] = [f"{key}={values}" for key, values in form.vary]
        keywords |= {"targets": form.targets} if form.study == "tune" else {}
        title += f": {'; '.join(key_label(rules, key) for key, _ in form.vary)}"
    try:
        return {"name": bench.studies.add(Order(study, title, to_data(rules), keywords))}
    except InputError as error:
        message = _OPTION.sub("", str(error))
        for key, _ in form.vary:
            message = message.replace(f"{key} ", f'"{key_label(rules, key)}" ')
        raise InputError(capital(message)) from None


@router.post("/api/compare")
def compare(bench: TheBench, pair: Pair) -> Json:
    from balance._studies.compare.folders import rules_in

    first, second = (results.results_folder(name) for name in pair.folders)
    title = f"Comparison of {first.as_posix()} with {second.as_posix()}"
    keywords = {"other": f"./{second.as_posix()}", "second_opinion": pair.experts}
    return {"name": bench.studies.add(Order("compare", title, to_data(load(rules_in(first))), keywords))}


@router.post("/api/studies/{name}/{action}")
def act(bench: TheBench, name: str, action: Literal["cancel", "resume", "dismiss"]) -> Json:
    bench.studies.act(name, action)
    return {}


@router.get("/api/history")
def history() -> list[Json]:
    return results.history()


@router.post("/api/result")
def result(folder: Folder) -> Json:
    return results.details(folder.folder)


@router.get(RESULTS + "{name:path}")
def result_file(name: str) -> FileResponse:
    """Only what lies in a result's folder, or in its tables and plots."""
    path = own_path(name)
    results.results_folder(str(path.parent.parent if path.parent.name in ("tables", "plots") else path.parent))
    if not path.is_file():
        raise HTTPException(404)
    kind = _TYPES.get(path.suffix)
    headers = {"Content-Security-Policy": _SANDBOX, "Referrer-Policy": "no-referrer"}
    return FileResponse(path, 200, headers, kind or "application/octet-stream", filename=None if kind else path.name)
