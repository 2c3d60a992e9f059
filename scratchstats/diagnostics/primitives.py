"""Small operations that the checks are written in. Each is one operation in a trace."""

import math
from typing import Any

import numpy as np

from scratchstats.display import maths as m
from scratchstats.display.text import one_line
from scratchstats.distributions.normal_quantile import normal_quantiles
from scratchstats.tracing import Column, Matrix, Number, primitive


@primitive(lambda _: m.Letter("i"))
def positions(column: Column) -> Column:
    """Return 1, 2, …, n."""
    return np.arange(1.0, len(column) + 1)


@primitive("Φ^[−1]")
def normal_quantile(area: Column) -> Column:
    """Return each z that has this area below it."""
    return normal_quantiles(area, 1 - area)


def _place_from_end(column: m.Maths, place: m.Maths) -> m.Maths:
    before = int(one_line(place)) - 1
    return m.row(column, m.notation(f"(n − {before})" if before else "(n)"))


@primitive(_place_from_end)
def from_end(column: Column, place: int) -> Any:
    """Return the last value for place 1, and the one before it for place 2."""
    return column[-int(place)]


def _ends_replaced(column: m.Maths, *ends: m.Maths) -> m.Maths:
    both_signs = [part for end in ends for part in (m.Word(" and "), m.Letter("±"), end)]
    return m.row(column, m.Word(", with "), *both_signs[1:], m.Word(" at the ends"))


@primitive(_ends_replaced)
def with_ends(column: Column, *ends: Number) -> Column:
    """Return the column with its last values replaced, and its first ones by their negatives.

    >>> with_ends(np.zeros(5), 9, 8)
    array([-9., -8.,  0.,  8.,  9.])
    """
    outermost_first = np.array(ends)
    return np.concatenate([-outermost_first, column[len(ends) : -len(ends)], outermost_first[::-1]])


@primitive("arcsin")
def arcsine(value: Number) -> Number:
    """Return the angle, in radians, that has this sine."""
    return math.asin(value)


@primitive(lambda top: m.Ratio(top, m.Letter("π")))
def over_pi(value: Number) -> Number:
    """Return value / π."""
    return value / math.pi


@primitive(exact=True)
def between_0_and_1(share: Number) -> Number:
    """Return a share, but exactly 0 or 1 where only rounding has moved it from there."""
    return 0.0 if share < 2e-15 else 1.0 if share > 1 - 2e-15 else share


@primitive("min", exact=True)
def smaller(a: Number, b: Number) -> Number:
    """Return the smaller of two numbers."""
    return min(a, b)


@primitive(lambda column: m.call("max", column))
def largest(column: Column) -> Number:
    """Return the largest value that is defined."""
    return float(np.fmax.reduce(column))


@primitive("previous", exact=True)
def previous(column: Column) -> Column:
    """Return the value in the row before each row. The first row has none, and gets 0."""
    return np.concatenate([0 * column[:1], column[:-1]])


@primitive(lambda e: m.row(e, m.Sign("−"), m.call("previous", e)), exact=True)
def change(column: Column) -> Column:
    """Return each value less the one before it. The first row has no change."""
    return np.diff(column, prepend=column[:1])


@primitive("det", exact=True)
def determinant(matrix: Matrix) -> Any:
    """Return the determinant of a positive definite matrix: the product of its pivots."""
    product = 1
    while len(matrix):
        product *= matrix[0, 0]
        matrix = matrix[1:, 1:] - np.outer(matrix[1:, 0], matrix[0, 1:] / matrix[0, 0])
    return product


def _range_of(matrix: m.Maths, start: m.Maths, stop: m.Maths) -> m.Maths:
    span = f"{int(one_line(start)) + 1}…{one_line(stop)}"
    return m.row(matrix, m.notation(f"[{span}, {span}]"))


@primitive(_range_of, exact=True)
def block(matrix: Matrix, start: int, stop: int) -> Matrix:
    """Return a square on the diagonal. The page counts rows and columns from 1."""
    return matrix[int(start) : int(stop), int(start) : int(stop)]
