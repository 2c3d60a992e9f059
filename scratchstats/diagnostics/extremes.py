"""The rare rows at which floats fail the influence measures. You may skip this file.

Type 99999999 for a predictor, and that row's 1 − h is too small for floats to tell from 0. Type it
for a response, and the same goes for what is left of SSE without the row. These are the very rows
that the measures exist to find, so we work them out again in 60 digits. There are never many.
"""

from decimal import Decimal
from typing import Any

import numpy as np

from scratchstats.data.columns import Rows
from scratchstats.diagnostics.careful import NO_ROOM
from scratchstats.regression.fit import Fit
from scratchstats.regression.matrix_solution import MatrixSolution
from scratchstats.regression.rows import cross_multiplied, sixty_digits
from scratchstats.tracing import Column, plain
from scratchstats.tracing.steps import is_rounding, is_tracing, untraced

NEARLY_ALL = 1 - 1e-4  # a difference that cancels further than this is worked out again
NOISE = Decimal("1e-28")  # the share of Σy² that the rounding of the data could leave in SSE

Known = tuple[Column, ...]  # a column, or nothing if floats will do


def residuals_and_room(fit: Fit) -> tuple[Column, Known]:
    """Return e and, if any leverage is near 1, the room 1 − h."""
    work = fit.working()
    h = plain(work.leverages) if is_tracing() else work.leverages
    if h.max() < NEARLY_ALL or is_rounding():
        return work.residuals, ()
    rows, residuals, room = np.flatnonzero(h >= NEARLY_ALL), plain(work.residuals), 1 - h
    with untraced(), sixty_digits():
        residuals[rows], room[rows] = _worked_again(_solution(fit), rows)
    room[room <= NO_ROOM] = 0
    return work.residuals if is_tracing() else residuals, (room,)


def mended_near_one(fit: Fit, h: Column) -> Column:
    """Return the leverages, with any that is 1 but for rounding made exactly 1."""
    known = residuals_and_room(fit)[1] if h.max() >= NEARLY_ALL else ()
    return np.where(h < NEARLY_ALL, h, 1 - known[0]) if known else h


def left_without_row(fit: Fit, rstandard: Column) -> Known:
    """Return df − rstandard², if any row accounts for nearly all of SSE."""
    df, squares = fit.df_residual, plain(rstandard) ** 2
    if not len(rows := np.flatnonzero(squares > df * NEARLY_ALL)) or is_rounding():
        return ()
    left = df - squares
    left[rows] = df * _share_of_sse_left(fit, rows) if df > 1 else 0
    return (left,)


def _share_of_sse_left(fit: Fit, rows: Rows) -> Column:
    """Leaving a row out takes e² / (1 − h) off SSE."""
    with untraced(), sixty_digits():
        solution, products = _solution(fit), cross_multiplied(fit.design)[2]
        yty, xty = products[-1, -1], products[:-1, -1]
        sse = yty - solution.solved.beta[:, 0] @ xty
        e, room = _worked_again(solution, rows)
        left = sse - e**2 / room
        return np.array([part / sse if part > NOISE * yty else 0 for part in left], dtype=float)


def _worked_again(solution: MatrixSolution, rows: Rows) -> tuple[Any, Any]:
    """Return y − x′β̂ and 1 − x′(X′X)⁻¹x for these rows, as Decimals."""
    columns = solution.x.T if isinstance(solution.x, np.ndarray) else solution.x
    x = np.array([[Decimal(column[i]) for column in columns] for i in rows])
    y = np.array([Decimal(solution.y[i]) for i in rows])
    beta, inverse = solution.solved.beta[:, 0], solution.solved.inverse
    return y - x @ beta, 1 - (x @ inverse * x).sum(axis=1)


def _solution(fit: Fit) -> MatrixSolution:
    solution = fit.working().solution
    return solution if isinstance(solution, MatrixSolution) else MatrixSolution(fit.design)
