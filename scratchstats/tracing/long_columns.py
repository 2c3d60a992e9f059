"""Arithmetic on long columns, put off until the result is needed and then done a block at a time.

Σ(x − x̄)² on a million rows would otherwise write a million deviations to memory only to read them
back. A block at a time, they never leave the processor's cache. The formulas do not notice.

A block is also too short for numpy's matrix library to share out among threads, which on a busy
machine spend far longer waiting for each other than working.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from scratchstats.tracing.expressions import Column

BLOCK = 8192
LONG = 4 * BLOCK


class Deferred(NDArrayOperatorsMixin):
    """A column that is known as a function of other columns and numbers."""

    ndim = 1

    def __init__(self, function: Callable[..., Any], operands: tuple[Any, ...], size: int) -> None:
        self.function, self.operands, self.size = function, operands, size

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Any) -> "Deferred":
        return Deferred(getattr(function, method), tuple(map(_bare, operands)), self.size)

    def __getitem__(self, rows: slice) -> Any:
        return self.function(*[o[rows] if getattr(o, "ndim", 0) else o for o in self.operands])

    def __len__(self) -> int:
        return self.size

    def __array__(self, dtype: Any = None, copy: Any = None) -> Column:
        whole = np.empty(self.size)
        with np.errstate(all="ignore"):
            for rows in blocks(self.size):
                whole[rows] = self[rows]
        return whole


def deferred(column: Column) -> Column:
    """Return a short column as it is, and a long one with any arithmetic on it put off."""
    if len(column) < LONG:
        return column
    return cast(Column, Deferred(np.asarray, (column,), len(column)))


def _bare(operand: Any) -> Any:
    """Return the column itself, if nothing has yet been put off on it."""
    is_bare = isinstance(operand, Deferred) and operand.function is np.asarray
    return operand.operands[0] if is_bare else operand


def settled(column: Column) -> Column:
    """Return the column with any arithmetic that was put off now done, ready for many uses."""
    return np.asarray(column) if isinstance(column, Deferred) else column


def squared_length(column: Column) -> float:
    """Return Σx² of unchecked data: NaN or infinity, and no warning, if a value is unusable."""
    if len(column) <= BLOCK:
        return float(np.vdot(column, column))
    return sum(squared_length(column[rows]) for rows in blocks(len(column)))


def blocks(n: int, size: int = BLOCK) -> Iterator[slice]:
    """Cut n rows into blocks that fit in the cache."""
    return (slice(start, start + size) for start in range(0, n, size))
