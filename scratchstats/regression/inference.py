"""Tests and intervals, for a coefficient or for a prediction.

Any of these estimates is a weighted sum of the y's, so with normal errors it is normal too. Its
standard error uses s in place of the unknown σ, and that turns the normal into Student's t. So one
test and one interval serve them all.
"""

from scratchstats.tracing import Number, Numbers, sqrt, step


def t_statistic(estimate: Number, se: Number) -> Number:
    """Count how many standard errors the estimate lies from 0."""
    return step("t", estimate / se, of=se)


def t_against(estimate: Number, null: Number, se: Number) -> Number:
    """Count how many standard errors the estimate lies from some other null value."""
    return t_statistic(estimate - null, se)


def interval(estimate: Numbers, t_critical: Number, se: Numbers) -> tuple[Numbers, Numbers]:
    """Return the values that a test would not reject.

    >>> interval(estimate=10, t_critical=2, se=1.5)
    (7.0, 13.0)
    """
    margin = step("margin", t_critical * se, of=se)
    return step("lower", estimate - margin, of=se), step("upper", estimate + margin, of=se)


def mean_error(sigma: Number, h0: Numbers) -> Numbers:
    """Return the standard error of the mean response at a point whose leverage is h₀."""
    return step("se_mean", sigma * sqrt(h0))


def prediction_error(sigma: Number, h0: Numbers) -> Numbers:
    """Return the standard error of one new observation, which has an error of its own as well."""
    return step("se_prediction", sigma * sqrt(1 + h0))
