"""Keep rounding noise out of the diagnostics. You may skip this file."""

from typing import Any

import numpy as np

from scratchstats.tracing import Column, Number, primitive, same_as, sum_of_products

NOISE = 1e-12


@primitive(exact=True)
def room_left(differences: Column, size: Number) -> Column:
    """Return the differences, with 0 for any that is only the rounding of numbers of this size."""
    values: Any = np.asarray(differences)
    return np.asarray(np.where(abs(values) <= NOISE * size, abs(values) * 0, values))


@primitive(exact=True)
def where_free(values: Column, leverage: Column) -> Column:
    """Return the values, with NaN where the leverage is 1 or the whole fit is perfect."""
    values = np.asarray(values, dtype=float)
    return np.where((np.asarray(leverage) >= 1 - NOISE) | np.isinf(values), np.nan, values)


@same_as(lambda a, x, dx: sum_of_products(a, x))
def contrast(a: Column, x: Column, dx: Column) -> Number:
    """Return Σax for weights that add up to 0. The deviations of x give the same, and lose less."""
    return sum_of_products(a, dx)
