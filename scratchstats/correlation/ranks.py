"""Ranks: each value's place in the order.

Values that tie would take up several places, so each of them gets the average of those places.
Then the ranks still add up to 1 + 2 + … + n, and the order of the rows makes no difference.
"""

import numpy as np
from numpy.typing import NDArray

from scratchstats.tracing import Column, primitive, step
from scratchstats.tracing.arithmetic import as_floats, as_typed


def ranks(x: Column, highest_first: bool = False) -> Column:
    """Rank the values, giving 1 to the lowest or, if asked, to the highest."""
    return step("rank", mid_ranks(-x if highest_first else x), of=x)


def _mid_ranks(x: Column) -> Column:
    """Return each value's place, with tied values sharing the average of theirs.

    >>> mid_ranks(np.array([80.0, 85, 85, 70, 90]))
    array([2. , 3.5, 3.5, 1. , 5. ])
    """
    order = x.argsort()
    edges = _edges_of_groups(x[order])
    first_place, last_place = edges[:-1] + 1, edges[1:]
    result = np.empty(len(x))
    result[order] = ((first_place + last_place) / 2).repeat(last_place - edges[:-1])
    return result


mid_ranks = primitive("rank", exact=lambda x: as_typed(_mid_ranks(as_floats(x))))(_mid_ranks)


def tie_groups(x: Column) -> tuple[Column, NDArray[np.intp]]:
    """Return the values that occur more than once, and how many times each does."""
    ordered = np.sort(x)
    edges = _edges_of_groups(ordered)
    sizes = edges[1:] - edges[:-1]
    return ordered[edges[:-1][sizes > 1]], sizes[sizes > 1]


def _edges_of_groups(ordered: Column) -> NDArray[np.intp]:
    """Return the index at which each run of equal values starts, and then the length."""
    is_edge = np.ones(len(ordered) + 1, dtype=bool)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    return is_edge.nonzero()[0]
