"""Requests about a tab's rules. Each that changes them answers with all of them, and starts their games."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from balance._errors import InputError
from balance._game.scenario.wording import key_label
from balance._limits import MAX_PLAYERS, MIN_PLAYERS
from balance._web.api import TheBench, TheDesk
from balance._web.desk import Desk
from balance._web.rules.draft import Draft
from balance._web.rules.view import scenarios_at_hand, view_of
from balance._web.studies.results import picked_rules
from balance._web.tasks import Json

router = APIRouter()
_DESK = "/api/desks/{desk}"


class Arrival(BaseModel):
    desk: str | None = None
    taken: list[str] = []


class Edit(BaseModel):
    set: Annotated[dict[str, Any], Field(max_length=100)] = {}
    split: str | None = None  # a key to show by player count
    join: str | None = None  # and one to show as one value again


class Named(BaseModel):
    name: str | None = None


class Steps(BaseModel):
    by: int


class Asking(BaseModel):
    players: Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None = None
    experts: bool | None = None


class Pick(BaseModel):
    folder: str
    point: int | None = None  # of a sweep


def _after(desk: Desk, change: Callable[[Draft], object] | None = None, *, again: bool = False) -> Json:
    with desk.lock:
        if change:
            change(desk.draft)
            desk.keep()
        desk.ask(again=again)
        return view_of(desk.draft)


@router.post("/api/desks")
def arrive(bench: TheBench, arrival: Arrival) -> Json:
    desk = bench.seat(arrival.desk, arrival.taken)
    return {"desk": desk.name, "readingToken": bench.reading_token, "rules": _after(desk, again=True)}


@router.get("/api/scenarios")
def scenarios() -> Json:
    return scenarios_at_hand()


@router.get(f"{_DESK}/rules")
def rules(desk: TheDesk) -> Json:
    return _after(desk)


@router.post(f"{_DESK}/edit")
def edit(desk: TheDesk, edit: Edit) -> Json:
    def change(draft: Draft) -> None:
        try:
            draft.edit(edit.set)
        except InputError as error:
            key = next((key for key in edit.set if str(error).startswith(f"{key} ")), None)
            raise InputError(key_label(draft.rules, key) + str(error)[len(key) :] if key else str(error)) from None
        if "game.players" in edit.set:
            draft.players = None
        draft.by_count = [key for key in (*draft.by_count[-200:], edit.split) if key and key != edit.join]

    return _after(desk, change)


@router.post(f"{_DESK}/revert")
def revert(desk: TheDesk, key: Named) -> Json:
    return _after(desk, lambda draft: draft.revert(key.name))


@router.post(f"{_DESK}/step")
def step(desk: TheDesk, steps: Steps) -> Json:
    return _after(desk, lambda draft: draft.step(steps.by))


@router.post(f"{_DESK}/open")
def open_rules(desk: TheDesk, source: Named) -> Json:
    return _after(desk, lambda draft: draft.open(source.name or "standard"))


@router.post(f"{_DESK}/against")
def against(desk: TheDesk, source: Named) -> Json:
    return _after(desk, lambda draft: draft.compare_with(source.name or "standard"))


@router.post(f"{_DESK}/catch-up")
def catch_up(desk: TheDesk) -> Json:
    return _after(desk, Draft.catch_up)


@router.post(f"{_DESK}/save")
def save(desk: TheDesk, file: Named) -> Json:
    return _after(desk, lambda draft: draft.save(file.name))


@router.post(f"{_DESK}/pick")
def pick(desk: TheDesk, pick: Pick) -> Json:
    picked = picked_rules(pick.folder, pick.point)
    return _after(desk, lambda draft: draft.take_over(picked))


@router.post(f"{_DESK}/ask")
def ask(desk: TheDesk, asking: Asking) -> Json:
    def change(draft: Draft) -> None:
        draft.players = asking.players or draft.players
        if draft.players == draft.rules.game.players == draft.start.game.players:
            draft.players = None
        draft.experts = draft.experts if asking.experts is None else asking.experts

    return _after(desk, change, again=True)


@router.post(f"{_DESK}/leave")
def leave(desk: TheDesk) -> Json:
    desk.leave()
    return {}


@router.post(f"{_DESK}/stop")
def stop(desk: TheDesk) -> Json:
    if desk.answer:
        desk.answer.task.stop()
    return {}
