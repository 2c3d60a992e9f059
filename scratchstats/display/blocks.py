"""The blocks that a page is made of. A result describes itself as a list of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scratchstats.display.maths import Digits, Maths

Cell = str | Maths  # a str is plain text, whatever it contains

GAP = "⋮"
MOST_ROWS = 20  # a longer table shows only its ends
END_ROWS = 5


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    """Plain text. One that leads in sits directly above the next block."""

    text: str
    leads_in: bool = False


class Lines(NamedTuple):
    """Plain text that keeps its line breaks."""

    lines: Sequence[str]
    leads_in: bool = False


class Equation(NamedTuple):
    """Sides joined by equals signs, and perhaps a remark, in plain text, to follow them."""

    sides: Sequence[Maths]
    remark: str = ""


class Matrix(NamedTuple):
    """An equation whose last side is a matrix, perhaps with a rule before one of its columns."""

    sides: Sequence[Maths]
    rows: Sequence[Sequence[Cell]]
    rule_before: int | None = None


class Grid(NamedTuple):
    """A table. Its first `left` columns are aligned left; a compact one is spaced as R's are."""

    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    totals: Sequence[Cell] = ()
    left: int = 0
    compact: bool = False
    leads_in: bool = False


Block = Heading | Paragraph | Lines | Equation | Matrix | Grid


def rows_to_show(n: int, all_rows: bool = False) -> list[int | None]:
    """Return the indexes of the rows to print, with None where rows are left out.

    >>> rows_to_show(50)
    [0, 1, 2, 3, 4, None, 45, 46, 47, 48, 49]
    """
    if all_rows or n <= MOST_ROWS:
        return list(range(n))
    return [*range(END_ROWS), None, *range(n - END_ROWS, n)]


def note_blocks(notes: Sequence[str]) -> list[Block]:
    """Return a paragraph for each note."""
    return [Paragraph(f"Note: {note}") for note in notes]


def number_cells(texts: Sequence[str]) -> list[Cell]:
    """Mark written numbers as numbers, so that each format gives them a true minus sign."""
    return [Digits(text) for text in texts]
