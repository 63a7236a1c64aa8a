"""The kinds of plot. Each draws below what its canvas holds already, so they can be stacked.

An estimate is (value, low, high) or a mapping with those keys, as in a summary. None and NaN stand for unknown.
With the unit of a share, numbers from 0 to 1 are shown as percentages.
"""

from balance._report.charts.curves import Series, curves, frame
from balance._report.charts.grids import habit_plot, heat_map
from balance._report.charts.rows import Mark, Row, row_plot, rows, simple_rows, stacked_rows
from balance._report.charts.scales import Band, Bare, Reference

__all__ = [
    "Band",
    "Bare",
    "Mark",
    "Reference",
    "Row",
    "Series",
    "curves",
    "frame",
    "habit_plot",
    "heat_map",
    "row_plot",
    "rows",
    "simple_rows",
    "stacked_rows",
]
