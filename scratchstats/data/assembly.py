"""Build a Table from rows of cells: names from the top, totals set aside, each column typed."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from scratchstats.data import totals
from scratchstats.data.adding_up import summaries
from scratchstats.data.cells import Converted, convert, decimal_of
from scratchstats.data.heading import cell_at, find_heading
from scratchstats.data.labels import as_text, with_gaps
from scratchstats.data.sideways import upright
from scratchstats.data.splitting import WIDE_GAP, Row, require_within_limits
from scratchstats.data.table import Table
from scratchstats.errors import StatsError


def table_from_rows(
    rows: list[Row], separator: str, decimal: str | None, notes: Sequence[str] = ()
) -> Table:
    """Return the table in these rows, whatever else they hold."""
    if not rows:
        raise StatsError("the table is empty")
    rows, turned = upright(rows, separator)
    names, n_top, top_notes = find_heading(rows, separator)
    rows, set_aside = totals.observations(rows[n_top:], names)
    if not rows:
        raise StatsError("the table has no rows of data")
    notes = [*notes, *turned, *top_notes, *set_aside, *check_widths(rows, len(names), separator)]
    require_within_limits(len(rows) * len(names), len(names))
    columns = typed_columns(rows, names, separator, decimal)
    extra, extra_notes = summaries(columns, rows.__getitem__)
    if len(extra):
        dropped = set(extra.tolist())
        rows = [row for i, row in enumerate(rows) if i not in dropped]
        columns = typed_columns(rows, names, separator, decimal)
    return named_table(names, columns, notes + extra_notes)


def check_widths(rows: Sequence[Row], width: int, separator: str) -> list[str]:
    """Refuse a row whose cells can't be matched to the columns; return a note of short ones."""
    short = [row for row in rows if len(row.cells) < width]
    long = [row for row in rows if any(row.cells[width:])]
    if odd := long or (short if separator in (" ", WIDE_GAP) else []):
        advice = "write NA for a missing value, and put quotes round a cell with a space in it"
        if separator.strip(" "):
            advice = f"put quotes round a cell with {separator!r} in it, or name the extra column"
        counts = f"{len(odd[0].cells)} cells, but the table has {width} columns"
        raise StatsError(f"line {odd[0].line} has {counts}; {advice}")
    if not short or len(short) == len(rows):
        return []
    others = f", as were those of {len(short) - 1} more" if len(short) > 1 else ""
    return [f"line {short[0].line} is short; its last cells were read as missing{others}."]


def typed_columns(
    rows: Sequence[Row], names: Sequence[str], separator: str, decimal: str | None
) -> list[Converted]:
    """Return each column as numbers, booleans or text."""
    columns = [[cell_at(row, j) for row in rows] for j in range(len(names))]
    place = partial(place_of, [row.line for row in rows])
    marks = [decimal or decimal_of(cells) for cells in columns]
    # A column whose own numbers don't show the decimal mark follows the others, if they agree.
    known = set(marks) - {None}
    shared = known.pop() if len(known) == 1 else None
    converted = []
    for j, (name, cells) in enumerate(zip(names, columns)):
        mark = marks[j] or shared
        if not mark and separator != ";" and not any("," in cell for cell in cells):
            mark = "point"  # files with semicolons come from places where 1.234 may be 1234
        converted.append(convert(name or f"V{j + 1}", cells, mark, place))
    return converted


def place_of(lines: Sequence[int], i: int) -> str:
    """Say where a row is. In a sideways table it has no line of its own."""
    return f"data row {i + 1}, file line {lines[i]}" if lines[i] else f"value {i + 1}"


def named_table(names: Sequence[str], columns: Sequence[Converted], notes: list[str]) -> Table:
    """Drop empty columns that have no name, take out the row names, and make the names unique."""
    found = [
        (name, column)
        for name, column in zip(names, columns)
        if name or column.values.dtype.kind != "f" or not np.isnan(column.values).all()
    ]
    row_names = None
    if len(found) > 1 and found[0][0] in ("", "rownames", "Unnamed: 0"):
        labels = as_text(found[0][1].values).tolist()
        if None not in labels and len(set(labels)) == len(labels):
            row_names, found = labels, found[1:]
            notes.append("the first column has no name, so it was read as row names.")
    repeats = Counter(name for name, _ in found if name)
    notes += [
        f"{count} columns are called {name}, so they were numbered {name}.1, {name}.2 and so on."
        for name, count in repeats.items()
        if count > 1
    ]
    named: dict[str, Converted] = {}
    numbers: Counter[str] = Counter()
    for j, (name, column) in enumerate(found, 1):
        unique = name or f"V{j}"
        while unique in named or repeats[unique] > (unique == name):
            numbers[name] += 1
            unique = f"{name or 'V'}.{numbers[name]}"
        named[unique] = column
        notes += column.notes
    faults = {name: column.fault for name, column in named.items() if column.fault}
    values = {
        name: with_gaps(c.values) if c.is_logical and c.values.dtype != bool else c.values
        for name, c in named.items()
    }
    return Table(values, row_names, notes, faults=faults)
