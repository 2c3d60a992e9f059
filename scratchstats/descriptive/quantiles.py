"""Quantiles: the values that cut the ordered data into given shares.

Put the data in order and number them 1 to n. The p-th quantile lies a share p of the way from
position 1 to position n. That usually falls between two values, and we go between them in a
straight line. Books differ on the rule; this is R's default, type 7 of Hyndman and Fan (1996).
"""

import math

import numpy as np

from scratchstats.display.maths import Brackets, Letter, Subscript
from scratchstats.tracing import Column, Number, plain, primitive, step


def in_order(x: Column) -> Column:
    """Return the values from the smallest to the largest."""
    return step("sorted", sort(x), of=x)


def quantile(ordered: Column, n: Number, share: Number) -> Number:
    """Return the value that has this share of the data below it.

    >>> print(quantile(np.array([10.0, 20.0, 40.0, 80.0]), n=4, share=0.5))
    30.0
    """
    position = step("position", 1 + (n - 1) * share)
    below, above = math.floor(plain(position)), math.ceil(plain(position))
    low, high = nth(ordered, below), nth(ordered, above)
    return step("quantile", low if below == above else low + (position - below) * (high - low))


@primitive("sorted", exact=True)
def sort(x: Column) -> Column:
    """Return a sorted copy."""
    return np.sort(x)


@primitive(lambda _, position: Subscript(Letter("x"), Brackets(position)), exact=True)
def nth(ordered: Column, position: int) -> Number:
    """Return the value at a position, counting from 1."""
    value: Number = ordered[int(position) - 1]
    return value
