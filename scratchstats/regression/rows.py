"""Operations on all the rows of a design matrix: X′X, Xβ̂ and x′(X′X)⁻¹x.

Each is a line of matrix algebra, and on data of hand size we do just that. On floats they need
care, which is what the rest of this file is. You may skip it.

Untraced, a long X is never built: it stays a tuple of columns, taken a block of rows at a time.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from typing import Any, cast

import numpy as np

from scratchstats.display import maths as m
from scratchstats.errors import StatsError
from scratchstats.formula.design import Design
from scratchstats.regression.cross_products import cross_products
from scratchstats.regression.least_squares import Pivot
from scratchstats.regression.matrices import rough_root
from scratchstats.tracing import Column, Matrix, given, plain, primitive, variable
from scratchstats.tracing.arithmetic import HAND_CELLS, as_floats, as_typed, is_exact
from scratchstats.tracing.expressions import as_node
from scratchstats.tracing.long_columns import blocks
from scratchstats.tracing.steps import is_tracing

MOST_TRACED_COLUMNS = 30
BLOCK = 4096  # rows; with ten predictors, a longer product would be shared among threads


def sixty_digits() -> AbstractContextManager[Context]:
    """Return a context in which Decimals keep 60 digits, whatever the caller's settings."""
    return localcontext(Context(prec=60))


def cross_multiplied(design: Design) -> tuple[Matrix, Column, Matrix]:
    """Return X, y, and the sums of products of all their columns."""
    is_hand_size = design.n * len(design.names) <= HAND_CELLS
    columns, y = design.as_typed() if is_hand_size else (design.columns, design.y)
    if not is_tracing():
        x = np.column_stack(columns) if is_hand_size else cast(Matrix, columns)
        return x, y, cross_products([*columns, y])
    x, y = as_matrix("design", columns), variable("y", y, design.response, design.row_names)
    return x, y, _products(x, y)


def as_matrix(kind: str, columns: Sequence[Any]) -> Matrix:
    """Bring columns into the working as a matrix."""
    if not is_tracing():
        return cast(Matrix, columns)
    if len(columns) > MOST_TRACED_COLUMNS:
        raise StatsError(
            f"a trace holds at most {MOST_TRACED_COLUMNS} coefficients, and this model has "
            f"{len(columns)}; fit it without a trace or rounding"
        )
    return given(kind, np.column_stack(columns))


def constant(values: Matrix) -> Matrix:
    """Return an array that a trace knows again, so that a step which uses it is not repeated."""
    return cast(Matrix, as_node(values)) if is_tracing() else values


def in_floats(column: Any) -> Column:
    """Come back to floats, if a column was worked out in Decimals."""
    is_array = isinstance(column, np.ndarray)
    return cast(Column, column.astype(float, copy=False) if is_array else column)


@primitive(lambda *_: m.Word(""), exact=True)
def _products(x: Matrix, y: Column) -> Matrix:
    with sixty_digits():
        return cast(Matrix, as_typed(cross_products([*x.T, y])))


@primitive(lambda _: m.notation("X′X"), exact=True)
def xtx_in(products: Matrix) -> Matrix:
    """Return X′X."""
    return products[:-1, :-1]


@primitive(lambda _: m.notation("X′y"), exact=True)
def xty_in(products: Matrix) -> Matrix:
    """Return X′y."""
    return products[:-1, -1:]


@primitive(lambda _: m.notation("y′y"), exact=True)
def yty_in(products: Matrix) -> Any:
    """Return y′y."""
    return products[-1, -1]


@primitive(lambda x, beta, _: m.row(x, beta), exact=True)
def combination(x: Matrix, beta: Matrix, centre: Column) -> Any:
    """Return Xβ̂."""
    if is_exact(x) and is_exact(beta):
        return _one_or_all((x @ beta)[:, 0])
    return _one_or_all(np.concatenate([part[0] for part in _weighted(x, beta.T, centre)]))


@primitive(lambda x, inverse, *_: m.call("diag", m.row(x, inverse, x, m.Letter("′"))), exact=True)
def leverage(x: Matrix, inverse: Matrix, factor: Any, centre: Column) -> Any:
    """Return x′(X′X)⁻¹x for each row x.

    In floats its terms would cancel. But (X′X)⁻¹ = T′T for a triangular T that the elimination
    gives, so it is also the sum of squares of Tx, in which nothing cancels.
    """
    if is_exact(x) and is_exact(inverse):
        return _one_or_all((x @ inverse * x).sum(axis=1))
    squares = [np.einsum("ji,ji->i", part, part) for part in _weighted(x, factor, centre)]
    return _one_or_all(np.concatenate(squares))


def triangular_factor(pivots: Sequence[Pivot]) -> Matrix:
    """Return T: each row makes one column's leftover part, scaled to a length of 1."""
    rows = [(pivot.row[len(pivot.row) // 2 + 1 :], pivot.row[pivot.column]) for pivot in pivots]
    with sixty_digits():
        return np.array([row / rough_root(square) for row, square in rows])


def centre_of(design: Design, xtx: Matrix) -> Column:
    """Return the means of the columns if there is an intercept to take them up, and else zeros."""
    centre = np.zeros(len(design.names))
    if design.has_intercept:
        centre[1:] = plain(xtx)[0, 1:] / design.n
    return centre


def _weighted(x: Any, weights: Matrix, centre: Column) -> Iterator[Matrix]:
    """Yield weights × X′ by blocks of rows. Centred columns keep large offsets from cancelling."""
    columns = as_floats(x).T if isinstance(x, np.ndarray) else x
    centre, kind = as_floats(centre), type(weights.flat[0])
    with sixty_digits():
        at_centre = weights @ np.array([kind(value) for value in centre.tolist()])
    rough, at_centre = map(in_floats if kind is Decimal else as_floats, (weights, at_centre))
    space = np.empty((len(columns), min(len(columns[0]), BLOCK)))
    for rows in blocks(len(columns[0]), BLOCK):
        block = space[:, : len(columns[0][rows])]
        for column, mean, out in zip(columns, centre, block):
            np.subtract(column[rows], mean, out=out)
        product = rough @ block
        product += at_centre[:, None]
        yield product


def _one_or_all(values: Any) -> Any:
    return values[0] if len(values) == 1 else values
