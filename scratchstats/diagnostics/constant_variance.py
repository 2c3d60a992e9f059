"""Is the scatter the same at every fitted value? The score test for non-constant variance.

A squared residual estimates the variance at its own row. If that variance rises or falls with the
fitted value, the squared residuals have a trend in it. So fit a straight line to them, and ask
whether it explains more than chance would.

The test is due to Breusch and Pagan (1979) and to Cook and Weisberg (1983). This is its original
form, which assumes normal errors, and not Koenker's studentised one.
"""

from scratchstats.descriptive.careful import distance_from_mean
from scratchstats.distributions.tails import chi_square_upper_tail
from scratchstats.regression.line import explained_squares, slope_from_deviations
from scratchstats.tracing import (
    Column,
    Number,
    section,
    step,
    sum_of_products,
    sum_of_squares,
    total,
)


def points(e: Column, fitted: Column, ss_residual: Number, n: Number) -> tuple[Column, Column]:
    """Return u, each squared residual over their average, and v, the centred fitted values."""
    mean_fitted = step("fitted_mean", total(fitted) / n)
    mean_square = step("mean_square", ss_residual / n)
    u = step("ncv_u", e**2 / mean_square)
    return u, step("ncv_v", distance_from_mean(fitted, mean_fitted, fitted))


def trend(u: Column, v: Column) -> tuple[Number, Number]:
    """Fit a line to u against v. Return its slope, and the squares that it explains."""
    s_vv = step("ncv_s_vv", sum_of_squares(v))
    s_uv = step("ncv_s_uv", sum_of_products(u - 1, v))  # the mean of u is 1
    with section(slope="ncv_slope", ss_regression="ncv_explained"):
        slope = slope_from_deviations(s_uv, s_vv)
        return slope, explained_squares(slope, s_uv)


def score_statistic(explained: Number) -> Number:
    """Divide by the variance of u. Under H₀ each u is about χ² on 1 df, whose variance is 2.

    >>> score_statistic(explained=7)
    3.5
    """
    return step("ncv", explained / 2)


def score_pvalue(chi_square: Number) -> Number:
    """Return the chance of a statistic this large. One slope was fitted, so it has 1 df."""
    return step("p", chi_square_upper_tail(chi_square, 1), of=chi_square)
