"""Continued fractions, which turn a tail area from an integral into arithmetic.

    C = q₀ + p₁ / (q₁ + p₂ / (q₂ + p₃ / (q₃ + …)))

Cutting the fraction off after m terms gives its m-th convergent. The convergents close in on C,
usually by a digit or so a term, and we stop when they no longer change.
"""

from collections.abc import Callable, Iterable
from itertools import count, repeat
from typing import Any

import numpy as np

from scratchstats.display.maths import Word
from scratchstats.tracing import Column, Number, primitive, same_as, step

SETTLED = 1e-16  # a relative change this small is lost in a float

Term = tuple[Number, Number]  # a numerator p and a denominator q


def convergents(first: Number, terms: Iterable[Term]) -> list[Number]:
    """Return the convergents until they settle. Each change follows from the last (Steed's method).

    >>> [round(c, 4) for c in convergents(1, [(1, 2)] * 4)]  # on its way to √2
    [1.5, 1.4, 1.4167, 1.4138]
    """
    value, ratio, carried = first, 0.0, 1.0
    values = []
    for p, q in terms:
        ratio = 1 / (q + p * ratio)
        change = carried * p * ratio
        carried = -change * ratio
        value += change
        values.append(value)
        if not abs(change) > SETTLED * value:  # put this way round, NaN stops it too
            break
    return values


def continued_fraction(term: Callable[..., Term]) -> Callable[..., Number]:
    """Turn a formula term(m, *parameters) into the function C(q₀, *parameters).

    A trace sets the terms and the convergents out as a table.
    """

    def until_settled(first: Number, *parameters: Number) -> list[Number]:
        return convergents(first, map(term, count(1.0), *map(repeat, parameters)))

    @primitive(lambda *_: Word("1, 2, 3, …"))
    def term_numbers(first: Number, *parameters: Number) -> Column:
        return np.arange(1, len(until_settled(first, *parameters)) + 1, dtype=float)

    def as_table(first: Number, *parameters: Number) -> Number:
        m = step("cf_term", term_numbers(first, *parameters))
        columns: tuple[Any, Any] = term(m, *parameters)
        p, q = step("cf_numerator", columns[0]), step("cf_denominator", columns[1])
        return _last(step("cf_convergent", _convergent_column(first, p, q)))

    return same_as(as_table)(lambda *operands: until_settled(*operands)[-1])


@primitive("convergents")
def _convergent_column(first: Number, p: Column, q: Column) -> Column:
    values = convergents(first, zip(p, q))
    return np.pad(values, (0, len(p) - len(values)), mode="edge")


@primitive("last")
def _last(column: Column) -> Number:
    return float(column[-1])
