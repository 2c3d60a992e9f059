"""Values of any kind as text, to serve as the levels of a factor or the names of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scratchstats.data.columns import is_absent


def as_text(array: NDArray[Any]) -> NDArray[Any]:
    """Return any column as text, with None for missing."""
    values = array.astype(str).tolist() if array.dtype.kind in "mM" else array.tolist()
    return np.array([v if type(v) is str else _label(v) for v in values], dtype=object)


def _label(value: Any) -> str | None:
    if isinstance(value, bool):
        return str(value).upper()
    if is_absent(value):
        return None
    return f"{value:.15g}" if isinstance(value, float) else str(value)
