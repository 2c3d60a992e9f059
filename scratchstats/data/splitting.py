"""Cut text into rows of cells: find what separates them, and let the csv module do the rest."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scratchstats.data.cells import is_number
from scratchstats.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from scratchstats.errors import StatsError

WIDE_GAP = "  "  # two or more spaces, between cells that may hold single ones
NO_SEPARATOR = "\x1f"  # for a table of one column

_SAMPLE = 40  # lines


class Row(NamedTuple):
    """A row that holds something, and its line in the file."""

    line: int
    cells: tuple[str, ...]


def lines_of(text: str) -> list[str]:
    """Return the lines, whichever way they end, without the empty ones at the bottom."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.removeprefix("\ufeff").split("\n", MAX_ROWS + _SAMPLE)
    if len(lines) > MAX_ROWS + _SAMPLE:
        raise StatsError(f"the table is over the limit of {MAX_ROWS:,} rows")
    for i in {*range(len(lines))[:_SAMPLE], *range(len(lines))[-_SAMPLE:]}:
        if lines[i].startswith("```"):  # the fence round a table pasted from Markdown
            lines[i] = ""
    while lines and not lines[-1].strip(" \t\x1a"):
        lines.pop()
    return lines


def find_separator(lines: Sequence[str], decimal: str | None) -> str:
    """Return the separator that cuts the most lines into the same number of cells."""
    if declared := lines and re.fullmatch(r'"?sep=([^"\w])\W*', lines[0], re.IGNORECASE):
        return declared[1]
    sample = [line[:5000] for line in lines[: 50 * _SAMPLE] if line.strip(" \t,;")][:_SAMPLE]
    separators = ["\t", ";", "|", ",", WIDE_GAP, " "]
    if decimal == "comma" and not any('"' in line or ",," in line for line in sample):
        separators.remove(",")
    scores = {separator: _score(sample, separator) for separator in separators}
    best = max(separators, key=scores.__getitem__)
    return best if scores[best] else NO_SEPARATOR


def split(lines: Sequence[str], separator: str) -> list[Row]:
    """Return the rows that hold something, with the spaces round each cell removed."""
    is_spaces = separator in (WIDE_GAP, " ")
    widths = [
        len(line.split(None, MAX_COLUMNS)) if is_spaces else line.count(separator) + 1
        for line in lines
    ]
    require_within_limits(sum(widths), max(widths, default=0))
    return list(_rows(lines, separator))


def require_within_limits(n_cells: int, n_columns: int) -> None:
    """Refuse a table that is too large."""
    if n_cells > MAX_CELLS or n_columns > MAX_COLUMNS:
        limit = f"{MAX_CELLS:,} cells" if n_cells > MAX_CELLS else f"{MAX_COLUMNS:,} columns"
        raise StatsError(f"the table is over the limit of {limit}")


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    delimiter = "\t" if separator == WIDE_GAP else separator
    prepared = (_prepared(line, separator) + "\n" for line in lines)
    reader = csv.reader(prepared, delimiter=delimiter, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            # A quote that is never closed would swallow the lines below it.
            spans = lines[first - 1 : reader.line_num] if reader.line_num > first else []
            if spans and (sum(line.count('"') for line in spans) % 2 or _swallows(cells, spans)):
                raise csv.Error("a quotation mark is not closed")
            if any(stripped := tuple(map(str.strip, cells))):
                yield Row(first, stripped)
            first = reader.line_num + 1
    except csv.Error as error:
        raise StatsError(f"line {first} cannot be split into cells: {error}") from None


def _swallows(cells: list[str], lines: Sequence[str]) -> bool:
    """Say whether a quoted cell of several lines is really rows between two stray quotes."""
    counts = [{line.count(mark) for line in lines} for mark in ",;\t"]
    return len(cells) > 1 and {len(cells) - 1} in counts


def _prepared(line: str, separator: str) -> str:
    line = line.replace("\u00a0", " ") if separator.strip(" ") else line
    if separator == "|":  # a Markdown table: drop its rule, its outer bars and its bold marks
        is_rule = "--" in line and not line.strip("|:-+= \t")
        return "" if is_rule else line.strip().removeprefix("|").removesuffix("|").replace("**", "")
    if separator in (WIDE_GAP, " "):
        is_rule = "---" in line and not line.strip("- ")
        gap = (r"\s{2,}|\t", "\t") if separator == WIDE_GAP else (r"\s+", " ")
        return "" if is_rule else re.sub(*gap, line.strip())
    return line


def _score(sample: Sequence[str], separator: str) -> float:
    """Rate a separator by how evenly it cuts the rows, and how many of the cells are numbers."""
    try:
        rows = [row.cells for row in _rows(sample, separator)]
    except StatsError:  # the sample may end inside a quoted cell
        rows = [tuple(line.split(separator)) for line in sample]
    width, count = Counter(map(len, reversed(rows))).most_common(1)[0] if rows else (1, 0)
    if width == 1:
        return 0
    last = [cell for cells in rows[-5:] for cell in cells[:20]]
    numbers = sum(map(is_number, last)) / len(last)
    if separator in "\t;|":  # unlike commas and spaces, these are seldom beside a number by chance
        return sum(len(cells) > 1 for cells in rows) / len(rows) + 2 * bool(numbers)
    return count / len(rows) + (numbers if separator == "," else 0.9 * numbers)
