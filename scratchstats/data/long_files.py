"""Hand the body of a long file to numpy's parser, once its first rows have shown its layout.

Only what is unusual goes through the general reader's slower stages: the few lines that may be
totals, comments or footnotes, and any column that has a stray cell.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scratchstats.data import totals
from scratchstats.data.adding_up import summaries
from scratchstats.data.assembly import check_widths, named_table, place_of, typed_columns
from scratchstats.data.cells import BLANK, Converted, convert, decimal_of
from scratchstats.data.heading import find_heading
from scratchstats.data.limits import MAX_EXPONENT
from scratchstats.data.splitting import WIDE_GAP, Row, require_within_limits, split
from scratchstats.data.table import Table
from scratchstats.tracing.long_columns import blocks

_LONG = 2_000  # lines
_HEAD = 500


def table_from_long_text(lines: list[str], separator: str, decimal: str | None) -> Table | None:
    """Return the table, or None if it is short or needs the general reader."""
    is_plain = len(lines) >= _LONG and separator != WIDE_GAP and not lines[-1].endswith("|")
    if not is_plain or _has_open_quote(lines[:_HEAD]):
        return None
    if len(head := split(lines[:_HEAD], separator)) < _HEAD / 4:
        return None
    names, n_top, notes = find_heading(head, separator)
    start = head[n_top].line - 1
    require_within_limits((len(lines) - start) * len(names), len(names))
    if (sorted_out := _data_lines(lines, start, separator, names)) is None:
        return None
    numbers, body, asides = sorted_out
    if len(body) < _HEAD:
        return None
    place = partial(place_of, numbers)
    if (columns := _columns(body, names, separator, decimal, place)) is None:
        return None

    def row_at(i: int) -> Row:
        return Row(numbers[i], split([body[i]], separator)[0].cells)

    extra, extra_notes = summaries(columns, row_at)
    if len(extra):
        columns = [column._replace(values=np.delete(column.values, extra)) for column in columns]
    return named_table(names, columns, notes + asides + extra_notes)


def _data_lines(
    lines: list[str], start: int, separator: str, names: list[str]
) -> tuple[Sequence[int], list[str], list[str]] | None:
    """Return the numbers of the lines that hold data, those lines, and notes on the others."""
    header, blank = set(lines[:start]), separator + " \t"
    fewest = 0 if separator == " " else len(names) - 1
    most = math.inf if separator == " " else max(fewest, lines[start].count(separator))
    unusual = [
        i
        for i, line in enumerate(lines)
        if (gaps := line.count(separator)) < fewest
        or (gaps > most and '"' not in line)
        or not line.strip(blank)
        or line in header
    ] + _possible_asides(lines)
    # The rows at each end show the others what an ordinary row is like.
    ends = [*range(start, start + _HEAD), *range(len(lines) - _HEAD, len(lines))]
    chosen = sorted({*ends, *(i for i in unusual if i >= start)})
    if any(_has_open_quote([lines[i]]) for i in chosen):
        return None
    rows = [
        Row(chosen[line - 1] + 1, cells)
        for line, cells in split([lines[i] for i in chosen], separator)
    ]
    kept, notes = totals.observations(rows, names)
    notes += check_widths(kept, len(names), separator)
    body, numbers = lines[start:], range(start + 1, len(lines) + 1)
    for row in kept:
        body[row.line - 1 - start] += separator * (len(names) - len(row.cells))
    if dropped := {i + 1 for i in chosen} - {row.line for row in kept}:
        is_data = [n not in dropped for n in numbers]
        return list(compress(numbers, is_data)), list(compress(body, is_data)), notes
    return numbers, body, notes


def _possible_asides(lines: list[str]) -> list[int]:
    """Return the lines that could be comments or totals. One search clears most runs of lines."""
    runs = (range(len(lines))[run] for run in blocks(len(lines), _HEAD) if _has_aside(lines[run]))
    return [i for run in runs for i in run if totals.may_be_aside(lines[i])]


def _has_aside(lines: list[str]) -> bool:
    return totals.may_be_aside("\n".join(lines))


def _columns(
    lines: list[str],
    names: list[str],
    separator: str,
    decimal: str | None,
    place: Callable[[int], str],
) -> list[Converted] | None:
    head = split(lines[:_HEAD], separator)
    mark = decimal or decimal_of([cell for row in head for cell in row.cells])
    shared = mark or (None if separator == ";" else "point")
    sample = typed_columns(head, names, separator, decimal)
    # A column with no name may be row names, which keep their text.
    are_floats = [bool(name) and c.is_numeric and not c.notes for name, c in zip(names, sample)]
    body = _load(lines, separator, are_floats, shared or "comma")
    if body is None or len(body) != len(lines):
        return None
    columns = []
    for j, (name, field) in enumerate(zip(names, body.dtype.names or ())):
        values = body[field].copy()
        if are_floats[j] and not (abs(values) > 10.0**MAX_EXPONENT).any():
            columns.append(Converted(values))
            continue
        texts = _read(lines, separator, object, usecols=j) if are_floats[j] else values
        cells = [cell.replace("\u00a0", " ").strip() for cell in texts]
        is_clear = mark or not any("," in cell for cell in cells)
        own = decimal or decimal_of(cells) or (shared if is_clear else None)
        columns.append(convert(name or f"V{j + 1}", cells, own, place))
    return columns


def _has_open_quote(lines: Sequence[str]) -> bool:
    return sum(line.count('"') for line in lines) % 2 == 1


def _load(
    lines: list[str], separator: str, are_floats: list[bool], mark: str
) -> NDArray[Any] | None:
    """Return the cells, with infinity for any among the numbers that needs a closer look."""
    dtype = np.dtype([("", float if is_float else object) for is_float in are_floats])
    read = _with_comma if mark == "comma" else _with_point
    by_cell = {j: read for j, is_float in enumerate(are_floats) if is_float}
    # numpy's own conversion is quicker, but it knows neither NA nor the decimal comma.
    for converters in [by_cell] if mark == "comma" else [None, by_cell]:
        with suppress(ValueError):
            return _read(lines, separator, dtype, converters=converters)
    return None


def _read(lines: list[str], separator: str, dtype: Any, **options: Any) -> NDArray[Any]:
    delimiter = None if separator == " " else separator
    return np.loadtxt(lines, dtype, None, delimiter, quotechar='"', ndmin=1, **options)


def _with_point(cell: str) -> float:
    try:
        return math.inf if "_" in cell else float(cell)  # Python reads 1_0 as 10
    except ValueError:
        return math.nan if cell.strip() in BLANK else math.inf


def _with_comma(cell: str) -> float:
    """A point is a thousands separator, or else the other decimal mark."""
    return math.inf if "." in cell else _with_point(cell.replace(",", "."))
