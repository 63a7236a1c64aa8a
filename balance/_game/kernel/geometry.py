"""The tables that follow from a scenario's board and tile sizes: where each shape's sites lie, and the stencils."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from balance._game.kernel.rules import MAP_GAP, MAP_SIZE, Rules, Stencil
from balance._game.kernel.sites import COVERED_SQUARE, EQUAL_BUILDING, FORBIDDEN
from balance._game.scenario import Scenario
from balance._limits import ROW_NUMBERS, ROWS
from balance._native.lanes import LANES, WIDEST_STRIP
from balance._native.squares import pack
from balance._native.struct import Table


class Outline(NamedTuple):
    """One shape, as Python sees it."""

    height: int
    width: int
    is_built: bool  # huts alone have the others, which need no stencils
    origin: int
    squares: Table  # under site 0


def mask_of(squares: Table) -> tuple[int, int]:
    return pack(sum(1 << square for square in squares.ravel().tolist()))


def grid_of(rules: Rules) -> Table:
    return np.arange(ROWS * rules.columns).reshape(ROWS, rules.columns)


def square_points(scenario: Scenario) -> Table:
    """Trade points by [row, column]."""
    points = np.zeros((ROWS, scenario.board.columns[scenario.game.players]), np.int64)
    points[:, 0] = scenario.trade.harbour_points
    for place in scenario.trade.fields:
        if place.col < points.shape[1]:
            points[ROW_NUMBERS.index(place.row), place.col] = place.points
    return points


def outlines_of(rules: Rules, scenario: Scenario) -> list[Outline]:
    """Those that can be built come first."""
    tiles, grid, outlines, end, scanned = scenario.buildings.values(), grid_of(rules), [], 0, 0
    built = dict.fromkeys((tile.height, tile.width) for tile in tiles if tile.supply != "starter")
    for height, width in built | dict.fromkeys((tile.height, tile.width) for tile in tiles):
        squares = grid[:height, :width].ravel()
        origin = max(end + (LANES if squares[-1] < LANES else MAP_GAP), scanned)
        outlines.append(Outline(height, width, (height, width) in built, origin, squares))
        end = origin + grid.size
        scanned = end + -grid.size % WIDEST_STRIP  # a scan of all its sites reads whole strips
    return outlines


def site_sums(outline: Outline, by_square: Table) -> Table:
    """By site, the sum of a [row, column] table under the shape; 0 where the shape does not fit."""
    sums, rows, columns = np.zeros_like(by_square), ROWS - outline.height + 1, by_square.shape[1] - outline.width + 1
    for row, column in np.ndindex(outline.height, outline.width):
        sums[:rows, :columns] += by_square[row : row + rows, column : column + columns]
    return sums.ravel()


def site_map(outlines: Sequence[Outline], by_site: Sequence[Table]) -> Table:
    joined = np.zeros(MAP_SIZE, np.int64)
    for outline, values in zip(outlines, by_site, strict=True):
        joined[outline.origin : outline.origin + values.size] = values
    return joined


def pack_shapes(rules: Rules, scenario: Scenario) -> None:
    grid, points, outlines = grid_of(rules), square_points(scenario), outlines_of(rules, scenario)
    built = [outline for outline in outlines if outline.is_built]
    sizes = [outline[:2] for outline in outlines]
    for tile, kind in zip(scenario.buildings.values(), rules.kind, strict=False):
        kind.shape = sizes.index((tile.height, tile.width))
        kind.height, kind.width, _, kind.origin, squares = outlines[kind.shape]
        kind.reach, kind.area, kind.footprint = squares[-1], squares.size, np.sum(1 << squares)
        kind.window = (1 << LANES * (kind.reach // LANES + 1)) - 1
    for outline, shape in zip(outlines, rules.shape, strict=False):
        shape.squares[outline.squares] = 1
        shape.record["inside"] = mask_of(grid[: ROWS - outline.height + 1, : rules.columns - outline.width + 1])
        obstacles = _obstacles(built, outline)
        _pack_stencil(shape.obstacles, obstacles)
        _pack_stencil(shape.protection, (obstacles > 0) * FORBIDDEN)

    rules.map_size = max((outline.origin + grid.size for outline in built), default=0) + MAP_GAP
    rules.points[:] = site_map(outlines, [site_sums(outline, points) for outline in outlines])
    fits = site_map(built, [site_sums(outline, np.ones_like(grid)) for outline in built])
    rules.open_ground[:] = np.where(fits, 0, FORBIDDEN)
    covering = np.zeros(MAP_SIZE, np.int64)
    for outline in built:
        covering[outline.origin - outline.squares] = 1
    _pack_stencil(rules.permit_stencil, covering)
    _pack_stencil(rules.church_stencil, covering * FORBIDDEN)
    _pack_neighbours(rules, built)


def _obstacles(built: Sequence[Outline], standing: Outline) -> Table:
    """What a building at site 0 adds to Sites.obstacles (B5)."""
    added = np.zeros(MAP_SIZE, np.int64)
    for outline in built:
        sites, overlap = np.unique(np.subtract.outer(standing.squares, outline.squares), return_counts=True)
        larger_by = standing.squares.size - outline.squares.size
        added[outline.origin + sites] = overlap * COVERED_SQUARE
        added[outline.origin + sites] += FORBIDDEN if larger_by > 0 else EQUAL_BUILDING * (larger_by == 0)
    return added


def _pack_stencil(stencil: Stencil, added: Table) -> None:
    starts: list[int] = []
    for at in np.flatnonzero(added).tolist():
        if not starts or at >= starts[-1] + LANES:
            starts.append(at)
    stencil.patches, stencil.start[: len(starts)] = len(starts), starts
    stencil.lanes[: len(starts)] = added[np.add.outer(np.array(starts, int), np.arange(LANES))]


def _pack_neighbours(rules: Rules, built: Sequence[Outline]) -> None:
    rows, columns = np.divmod(grid_of(rules).ravel(), rules.columns)
    down, across = abs(np.subtract.outer(rows, rows)), abs(np.subtract.outer(columns, columns))
    near = np.zeros(down.shape, bool)
    for outline in built:
        near |= (down < outline.height) & (across < outline.width)
    rules.neighbours[: rows.size] = _as_masks(near)
    rules.record["before_last_column"] = mask_of(grid_of(rules)[:, :-1])


def _as_masks(flags: Table) -> Table:
    """Each row as a set of squares."""
    return np.packbits(np.pad(flags, ((0, 0), (0, 128 - len(flags)))), axis=1, bitorder="little").view("<u8")
