"""The rare rows at which floats fail the influence measures. You may skip this file.

Type 99999999 for a predictor, and that row's 1 − h is too small for floats to tell from 0. Type it
for a response, and the same goes for what is left of SSE without the row. These are the very rows
that the measures exist to find, so we run the same formulas on them again, in 60 digits. There are
never many.
"""

from decimal import Decimal, getcontext
from typing import Any, Literal

import numpy as np

from scratchstats.data.columns import Rows
from scratchstats.diagnostics import influence
from scratchstats.regression.fit import Fit
from scratchstats.regression.matrix_solution import MatrixSolution
from scratchstats.regression.rows import cross_multiplied, sixty_digits
from scratchstats.tracing import Column, plain
from scratchstats.tracing.expressions import with_value
from scratchstats.tracing.steps import is_rounding, is_tracing, untraced

NEARLY_ALL = 1 - 1e-4  # a difference that cancels further than this is worked out again
NO_ROOM = 1e-20  # a leverage this close to 1 is 1
NOISE = Decimal("1e-28")  # the share of Σy² that the rounding of the data could leave in SSE

Measure = Literal["leverage", "rstandard", "rstudent", "cooks_distance"]


def mended(fit: Fit, measure: Measure, column: Column) -> Column:
    """Return a measure with its delicate rows worked again, and NaN where it is undefined."""
    if measure != "leverage" and not plain(fit.working().sigma) > 0:
        return with_value(column, np.full(fit.n, np.nan))
    if not len(rows := _delicate_rows(fit, column if measure == "rstudent" else None)):
        return column
    values = plain(column)
    if is_rounding():
        return with_value(column, np.where(np.isinf(values), np.nan, values))
    with untraced(), sixty_digits():
        values[rows] = _worked_again(fit, rows)[measure]
    return with_value(column, values)


def _delicate_rows(fit: Fit, rstudent: Column | None) -> Rows:
    h = fit.working().leverages
    is_delicate = (plain(h) if is_tracing() else h) >= NEARLY_ALL
    if rstudent is not None:  # rstudent² / (df − 1) is a row's part of SSE, over the rest
        most = (fit.df_residual - 1) / (1 - NEARLY_ALL)
        is_delicate |= ~(plain(rstudent) ** 2 < most)
    return is_delicate.nonzero()[0]


def _worked_again(fit: Fit, rows: Rows) -> dict[str, Any]:
    getcontext().clear_traps()
    solution, products = _solution(fit), cross_multiplied(fit.design)[2]
    yty, xty, df = products[-1, -1], products[:-1, -1], fit.df_residual
    sse = yty - solution.solved.beta[:, 0] @ xty
    e, h = _residuals_and_leverages(solution, rows)
    is_forced = (1 - h).astype(float) <= NO_ROOM
    rstandard = influence.standardised_residuals(e, (abs(sse) / max(df, 1)).sqrt(), h)
    rstandard[is_forced] = Decimal("NaN")
    rstudent = influence.studentised_residuals(rstandard, df).astype(float)
    is_the_only_miss = (sse - e**2 / (1 - h) - NOISE * yty).astype(float) <= 0
    endless = rstandard.astype(float) * (np.inf if df > 1 else np.nan)
    return {
        "leverage": np.where(is_forced, 1, h),
        "rstandard": rstandard,
        "rstudent": np.where(is_the_only_miss | (df == 1), endless, rstudent),
        "cooks_distance": influence.cooks_distances(rstandard, h, fit.k),
    }


def _residuals_and_leverages(solution: MatrixSolution, rows: Rows) -> tuple[Any, Any]:
    """Return y − x′β̂ and x′(X′X)⁻¹x for these rows, as Decimals."""
    columns = solution.x.T if isinstance(solution.x, np.ndarray) else solution.x
    x = np.array([[Decimal(column[i]) for column in columns] for i in rows])
    y = np.array([Decimal(solution.y[i]) for i in rows])
    beta, inverse = solution.solved.beta[:, 0], solution.solved.inverse
    return y - x @ beta, (x @ inverse * x).sum(axis=1)


def _solution(fit: Fit) -> MatrixSolution:
    solution = fit.working().solution
    return solution if isinstance(solution, MatrixSolution) else MatrixSolution(fit.design)
