"""Tail areas and critical values as other formulas use them: one line each, like a table look-up.

None of them raises. An undefined statistic, or impossible degrees of freedom, gives NaN.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from scratchstats.display.maths import Brackets, Letter, Maths, Sign, call, notation, row
from scratchstats.distributions.chi_square import chi_square_tails
from scratchstats.distributions.distribution import FEWEST_DF, MOST_DF
from scratchstats.distributions.fisher_f import f_quantile, f_tails
from scratchstats.distributions.normal import normal_tails
from scratchstats.distributions.normal_quantile import normal_quantiles
from scratchstats.distributions.student_t import t_quantile, t_tails
from scratchstats.tracing import Number, primitive


def _chance_that(variable: str) -> Callable[..., Maths]:
    """Return the layout P(T(df) ≥ t)."""

    def lay_out(value: Maths, *df: Maths) -> Maths:
        left = call(variable, *df) if df else notation(variable)
        return row(Letter("P"), Brackets(row(left, Sign("≥"), value)))

    return lay_out


@primitive(_chance_that("T"))
def t_upper_tail(t: Number, df: Number) -> Number:
    """Return P(T ≥ t).

    >>> round(t_upper_tail(2.306, 8), 4)
    0.025
    """
    return t_tails(float(t), float(df))[1] if _is_df(df) else math.nan


@primitive(_chance_that("F"))
def f_upper_tail(f: Number, df1: Number, df2: Number) -> Number:
    """Return P(F ≥ f)."""
    return f_tails(float(f), float(df1), float(df2))[1] if _is_df(df1) and _is_df(df2) else math.nan


@primitive(_chance_that("χ^[2]"))
def chi_square_upper_tail(x: Number, df: Number) -> Number:
    """Return P(χ² ≥ x)."""
    return chi_square_tails(float(x), float(df))[1] if _is_df(df) else math.nan


@primitive(_chance_that("Z"))
def normal_upper_tail(z: Number) -> Number:
    """Return P(Z ≥ z)."""
    return normal_tails(float(z))[1]


@primitive("t")
@lru_cache(maxsize=1024)
def t_critical(upper_area: Number, df: Number) -> Number:
    """Return the t that has this area above it."""
    area = float(upper_area)
    return t_quantile(1 - area, area, float(df)) if _is_df(df) else math.nan


@primitive("F")
@lru_cache(maxsize=1024)
def f_critical(upper_area: Number, df1: Number, df2: Number) -> Number:
    """Return the F that has this area above it."""
    area, is_possible = float(upper_area), _is_df(df1) and _is_df(df2)
    return f_quantile(1 - area, area, float(df1), float(df2)) if is_possible else math.nan


@primitive("z")
@lru_cache(maxsize=1024)
def normal_critical(upper_area: Number) -> Number:
    """Return the z that has this area above it."""
    area = np.array(upper_area if 0 <= upper_area <= 1 else math.nan, dtype=float)
    return float(normal_quantiles(1 - area, area))


def _is_df(df: Number) -> bool:
    return FEWEST_DF <= df <= MOST_DF
