"""Requests about a tab's game."""

import secrets
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from balance._errors import InputError
from balance._game.bots.engines import ROOTS
from balance._game.bots.scripts.library import style_names
from balance._game.interactive.game import Game
from balance._game.scenario import load_with, to_data
from balance._limits import MAX_PLAYERS, MAX_SEED, MIN_PLAYERS
from balance._studies.loading import is_bot_script
from balance._web.api import TheDesk
from balance._web.desk import Desk
from balance._web.folder import files_ending
from balance._web.play.choices import deed_of
from balance._web.play.logs import LOG_SUFFIX, logged_game, save_log
from balance._web.play.table import SetUp, Table
from balance._web.play.view import position_view, table_view
from balance._web.tasks import Json

router = APIRouter()
_GAME = "/api/desks/{desk}/game"


class Place(BaseModel):
    source: str  # a log, or a results folder
    game: Annotated[int, Field(ge=0)] = 0
    step: Annotated[int, Field(ge=0)] = 0


class NewGame(BaseModel):
    seats: Annotated[list[str], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] | None = None
    private: bool = True
    place: Place | None = None


class Turn(BaseModel):
    version: int  # of the position that the page shows
    actions: Annotated[list[dict[str, Any]], Field(max_length=2)] = []


class Saving(BaseModel):
    name: str


class Practice(BaseModel):
    wanted: bool


def _table(desk: Desk) -> Table:
    if not (table := desk.table):
        raise InputError("There is no game. Start one.")
    return table


def _after(desk: Desk, turn: Turn, change: Callable[[Table], None]) -> Json:
    with desk.table_lock:
        if (table := _table(desk)).version == turn.version:
            change(table)
            desk.keep_game(table)
        return table_view(table)


def _for_advice(desk: Desk) -> tuple[Game, int] | None:
    """A copy, so that play goes on while the expert thinks or compiles. It knows the cards of the player to move."""
    with desk.table_lock:
        table = _table(desk)
        if table.people and not table.may_move and not table.game.over:
            return None
        table.coach.practise()
        return table.coach.seated(table.game.copy()), table.version


@router.get("/api/desks/{desk}/lobby")
def lobby(desk: TheDesk) -> Json:
    scripts = [path.as_posix() for path in files_ending(".toml") if is_bot_script(path)]
    bots = dict.fromkeys(["balanced", *style_names(), *ROOTS, *desk.draft.rules.bots, *scripts])
    return {"bots": list(bots), "logs": [path.as_posix() for path in files_ending(LOG_SUFFIX)]}


@router.post("/api/position")
def position(place: Place) -> Json:
    logged = logged_game(place.source, place.game)
    lines = logged.lines[: place.step + 1]
    view = position_view(logged.rules, lines[0]["order"], lines, lines[-1]["state"])
    return view | {"title": logged.title, "step": len(lines) - 1, "steps": len(logged.lines) - 1, "games": logged.games}


@router.get(_GAME)
def game(desk: TheDesk) -> Json | None:
    with desk.table_lock:
        if table := desk.table:
            if table.coach.has_a_seat:
                table.coach.practise()
            return table_view(table)
    return None


@router.post(_GAME)
def start(desk: TheDesk, new: NewGame) -> Json | None:
    seed = secrets.randbelow(2**31) if new.seed is None else new.seed
    if place := new.place:
        logged = logged_game(place.source, place.game)
        set_up = SetUp(logged.title, new.seats, seed, log=logged.lines[: place.step + 1])
    else:
        with desk.lock:
            title, rules = desk.draft.title, desk.draft.rules
        rules = load_with(rules, {"The players": {"game.players": len(new.seats)}}, bots="balanced")
        set_up = SetUp(title, new.seats, seed, rules=to_data(rules))
    table = Table(set_up._replace(private=new.private))
    with desk.table_lock:
        table.version = desk.table.version + 1 if desk.table else 0
        desk.keep_game(table)
    return game(desk)


@router.post(f"{_GAME}/move")
def move(desk: TheDesk, turn: Turn) -> Json:
    return _after(desk, turn, lambda table: table.choose(turn.actions) if turn.actions else table.advance())


@router.post(f"{_GAME}/undo")
def undo(desk: TheDesk, turn: Turn) -> Json:
    return _after(desk, turn, Table.undo)


@router.post(f"{_GAME}/reveal")
def reveal(desk: TheDesk, turn: Turn) -> Json:
    return _after(desk, turn, Table.reveal)


@router.get(f"{_GAME}/odds")
def odds(desk: TheDesk) -> Json | None:
    asked = _for_advice(desk)
    return asked and {"version": asked[1], "odds": asked[0].odds()}


@router.get(f"{_GAME}/hint")
def hint(desk: TheDesk) -> Json:
    if not (asked := _for_advice(desk)) or asked[0].over:
        raise InputError("There is a hint only when it is your move.")
    copy, version = asked
    advised = [copy._advice(copy._advisers.expert)]
    if advised[0].action["type"] == "pass":
        now = copy.turn, copy.actor
        copy.play(advised[0])
        if now == (copy.turn, copy.actor) and any(one.action["type"] == "take_gold" for one in copy.legal_moves()):
            advised.append(copy._advice(copy._advisers.expert))
    return {"version": version, "actions": [one.action for one in advised], "words": deed_of(advised[-1])}


@router.post(f"{_GAME}/practice")
def practice(desk: TheDesk, practice: Practice) -> Json:
    coach = _table(desk).coach
    coach.practise(again=True) if practice.wanted else coach.stop()
    return {}


@router.post(f"{_GAME}/save")
def save(desk: TheDesk, saving: Saving) -> Json:
    with desk.table_lock:
        return {"file": save_log(saving.name, _table(desk).log())}
