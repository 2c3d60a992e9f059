"""Hand the body of a long file to numpy's parser, once its first rows have shown its layout.

Anything unusual (a stray cell, a total, an empty line) is left to the general reader.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scratchstats.data import totals
from scratchstats.data.assembly import named_table, place_of, typed_columns
from scratchstats.data.cells import BLANK, Converted, convert, decimal_of
from scratchstats.data.heading import find_heading
from scratchstats.data.splitting import WIDE_GAP, require_within_limits, split
from scratchstats.data.table import Table

_LONG = 2_000  # lines
_HEAD = 500


def table_from_long_text(lines: list[str], separator: str, decimal: str | None) -> Table | None:
    """Return the table, or None if it is short or needs the general reader."""
    is_plain = len(lines) >= _LONG and separator != WIDE_GAP
    if not is_plain or sum(line.count('"') for line in lines[:_HEAD]) % 2:
        return None
    if len(head := split(lines[:_HEAD], separator)) < _HEAD / 2:
        return None
    names, n_top, notes = find_heading(head, separator)
    head, start = head[n_top:], head[n_top].line - 1
    require_within_limits((len(lines) - start) * len(names), len(names))
    mark = decimal or decimal_of([cell for row in head for cell in row.cells])
    mark = mark or ("comma" if separator == ";" else "point")
    sample = typed_columns(head, names, separator, decimal)
    # A column with no name may be row names, which keep their text.
    are_floats = [bool(name) and c.values.dtype.kind == "f" for name, c in zip(names, sample)]
    body = _load(lines[start:], separator, are_floats, mark)
    if body is None or len(body) != len(lines) - start:
        return None
    place = partial(place_of, range(start + 1, len(lines) + 1))
    columns = []
    for name, field, is_float in zip(names, body.dtype.names or (), are_floats):
        if is_float:
            columns.append(Converted(body[field].copy()))
        elif totals.may_be_summary(cells := [cell.strip() for cell in body[field]]):
            return None
        else:
            columns.append(convert(name, cells, decimal or decimal_of(cells), place))
    floats = [column.values for column, is_float in zip(columns, are_floats) if is_float]
    ends_in_words = all(math.isnan(column[-1]) for column in floats)
    if ends_in_words or any(totals.unlabelled(floats)) or any(np.isinf(c).any() for c in floats):
        return None
    return named_table(names, columns, notes)


def _load(
    lines: list[str], separator: str, are_floats: list[bool], mark: str
) -> NDArray[Any] | None:
    dtype = np.dtype([("", float if is_float else object) for is_float in are_floats])
    delimiter = None if separator == " " else separator
    read = _with_comma if mark == "comma" else _with_point
    by_cell: Any = {j: read for j, is_float in enumerate(are_floats) if is_float}
    # numpy's own conversion is quicker, but it knows neither NA nor the decimal comma.
    for converters in [by_cell] if mark == "comma" else [None, by_cell]:
        try:
            return np.loadtxt(lines, dtype, None, delimiter, converters, quotechar='"', ndmin=1)
        except ValueError:
            continue
    return None


def _with_point(cell: str) -> float:
    return math.nan if cell in BLANK else float(cell)


def _with_comma(cell: str) -> float:
    if "." in cell:
        raise ValueError("a thousands separator, or the other decimal mark")
    return _with_point(cell.replace(",", "."))
