"""The everyday operations of a formula, beyond + − × and /. Each works traced or not."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from scratchstats.display.maths import Word, call
from scratchstats.tracing.arithmetic import as_floats, as_typed, in_floats
from scratchstats.tracing.expressions import (
    ROOT,
    TOTAL,
    Applied,
    Column,
    Node,
    Number,
    Operation,
    primitive,
    recorded,
)
from scratchstats.tracing.long_columns import LONG, blocks
from scratchstats.tracing.steps import table_column

Numbers = TypeVar("Numbers", float, Column)


def _elementary(name: str, function: np.ufunc) -> Callable[[Numbers], Numbers]:
    return recorded(Operation(name, in_floats(function), function, lambda x: call(name, x)))


exp = _elementary("exp", np.exp)
log = _elementary("ln", np.log)
log10 = _elementary("log_[10]", np.log10)
tanh = _elementary("tanh", np.tanh)
atanh = _elementary("atanh", np.arctanh)


def sqrt(value: Numbers) -> Numbers:
    """Return the square root."""
    return cast(Numbers, Applied(ROOT, value) if isinstance(value, Node) else np.sqrt(value))


@primitive(lambda _: Word(""), exact=lambda column: as_typed(len(column)))
def count(column: Column) -> Number:
    """Return the number of rows."""
    return len(column)


def total(column: Column) -> Number:
    """Return Σ of a column."""
    if isinstance(column, Node):
        return cast(Number, Applied(TOTAL, table_column(column)))
    if isinstance(column, np.ndarray):
        return cast(Number, np.add.reduce(column))
    return cast(Number, np.sum([column[rows].sum() for rows in blocks(len(column))]))


def sum_of_products(a: Column, b: Column) -> Number:
    """Return Σab."""
    if isinstance(a, Node):
        return total(a**2 if a is b else a * b)
    if len(a) < LONG:
        return cast(Number, a.dot(b))
    parts = [(part := a[rows]).dot(part if a is b else b[rows]) for rows in blocks(len(a))]
    return cast(Number, np.sum(parts))


def sum_of_squares(a: Column) -> Number:
    """Return Σa²."""
    return sum_of_products(a, a)


def as_number(value: Any) -> Number:
    """Come back to floats from the extra precision that a delicate calculation was done in."""
    return cast(Number, value if isinstance(value, Node) else np.float64(as_floats(value)))
