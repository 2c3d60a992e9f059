"""The row-by-row working table of a run of steps, and matrices, as display blocks."""

from __future__ import annotations

from collections.abc import Sequence

from scratchstats.display import maths as m
from scratchstats.display.blocks import GAP, Cell, Grid, Matrix, number_cells, rows_to_show
from scratchstats.display.numbers import DIGITS, aligned, fixed, significant
from scratchstats.tracing.arithmetic import add_up, is_exact
from scratchstats.tracing.notation import Letters, formula
from scratchstats.tracing.records import Record

MOST_VARIABLES = 4  # more than this are shown only where a column is made directly from them


def columns_of(steps: Sequence[Record]) -> list[Record]:
    """Return the columns that these steps make, those that they use, and the data behind them."""
    columns = {column for step in steps for column in (step, *step.operands) if column.rank == 1}
    rows = len(next(iter(columns)).value)
    data = {column for step in steps for column in step.variables if len(column.value) == rows}
    if len(data) <= MOST_VARIABLES and not any(c.term.kind == "sorted" for c in columns):
        columns |= data
    return sorted((c for c in columns if len(c.value) == rows), key=lambda c: c.position)


def working_table(columns: Sequence[Record], letters: Letters, all_rows: bool) -> Grid:
    """Return a table with a row for each observation, and the totals."""
    rows = rows_to_show(len(columns[0].value), all_rows)
    names = next((column.row_names for column in columns if column.row_names), None)
    first: list[Cell] = [GAP if i is None else names[i] if names else str(i + 1) for i in rows]
    header: list[Cell] = [m.Letter("i"), *(formula(column, letters) for column in columns)]
    *body, totals = zip([*first, m.Letter("Σ")], *(_cells(column, rows) for column in columns))
    is_named = not str(first[0]).isdigit()
    return Grid(header, body, totals if any(totals[1:]) else (), left=int(is_named))


def matrix(record: Record, sides: Sequence[m.Maths], all_rows: bool) -> Matrix:
    """Return a step whose value is a matrix."""
    rows = rows_to_show(len(record.value), all_rows)
    columns = [
        _with_gaps(_entries([c[i] for i in rows if i is not None]), rows) for c in record.value.T
    ]
    is_augmented = record.term.kind == "tableau"
    return Matrix(sides, list(zip(*columns)), len(record.value) if is_augmented else None)


def _entries(values: Sequence[float]) -> list[str]:
    return [significant(value, spare=3) for value in values]


def _cells(column: Record, rows: Sequence[int | None]) -> list[Cell]:
    values = [column.value[i] for i in rows if i is not None]
    texts = aligned(values, 10 if column.expression is None else DIGITS)
    cells = _with_gaps(texts, rows)
    if not column.term.quantity.totalled:
        return [*cells, ""]
    total = add_up(column.value)
    if not is_exact(column.value) and abs(total) < 1e-12 * abs(column.value).sum():
        total = 0  # what is left of a total that cancels is only the floats' rounding
    return [*cells, m.Digits(_under(texts, total))]


def _under(cells: Sequence[str], total: float) -> str:
    """Write a total with the decimals of the cells above it."""
    if any("e" in cell for cell in cells):
        return significant(total)
    return fixed(total, max(len(cell.partition(".")[2]) for cell in cells))


def _with_gaps(texts: Sequence[str], rows: Sequence[int | None]) -> list[Cell]:
    cells = iter(number_cells(texts))
    return [GAP if i is None else next(cells) for i in rows]
