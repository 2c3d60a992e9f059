"""Coding: the step-deviation method, which makes the numbers small enough to square in your head.

Take an assumed mean A from every value and divide by a common step C. The values 120, 150, 190, 220
and 230 become −7, −4, 0, 3 and 4. Any A and any positive C will do.
"""

import math
from fractions import Fraction

import numpy as np

from scratchstats.descriptive.moments import sample_size
from scratchstats.tracing import Column, Number, given, plain, step
from scratchstats.tracing.arithmetic import as_typed

Code = tuple[float, float]  # an origin and a unit


def coded(x: Column, origin: Number, unit: Number) -> Column:
    """Measure x from a new origin, in a new unit."""
    return (x - origin) / unit


def coded_columns(
    x: Column, y: Column, code: tuple[Code, Code] | None = None
) -> tuple[Column, Column]:
    """Return u and v, the coded x and y. With no code given, a handy one is chosen."""
    sample_size(x)  # counted first, so that u, v and their sums share one table
    (a_x, c_x), (a_y, c_y) = code or (handy_code(plain(x)), handy_code(plain(y)))
    origin_x, unit_x = given("origin", a_x, of=x), given("unit", c_x, of=x)
    origin_y, unit_y = given("origin", a_y, of=y), given("unit", c_y, of=y)
    return step("u", coded(x, origin_x, unit_x)), step("v", coded(y, origin_y, unit_y))


def handy_code(x: Column) -> Code:
    """Choose the middle value as origin, and as unit the largest step that divides the gaps.

    >>> handy_code(np.array([120.0, 150, 190, 220, 230]))
    (190.0, 10.0)
    """
    origin = float(np.sort(x)[len(x) // 2])
    gaps = [as_typed(value) - as_typed(origin) for value in x[:100]]
    unit = Fraction(
        math.gcd(*(gap.numerator for gap in gaps)), math.lcm(*(gap.denominator for gap in gaps))
    )
    is_handy = unit * 10_000 > np.ptp(x)
    return origin, float(unit) if is_handy else 1.0
