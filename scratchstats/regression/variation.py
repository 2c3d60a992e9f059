"""How much of the variation in y a model explains: the analysis of variance.

Each y − ȳ is the part that the model explains, ŷ − ȳ, plus the residual, y − ŷ. Least squares makes
those two parts unrelated, so their squares add up too: SST = SSR + SSE. Nearly every measure of a
fit is made from these three sums. They are the same for the line and for any other model.
"""

import math

from scratchstats.correlation.pearson import within_one
from scratchstats.tracing import Column, Number, log, sqrt, step


def residuals(y: Column, fitted: Column) -> Column:
    """Return what the model misses each row by."""
    return step("residual", y - fitted)


def residual_df(n: Number, k: Number) -> Number:
    """Each of the k coefficients uses up one of the n degrees of freedom."""
    return step("df", n - k)


def residual_mean_square(ss_residual: Number, df: Number) -> Number:
    """Estimate σ², the variance of the errors."""
    return step("mse", ss_residual / df)


def residual_standard_error(mse: Number) -> Number:
    """Estimate σ."""
    return step("sigma", sqrt(mse))


def regression_mean_square(ss_regression: Number, df_regression: Number) -> Number:
    """Return the variation explained for each degree of freedom that it cost."""
    return step("msr", ss_regression / df_regression)


def f_statistic(msr: Number, mse: Number) -> Number:
    """Compare what the model explains with what chance alone would."""
    return step("f", msr / mse)


def r_squared(ss_regression: Number, ss_total: Number) -> Number:
    """Return the share of the variation that is explained.

    >>> r_squared(ss_regression=60, ss_total=150)
    0.4
    """
    return step("r_squared", within_one(ss_regression / ss_total))


def adjusted_r_squared(r_squared: Number, df_total: Number, df: Number) -> Number:
    """Return R² with each sum of squares divided by its degrees of freedom."""
    return step("adj_r_squared", 1 - (1 - r_squared) * df_total / df)


def log_likelihood(ss_residual: Number, n: Number) -> Number:
    """Return the log of the data's normal density, at the σ² that makes it greatest: SSE/n."""
    return step("log_lik", -(n / 2) * (log(2 * math.pi * ss_residual / n) + 1))


def aic(log_lik: Number, k: Number) -> Number:
    """Return Akaike's criterion. As in R, σ counts as a parameter."""
    return step("aic", -2 * log_lik + 2 * (k + 1))


def bic(log_lik: Number, k: Number, n: Number) -> Number:
    """Return Schwarz's criterion, which charges more for each parameter as n grows."""
    return step("bic", -2 * log_lik + log(n) * (k + 1))
