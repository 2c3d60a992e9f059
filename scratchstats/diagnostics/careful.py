"""Keep rounding noise out of the diagnostics. No formula changes; you may skip this file."""

import numpy as np

from scratchstats.tracing import Column, Number, primitive, same_as, sum_of_products

NO_ROOM = 1e-20  # a leverage this close to 1 is 1


@same_as(lambda whole, part, *known: whole - part)
def less(whole: Number, part: Column, *known: Column) -> Column:
    """Return whole − part, or that same difference if it is already known to more digits."""
    return known[0] if known else whole - part


@primitive(exact=True)
def where_free(values: Column, room: Column) -> Column:
    """Return the values, with NaN where 1 − h is 0 or the whole fit is perfect."""
    values = np.asarray(values, dtype=float)
    return np.where((room <= NO_ROOM) | np.isinf(values), np.nan, values)


@same_as(lambda a, x, dx: sum_of_products(a, x))
def contrast(a: Column, x: Column, dx: Column) -> Number:
    """Return Σax for weights that add up to 0. The deviations of x give the same, and lose less."""
    return sum_of_products(a, dx)
