"""Orthogonal polynomials: the columns of poly(x, degree).

The powers x, x², x³ rise together, so they are strongly correlated. The same curves can be made
from polynomials that are uncorrelated on the data. Each comes from the two before it:

    p[k+1] = ((x - centre[k]) p[k] - length[k] p[k-1]) / length[k+1]

The centre makes the new column orthogonal to p[k], the second term makes it orthogonal to p[k-1],
and the division gives it length 1. Keeping the centres and lengths lets new values of x be put
through the very same polynomials.
"""

import math
from typing import NamedTuple

import numpy as np

from scratchstats.data.columns import Column


class Polynomials(NamedTuple):
    """The numbers that define orthogonal polynomials in x - origin."""

    origin: float
    centres: list[float]
    lengths: list[float]

    def at(self, x: Column) -> list[Column]:
        """Return the polynomials of degree 1 and up, evaluated at x."""
        x = x - self.origin
        p = [np.zeros(len(x)), np.full(len(x), 1 / self.lengths[0])]
        for centre, length, next_length in zip(self.centres, self.lengths, self.lengths[1:]):
            p.append(((x - centre) * p[-1] - length * p[-2]) / next_length)
        return p[2:]


def orthogonal_polynomials(x: Column, degree: int) -> Polynomials:
    """Return the polynomials that are orthonormal on x, which has more than `degree` values.

    >>> x = np.array([1.0, 2, 3, 4, 5])
    >>> linear, quadratic = orthogonal_polynomials(x, 2).at(x)
    >>> (quadratic * math.sqrt(14)).round(12).tolist()
    [2.0, -1.0, -2.0, -1.0, 2.0]
    """
    origin = float(x.sum() / len(x))  # Without this shift, dates and years would lose digits.
    x = x - origin
    centres, lengths = [], [math.sqrt(len(x))]
    previous, p = np.zeros(len(x)), np.full(len(x), 1 / lengths[0])
    for _ in range(degree):
        centres.append(float(x @ p**2))
        following = (x - centres[-1]) * p - lengths[-1] * previous
        lengths.append(math.sqrt(following @ following))
        previous, p = p, following / lengths[-1]
    return Polynomials(origin, centres, lengths)
