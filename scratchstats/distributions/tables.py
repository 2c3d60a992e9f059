"""The tables at the back of a textbook, computed afresh."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from scratchstats.display.blocks import Block, Cell, Grid, Heading, Paragraph
from scratchstats.display.displayable import Displayable
from scratchstats.display.maths import Digits
from scratchstats.display.numbers import fixed, significant
from scratchstats.distributions.chi_square import chi_square_quantile
from scratchstats.distributions.tails import (
    f_critical,
    normal_critical,
    normal_upper_tail,
    t_critical,
)

Margin = Sequence[float]  # the values down the side of a table, or along its top

AREAS = (0.1, 0.05, 0.025, 0.01, 0.005, 0.001, 0.0005)
CHI_SQUARE_AREAS = (0.995, 0.99, 0.975, 0.95, 0.9, 0.1, 0.05, 0.025, 0.01, 0.005)
DF = (*range(1, 31), 40, 50, 60, 80, 100, 120)
NUMERATOR_DF = (1, 2, 3, 4, 5, 6, 7, 8, 12, 24)


@dataclass(frozen=True, repr=False)
class PrintedTable(Displayable):
    """A value for each row and column. NaN, where there is none, is printed as a dash."""

    title: str
    caption: str
    corner: str
    rows: Margin
    columns: Margin
    entry: Callable[[float, float], float]  # of a row and a column
    decimals: int = 3
    two_sided: bool = False  # also head each column with twice its area?
    beside: tuple[str, Margin] | None = None  # a second way to find the row
    notes: tuple[str, ...] = ()

    @property
    def values(self) -> list[list[float]]:
        """The entries, row by row."""
        return [[self.entry(row, column) for column in self.columns] for row in self.rows]

    def blocks(self) -> list[Block]:
        margins = [(self.corner, self.rows), *([self.beside] if self.beside else [])]
        names: list[Cell] = [name for name, _ in margins]
        labels = zip(*(_labels(margin) for _, margin in margins))
        body = [[*label, *map(self._cell, row)] for label, row in zip(labels, self.values)]
        header = [*names, *_labels(self.columns)]
        if self.two_sided:
            blank = [""] * len(names)
            header = ["one tail", *blank[1:], *_labels(self.columns)]
            doubled = _labels([2 * min(area, 1 - area) for area in self.columns])
            body[:0] = [["two tails", *blank[1:], *doubled], [*names, *[""] * len(doubled)]]
        return [Heading(self.title), Paragraph(self.caption), Grid(header, body)]

    def data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("title", "rows", "columns", "values")}

    def _cell(self, value: float) -> Cell:
        if math.isnan(value):
            return "–"
        if value >= 1e6 or 0 < value < 10**-self.decimals:
            return Digits(f"{value:.1e}".replace("e-0", "e-").replace("e+0", "e").replace("+", ""))
        return Digits(fixed(value, self.decimals if value < 100 else 2 if value < 1000 else 0))


def normal_table() -> PrintedTable:
    """Return Φ(z), with z's first decimal down the side and its second along the top."""
    return PrintedTable(
        "The standard normal distribution",
        "Each entry is the area below z, where z is its row plus its column. The area above z, "
        "which is also the area below −z, is 1 minus the entry.",
        "z",
        [tenths / 10 for tenths in range(35)],
        [hundredths / 100 for hundredths in range(10)],
        lambda row, column: normal_upper_tail(-(row + column)),
        decimals=4,
    )


def t_table(df: Margin = (), areas: Margin = ()) -> PrintedTable:
    """Return critical values of t. On infinite degrees of freedom, t is the normal."""
    return PrintedTable(
        "Critical values of t",
        "Each entry has the one-tail area above it. A t at least this large is significant.",
        "df",
        df or (*DF, math.inf),
        areas or AREAS,
        lambda df, area: t_critical(area, df) if df < math.inf else normal_critical(area),
        two_sided=True,
    )


def chi_square_table(df: Margin = (), areas: Margin = ()) -> PrintedTable:
    """Return critical values of χ²."""
    return PrintedTable(
        "Critical values of χ²",
        "Each entry has the area at the top of its column above it.",
        "df",
        df or DF,
        areas or CHI_SQUARE_AREAS,
        lambda df, area: chi_square_quantile(1 - area, area, df),
    )


def f_table(df: Margin = (), areas: Margin = ()) -> PrintedTable:
    """Return critical values of F: for one area (0.05 unless given), or for one pair of df."""
    if df:
        return PrintedTable(
            f"Critical values of F with df1 = {df[0]:.15g}",
            "Each entry has the area at the top of its column above it.",
            "df2",
            df[1:],
            areas or AREAS,
            lambda df2, area: f_critical(area, df[0], df2),
        )
    (area,) = areas or (0.05,)
    return PrintedTable(
        f"Critical values of F with {significant(area)} above them",
        "The numerator's df1 runs along the top, and the denominator's df2 down the side.",
        "df2",
        (*DF, math.inf),
        NUMERATOR_DF,
        lambda df2, df1: _critical_f(area, df1, df2),
        decimals=2,
    )


def _critical_f(area: float, df1: float, df2: float) -> float:
    """On infinite df2 the denominator is exactly 1, which leaves χ² / df1."""
    if df2 == math.inf:
        return chi_square_quantile(1 - area, area, df1) / df1
    return f_critical(area, df1, df2)


def _labels(margin: Margin) -> list[Cell]:
    return [Digits(significant(value, 10)) for value in margin]
