"""r from other summaries, for questions that give no data.

The slope of y on x is r × sd(y) / sd(x), and that of x on y is r × sd(x) / sd(y). So their product
is r², which is also the line's R². A square has lost its sign, and the slope gives it back.
"""

from collections.abc import Callable

import numpy as np

from scratchstats.correlation.pearson import within_one
from scratchstats.tracing import Column, Number, primitive, sqrt, step
from scratchstats.tracing.arithmetic import as_floats, as_typed

sign: Callable[[Number], Number]
sign = primitive("sign", exact=lambda value: as_typed(np.sign(as_floats(value))))(np.sign)


def r_from_covariance(cov: Number, sd_x: Number, sd_y: Number) -> Number:
    """Take the units out of the covariance.

    >>> r_from_covariance(cov=6, sd_x=2, sd_y=4)
    0.75
    """
    return step("r", within_one(cov / (sd_x * sd_y)))


def r_squared_from_r(r: Number) -> Number:
    """Return the share of the variation in y that a straight line explains."""
    return step("r_squared", r**2)


def r_from_r_squared(r_squared: Number, slope: Number) -> Number:
    """Return the root that has the slope's sign."""
    return step("r", sign(slope) * sqrt(r_squared))


def r_from_slopes(slope: Number, slope_of_x: Number) -> Number:
    """Return the geometric mean of the two lines' slopes."""
    return step("r", sign(slope) * sqrt(slope * slope_of_x))


def ranks_from_order(order_x: Column) -> Column:
    """Turn a list of items, best first, into each item's rank."""
    return step("rank", places(order_x), of=order_x)


def _places(order: Column) -> Column:
    """Return where item 1 comes in the order, then item 2, and so on.

    >>> places(np.array([2, 4, 1, 3]))
    array([3., 1., 4., 2.])
    """
    return np.array(np.argsort(order) + 1, dtype=float)


places = primitive("place", exact=lambda order: as_typed(_places(as_floats(order))))(_places)
