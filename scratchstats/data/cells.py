"""Turn a column of text cells into numbers, or say exactly which cell is in the way."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from scratchstats.data.numbers import (
    AmbiguousNumber,
    decimal_mark,
    is_missing,
    parse_number,
    quoted,
)
from scratchstats.errors import StatsError

Place = Callable[[int], str]  # says where the cell with this index is

BLANK = ("", "NA")  # missing in any column; among numbers, so are "n/a", "-" and the like

_CURRENCY = "$€£¥₹"
_SAMPLE = 500
_ORDINARY = {  # numbers that Python's quick float() can read, once any grouping is removed
    "point": re.compile(r"-?(\d{1,30}|[1-9]\d{0,2}(,\d{3}){1,9})(\.\d{1,60})?(e[-+]\d\d)?"),
    "comma": re.compile(r"-?(\d{1,30}|[1-9]\d{0,2}(\.\d{3}){1,9})(,\d{1,60})?"),
}
_FOR_PYTHON = {"point": str.maketrans("", "", ","), "comma": str.maketrans(",", ".", ".")}
_CHOOSE_MARK = "--decimal point or --decimal comma (in Python, decimal=...)"


class Converted(NamedTuple):
    """A column, what was assumed in reading it, and why it must not be used, if so."""

    values: NDArray[Any]
    notes: Sequence[str] = ()
    fault: str | None = None
    is_logical: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype.kind == "f" and not self.is_logical


def convert(name: str, cells: Sequence[str], decimal: str | None, place: Place) -> Converted:
    """Return the cells as numbers, as true and false, or else as text."""
    if (plain := _plain_numbers(cells, decimal)) is not None:
        return Converted(plain)
    if all(map(is_missing, cells)):
        return Converted(np.full(len(cells), math.nan))
    fault = None
    if mostly_numbers(cells):
        try:
            return _numbers(name, cells, decimal, place)
        except StatsError as error:
            fault = str(error)
    elif (truths := _truths(cells)) is not None:
        return Converted(truths, is_logical=True)
    if fault:
        text = np.array([None if cell in BLANK else cell for cell in cells], dtype=object)
        return Converted(text, [f"not read as numbers: {fault}."], fault)
    levels = {cell: normalize("NFC", cell) for cell in dict.fromkeys(cells) if cell not in BLANK}
    text = np.array(list(map(levels.get, cells)), dtype=object)
    return Converted(text, _lookalikes(name, list(levels.values())))


def is_number(cell: str) -> bool:
    """Say whether a cell is written as a number, with either decimal mark."""
    if re.fullmatch(r"-?\d+(\.\d*)?([eE][-+]?\d+)?", cell):
        return True
    try:
        _value(cell, None)
    except StatsError as error:
        return isinstance(error, AmbiguousNumber)
    return True


def as_float(cell: str) -> float:
    """Return the value of a cell that needs no context to be read, or else NaN."""
    try:
        return _value(cell, None)
    except StatsError:
        return math.nan


def mostly_numbers(cells: Sequence[str | None]) -> bool:
    """Say whether at least half of the cells that hold anything hold numbers."""
    sample = _sample([cell for cell in cells if cell and not is_missing(cell)])
    return 2 * sum(map(is_number, sample)) >= max(len(sample), 1)


def decimal_of(cells: Sequence[str]) -> str | None:
    """Return "point" or "comma", whichever more cells need, or None if no cell shows it."""
    marked = _sample([cell for cell in cells if "." in cell or "," in cell])
    marks = Counter(mark for cell in marked if is_number(cell) and (mark := decimal_mark(cell)))
    return marks.most_common(1)[0][0] if marks else None


def stray_cell(name: str, cells: Sequence[str | None]) -> str | None:
    """Return a message naming the first word in a column of numbers, if that is what this is."""
    if mostly_numbers(cells):
        for row, cell in enumerate(cells, 1):
            if cell and not is_number(cell):
                return _stray(name, f"{quoted(cell)} is not a number", f"data row {row}")
    return None


def why_not_numbers(name: str, cells: Sequence[str | None]) -> str:
    """Return the reason that a column of text cannot be used as numbers."""
    example = next((cell for cell in cells if cell), "")
    advice = "; convert it with float() first" if is_number(example) else ""
    plain_text = f"column {name} holds text, such as {quoted(example)}, not numbers{advice}"
    return stray_cell(name, cells) or plain_text


def _lookalikes(name: str, levels: Sequence[str]) -> list[str]:
    """Warn of "north" beside "North.", but don't merge them: AA and Aa are two genotypes."""
    seen: dict[str, str] = {}
    for level in levels[:_SAMPLE]:
        key = " ".join(normalize("NFKC", level).casefold().split()).rstrip(".")
        if (first := seen.setdefault(key, level)) != level:
            both = f"{quoted(first)} and {quoted(level)}"
            return [f"in column {name}, {both} count as different; respell one if they are not."]
    return []


def _sample(cells: list[str]) -> list[str]:
    return cells[:: len(cells) // _SAMPLE + 1]


def _plain_numbers(cells: Sequence[str], decimal: str | None) -> NDArray[np.float64] | None:
    """Convert at once a column that has nothing but digits, signs and the decimal mark."""
    mark = {"point": ".", "comma": ",", None: ""}[decimal]
    text = "\t".join(["NA" if cell == "" else cell for cell in cells])
    if re.search(rf"[^-+0-9eENA\t{mark}]", text) or re.search(r"[eE][-+]?\d{3}", text):
        return None
    try:
        values = np.array(text.replace("NA", "nan").replace(",", ".").split("\t"), np.float64)
    except ValueError:
        return None
    return values if len(values) == len(cells) and not np.isinf(values).any() else None


def _numbers(name: str, cells: Sequence[str], decimal: str | None, place: Place) -> Converted:
    distinct = dict.fromkeys(cells)
    values = {cell: math.nan for cell in distinct if is_missing(cell)}
    notes = [
        f"in column {name}, {quoted(cell)} was read as a missing value."
        for cell in values
        if cell not in BLANK
    ]
    written = [cell for cell in distinct if cell not in values]
    signs = Counter(map(_sign, _sample(written)))
    usual = signs.most_common(1)[0][0]
    for cell in written:
        try:
            values[cell] = _cell_value(cell, decimal, usual)
        except StatsError as error:
            raise StatsError(_stray(name, str(error), place(cells.index(cell)))) from None
    needs_saying = re.compile(r"[%(]|-$|" + (r"\." if decimal == "comma" else ","))
    if example := next(filter(needs_saying.search, written), None):
        notes.append(f"in column {name}, {quoted(example)} was read as {values[example]:.15g}.")
    return Converted(np.array([values[cell] for cell in cells]), notes)


def _cell_value(cell: str, decimal: str | None, usual_sign: str) -> float:
    """Return a cell's value, unless it is unclear or written unlike the rest of its column."""
    if decimal and not usual_sign and _ORDINARY[decimal].fullmatch(cell):
        return float(cell.translate(_FOR_PYTHON[decimal]))
    if not is_number(cell):
        return _value(cell, None)  # raises, with the reason
    if _sign(cell) != usual_sign and _value(cell, decimal) != 0:
        raise StatsError(f"{quoted(cell)} is not in the same units as the other cells")
    if decimal is None and re.search(r"[.,]", cell) and not decimal_mark(cell):
        raise StatsError(f"{quoted(cell)} is ambiguous; give {_CHOOSE_MARK}")
    if decimal and decimal_mark(cell) not in (decimal, None):
        raise StatsError(f"{quoted(cell)} is not a number with a decimal {decimal}")
    return _value(cell, decimal)


def _value(cell: str, decimal: str | None) -> float:
    if "/" in cell:  # in a table, 3/4 is as likely a date or a score as a fraction
        raise StatsError(f"{quoted(cell)} is not a number")
    if owed := re.fullmatch(r"\((.*\d.?)\)|(.*\d)-", cell):  # as accountants write a negative
        cell = "-" + (owed[1] or owed[2])
    bare = re.sub(rf"^([-−]?)[{_CURRENCY}]|[{_CURRENCY}]$", r"\1", cell, count=1)
    return float(parse_number(bare, decimal).value)


def _sign(cell: str) -> str:
    """Return the percent or currency sign that a cell carries, if any."""
    found = re.search(f"[%{_CURRENCY}]", cell)
    return found[0] if found else ""


def _stray(name: str, reason: str, place: str) -> str:
    advice = "; correct it, or write NA if it is missing" if reason.endswith("a number") else ""
    return f"in column {name} ({place}), {reason}{advice}"


def _truths(cells: Sequence[str]) -> NDArray[Any] | None:
    """Return TRUE and FALSE as booleans or, if some are missing, as 1, 0 and NaN."""
    words = {cell.upper() for cell in set(cells) if cell not in BLANK}
    if not words or not (words <= {"TRUE", "FALSE"} or words == {"T", "F"}):
        return None
    return np.array([math.nan if cell in BLANK else cell[0] in "Tt" for cell in cells])
