"""What no single key shows: set-ups that cannot be played."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from balance import _limits as limits
from balance._files.words import KeyPath, fold, key_text, suggest
from balance._game.bots.scripts.vocabulary import ACTIONS
from balance._game.scenario.model import Scenario

_PLAYERS = ("game", "players")


class Fault(NamedTuple):
    message: str
    keys: list[KeyPath]  # those that bring it about, to name the files that set them


def first_fault(scenario: Scenario) -> Fault | None:
    # Each check relies on those before it.
    checks = (
        _seats,
        _head_start,
        _bank,
        _tokens,
        _tiles,
        _player_count,
        _church,
        _hut_names,
        _hut_squares,
        _trade,
        _targets,
    )
    return next((fault for check in checks for fault in check(scenario)), None)


def by_seat(value: int | list[int], players: int) -> list[int]:
    """A starting hand for each seat in play."""
    return [value] * players if isinstance(value, int) else value[:players]


def _seats(scenario: Scenario) -> Iterator[Fault]:
    players, colours = scenario.game.players, scenario.game.colours
    lists: dict[KeyPath, object] = {
        ("start", "gold"): scenario.start.gold,
        ("start", "influence"): scenario.start.influence,
        ("start", "cubes"): scenario.start.cubes,
        ("game", "colours"): colours,
    }
    for key, value in lists.items():
        if isinstance(value, list) and len(value) < players:
            yield Fault(
                f"{key_text(key)} has {len(value)} entries for {players} players. Give one for each seat.",
                [key, _PLAYERS],
            )
    if isinstance(colours, list):
        for colour in colours:
            if colours.count(colour) > 1:
                yield Fault(f"game.colours lists {colour} twice. Give each seat its own.", [("game", "colours")])


def _head_start(scenario: Scenario) -> Iterator[Fault]:
    most, target = max(by_seat(scenario.start.cubes, scenario.game.players)), scenario.game.target_cubes
    if most >= target:
        yield Fault(
            f"start.cubes gives a seat {most} cubes, and {target} win the game. Keep it below game.target_cubes.",
            [("start", "cubes"), ("game", "target_cubes")],
        )


def _bank(scenario: Scenario) -> Iterator[Fault]:
    bank, start = scenario.bank, scenario.start
    influence = bank.influence_per_colour * limits.INFLUENCE_COLOURS
    for card, key, hands, held in (
        ("gold", "gold", start.gold, bank.gold),
        ("influence", "influence_per_colour", start.influence, influence),
    ):
        dealt = sum(by_seat(hands, scenario.game.players))
        if dealt > held:
            yield Fault(
                f"the starting hands take {dealt} {card} cards, but the bank has only {held}. "
                f"Raise bank.{key} or lower start.{card}.",
                [("bank", key), ("start", card), _PLAYERS],
            )


def _tokens(scenario: Scenario) -> Iterator[Fault]:
    permits = scenario.permits
    for key, entries in (("costs", permits.costs), ("compensation", permits.compensation)):
        if isinstance(entries, list) and len(entries) != len(permits.values):
            yield Fault(
                f"permits.{key} has {len(entries)} entries, but permits.values has {len(permits.values)}. "
                "Make them the same length: one entry for each token.",
                [("permits", key), ("permits", "values")],
            )


def _tiles(scenario: Scenario) -> Iterator[Fault]:
    if len(scenario.buildings) > limits.MAX_KINDS:
        yield Fault(
            f"buildings has {len(scenario.buildings)} kinds; the limit is {limits.MAX_KINDS}, starters included.",
            [("buildings",)],
        )
    for kind, tile in scenario.buildings.items():
        keys: list[KeyPath] = [("buildings", kind)]
        key = key_text(keys[0])
        if fold(kind) in ACTIONS or re.fullmatch(r"permit\.\d+", fold(kind)):
            yield Fault(f"{key} has the name of a token or action in bot scripts and metrics. Rename it.", keys)
        if tile.supply == "starter" and tile.copies != 1:
            yield Fault(f"{key}.copies must be 1 for a starter. To play without it, set {key} = false.", keys)
        if tile.permits > tile.width * tile.height:
            yield Fault(
                f"{key}.permits is {tile.permits}, but a {tile.width} x {tile.height} tile covers at most "
                f"{tile.width * tile.height}. Ask for fewer permits or make the tile larger.",
                keys,
            )
        if any(row >= tile.height for row in tile.cube_rows):
            yield Fault(
                f"{key}.cube_rows puts a cube in row {max(tile.cube_rows)} of a tile of height {tile.height}. "
                f"Its rows count from 0 to {tile.height - 1}.",
                keys,
            )


def _player_count(scenario: Scenario) -> Iterator[Fault]:
    players = scenario.game.players
    for key, table in (
        (("board", "columns"), scenario.board.columns),
        (("walls", "side_spaces"), scenario.walls.side_spaces),
    ):
        if players not in table:
            yield Fault(f"{key_text(key)} has no entry for {players} players. Add one.", [key, _PLAYERS])


def _church(scenario: Scenario) -> Iterator[Fault]:
    site, players = scenario.church.site, scenario.game.players
    columns, reach = scenario.board.columns[players], limits.CHURCH_SIDE - 1
    rows = limits.ROW_NUMBERS[reach:-reach]
    if site.row not in rows or not reach <= site.col < columns - reach:
        fix = (
            f"Choose a row from {rows[0]} to {rows[-1]} and a col from {reach} to {columns - reach - 1}."
            if columns > 2 * reach
            else f"Raise board.columns.{players} to at least {2 * reach + 1}."
        )
        yield Fault(
            f"the church cannot fit: any of its tiles may come first, so church.site (row {site.row}, col {site.col}) "
            f"needs {reach} squares of city on every side, and {players} players have {columns} columns. {fix}",
            [("church", "site"), ("board", "columns"), _PLAYERS],
        )


def _hut_names(scenario: Scenario) -> Iterator[Fault]:
    starters = [kind for kind, tile in scenario.buildings.items() if tile.supply == "starter"]
    for colour in limits.COLOURS:
        squares = scenario.board.huts.get(colour, {})
        for kind in squares:
            if kind not in starters:
                key = ("board", "huts", colour, kind)
                yield Fault(f"{key_text(key)} names no starter building. {suggest(kind, starters)}", [key])
        for kind in starters:
            if kind not in squares:
                key = ("board", "huts", colour, kind)
                yield Fault(
                    f"{key_text(key)} is missing: every starter building needs a row and col for every colour. "
                    "Add them, or give the building another supply.",
                    [("buildings", kind)],
                )


def _hut_squares(scenario: Scenario) -> Iterator[Fault]:
    game, site = scenario.game, scenario.church.site
    in_play = limits.COLOURS if game.colours == "random" else game.colours[: game.players]
    taken: dict[tuple[int, int], KeyPath] = {(site.row, site.col): ("church", "site")}
    for colour, squares in scenario.board.huts.items():
        columns = scenario.board.columns[game.players] if colour in in_play else limits.MAX_COLUMNS
        for kind, corner in squares.items():
            key, tile = ("board", "huts", colour, kind), scenario.buildings[kind]
            rows = limits.ROW_NUMBERS[limits.ROW_NUMBERS.index(corner.row) :][: tile.height]
            if len(rows) < tile.height or corner.col + tile.width > columns:
                yield Fault(
                    f"{key_text(key)}, a {tile.width} x {tile.height} tile at row {corner.row}, col {corner.col}, "
                    f"reaches outside the city, which ends at row {limits.ROW_NUMBERS[-1]} and col {columns - 1} "
                    f"with {game.players} players. Move it.",
                    [key, ("buildings", kind), ("board", "columns"), _PLAYERS],
                )
            covered = [(row, corner.col + step) for row in rows for step in range(tile.width)]
            for square in covered if colour in in_play else ():
                if (other := taken.setdefault(square, key)) != key:
                    yield Fault(
                        f"{key_text(key)} overlaps {key_text(other)} at row {square[0]}, col {square[1]}. Move one.",
                        [key, other, ("buildings", kind), ("buildings", other[-1])],
                    )


def _trade(scenario: Scenario) -> Iterator[Fault]:
    squares = [(field.row, field.col) for field in scenario.trade.fields]
    for row, col in squares:
        if squares.count((row, col)) > 1:
            yield Fault(f"trade.fields lists row {row}, col {col} twice. Keep one.", [("trade", "fields")])


def _targets(scenario: Scenario) -> Iterator[Fault]:
    for metric, target in scenario.targets.items():
        key = ("targets", metric)
        if target.min is None and target.max is None:
            yield Fault(f"{key_text(key)} needs a min, a max or both.", [key])
        if target.min is not None and target.max is not None and target.min > target.max:
            yield Fault(f"{key_text(key)} cannot be met: min {target.min:g} is above max {target.max:g}.", [key])
