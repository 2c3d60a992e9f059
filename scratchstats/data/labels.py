"""Values of any kind as text, to serve as the levels of a factor or the names of rows."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scratchstats.data.columns import is_absent


def as_text(array: NDArray[Any]) -> NDArray[Any]:
    """Return any column as text, with None for missing."""
    values = array.astype(str).tolist() if array.dtype.kind in "mM" else array.tolist()
    return np.array([v if type(v) is str else _label(v) for v in values], dtype=object)


def holds_truths(array: NDArray[Any]) -> bool:
    """Say whether an array of Python objects has True and False, and otherwise only gaps."""
    if array.dtype != object:
        return False
    present = (value for value in array if not is_absent(value))
    return all(isinstance(value, bool | np.bool_) for value in chain([next(present, 0)], present))


def with_gaps(truths: NDArray[Any]) -> NDArray[Any]:
    """Return 1, 0 and NaN as True, False and None."""
    return np.where(np.isnan(truths), np.array(None), truths == 1)


def _label(value: Any) -> str | None:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    if is_absent(value):
        return None
    return f"{value:.15g}" if isinstance(value, float) else str(value)
