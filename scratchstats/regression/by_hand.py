"""Short cuts for working a regression by hand, or for filling the gaps in a printed table.

They save finding the residuals. They also subtract numbers that may be nearly equal, so `lm` does
not use them, and by hand they need plenty of digits.
"""

from collections.abc import Sequence

from scratchstats.tracing import Column, Number, Numbers, step, sum_of_squares


def residual_squares_by_subtraction(ss_total: Number, ss_regression: Number) -> Number:
    """Return what the model leaves unexplained."""
    return step("ss_residual", ss_total - ss_regression)


def explained_squares_from_sums(s_xy: Number, s_xx: Number) -> Number:
    """Return the line's SSR, with no need for its slope."""
    return step("ss_regression", s_xy**2 / s_xx)


def explained_squares_from_fitted(fitted: Column, mean_y: Number) -> Number:
    """Return SSR by its definition."""
    return step("ss_regression", sum_of_squares(fitted - mean_y))


def r_squared_from_residuals(ss_residual: Number, ss_total: Number) -> Number:
    """Return all but the share that is unexplained."""
    return step("r_squared", 1 - ss_residual / ss_total)


def f_from_r_squared(r_squared: Number, df_regression: Number, df: Number) -> Number:
    """Return F. It is MSR / MSE, with top and bottom divided by SST.

    >>> f_from_r_squared(r_squared=0.5, df_regression=2, df=10)
    5.0
    """
    return step("f", (r_squared / df_regression) / ((1 - r_squared) / df))


def outlier_limit(sigma: Number) -> Number:
    """Return the size that about 1 in 20 residuals passes by chance."""
    return step("outlier_limit", 2 * sigma)


def two_slopes(
    s_x1x1: Number, s_x2x2: Number, s_x1x2: Number, s_x1y: Number, s_x2y: Number
) -> tuple[Number, Number]:
    """Return the coefficients of two predictors. If S(x₁, x₂) = 0, each is its own line's slope."""
    determinant = step("determinant", s_x1x1 * s_x2x2 - s_x1x2**2)
    first = (s_x2x2 * s_x1y - s_x1x2 * s_x2y) / determinant
    second = (s_x1x1 * s_x2y - s_x1x2 * s_x1y) / determinant
    return first, second


def weighted_sum(coefficients: Sequence[Number], values: Sequence[Numbers]) -> Numbers:
    """Return β̂₁x₁ + β̂₂x₂ + …"""
    total = coefficients[0] * values[0]
    for coefficient, value in zip(coefficients[1:], values[1:]):
        total = total + coefficient * value
    return total
