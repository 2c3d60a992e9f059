"""Find the column names among the titles, units and numbers at the top of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scratchstats.data.cells import is_number, mostly_numbers
from scratchstats.data.numbers import is_missing, quoted
from scratchstats.data.splitting import Row
from scratchstats.errors import StatsError

_SAMPLE = 60  # rows
_UNIT = (
    r"[(\[].*[)\]]|in \w+|units?|[%$€£°].{0,2}|[kcmµμn]?[gmls][²³23]?|\w{1,3}/\w{1,3}|[cfhkn]|"
    r"hrs?|hours?|min(ute)?s?|sec(ond)?s?|days?|y(ea)?rs?|mph|mpg|ft|feet|in|inch(es)?|lbs?|hp|"
    r"pts|points?|marks?|percent|usd|eur|gbp|pp[mb]|deg\w*|count|mmhg|bpm|k?pa|kcal"
)


class Heading(NamedTuple):
    """The column names ("" where there is none), and how many rows they and any titles take."""

    names: list[str]
    n_rows: int
    notes: list[str]


def find_heading(rows: Sequence[Row], separator: str) -> Heading:
    """Return the names in the header, or made-up ones if there is no header."""
    sample = rows[:_SAMPLE]
    lower = sample[len(sample) // 2 :] if len(sample) > 20 else sample[1:] or sample
    width = Counter(len(row.cells) for row in reversed(lower)).most_common(1)[0][0]
    columns = [[cell_at(row, j) for row in lower] for j in range(width)]
    used = [j for j, cells in enumerate(columns) if any(cells)]
    main = [j for j in used if 2 * columns[j].count("") <= len(lower)] or used  # not side notes
    numeric = [j for j in main if mostly_numbers(columns[j])]
    wide = [i for i, row in enumerate(sample) if _is_wide(row, main, separator)] or [0]
    first_data = next((i for i in wide if _is_data(sample[i], numeric, lower)), len(sample))
    above = [i for i in wide if i < first_data]
    if not above:
        _refuse_split_decimals(sample, first_data, separator)
        names = ["x", "y"] if len(used) == 2 else [f"V{k + 1}" for k in range(len(used))]
        note = f"there is no header row, so the columns are named {listed(names)}."
        named = dict(zip(used, names))
        notes = [*skipped(sample[:first_data], "above the data"), note]
        return Heading([named.get(j, "") for j in range(width)], first_data, notes)
    at = max([above[0], *(i for i in above if _is_names(sample[i], numeric))])
    notes = skipped(sample[:at], "above the header")
    header, end = sample[at], at + 1
    if any(is_number(cell) for cell in header.cells):
        notes.append(f"line {header.line} was read as the header, though it holds a number.")
    if end < first_data and numeric and _is_units(sample[end], numeric):
        notes += skipped([sample[end]], "as units")
        end += 1
    names = [" ".join(cell.removeprefix("# ").split()) for cell in header.cells]
    names = names[1:] if names[0] == "#" and len(names) > width else names
    if len(names) == width - 1 and _starts_with_row_names(sample[end:], separator):
        notes.append("the header is one name short, so the first column was read as row names.")
        names.insert(0, "")
    return Heading(names, end, notes)


def cell_at(row: Row, j: int) -> str:
    """Return a row's cell, which is empty if the row stops short of it."""
    return row.cells[j] if j < len(row.cells) else ""


def skipped(rows: Sequence[Row], why: str, count: int = 0) -> list[str]:
    """Return a note for each of the first few rows skipped, and a count of the rest."""
    notes = [
        f"{f'line {row.line}' if row.line else 'an entry'} "
        f"({quoted(' '.join(filter(None, row.cells)))}) was skipped {why}."
        for row in rows[:5]
    ]
    more = (count or len(rows)) - len(notes)
    return notes + [f"{more:,} more {'was' if more == 1 else 'were'} skipped {why}."] * (more > 0)


def listed(names: Sequence[str]) -> str:
    """Return the names for a note, or just the ends of a long list."""
    return ", ".join(names if len(names) <= 6 else [*names[:2], "...", names[-1]])


def _is_wide(row: Row, used: Sequence[int], separator: str) -> bool:
    """Say whether a row spans the table, as a title does not."""
    filled = sum(map(bool, row.cells))
    if re.match("sep=", row.cells[0], re.IGNORECASE):
        return False
    if separator == " " and len(row.cells) > len(used) + (row.cells[0] == "#"):
        return mostly_numbers(row.cells)
    lacks_corner = not row.cells[0] and filled == len(used) - 1 and used[0] == 0
    return 2 * filled > len(used) or lacks_corner or is_number(max(row.cells, key=len))


def _is_data(row: Row, numeric: Sequence[int], lower: Sequence[Row]) -> bool:
    """Say whether a row has numbers where the rows below do, and they are not years as names."""
    cells = [cell for j in numeric if not is_missing(cell := cell_at(row, j))]
    if 2 * sum(map(is_number, cells)) <= len(cells):
        return False
    if row.cells == ("", *map(str, range(len(row.cells) - 1))) and row not in lower:
        return False  # as pandas names columns that have no names
    is_year = re.compile(r"(19|20)\d\d").fullmatch
    are_years = len(cells) > 1 and all(map(is_year, cells)) and row not in lower
    below = [cell_at(other, j) for other in lower for j in numeric[:5]] if are_years else []
    return not are_years or 2 * sum(map(bool, map(is_year, below))) > len(below)


def _is_names(row: Row, numeric: Sequence[int]) -> bool:
    """Say whether a row has a different word over each of several columns of numbers."""
    words = {cell_at(row, j) for j in numeric}
    are_words = all(word[:1].isalpha() and not is_missing(word) for word in words)
    return len(words) == len(numeric) > 1 and are_words and not _is_units(row, numeric)


def _is_units(row: Row, numeric: Sequence[int]) -> bool:
    cells = [cell for j in numeric if not is_missing(cell := cell_at(row, j))]
    n_units = sum(bool(re.fullmatch(_UNIT, cell.lower())) for cell in cells)
    return 2 * n_units > len(cells) or not "".join(row.cells).strip("-–")


def _starts_with_row_names(rows: Sequence[Row], separator: str) -> bool:
    """R writes no name over its row names. Between commas, 1,2,5 might be 1 and 2,5 instead."""
    firsts = [row.cells[0] for row in rows]
    if not any(row.cells[-1] for row in rows) or len(set(firsts)) < len(firsts):
        return False
    counts_rows = firsts in ([str(i + k) for i in range(len(rows))] for k in (0, 1))
    return counts_rows or separator != "," or not mostly_numbers(firsts)


def _refuse_split_decimals(rows: Sequence[Row], first_data: int, separator: str) -> None:
    texts = [",".join(row.cells) for row in rows[first_data:]]
    if separator == "," and first_data and all(re.fullmatch(r"-?\d+(,\d+)?", t) for t in texts):
        title = rows[first_data - 1]
        if len(title.cells) == 1 and " " not in title.cells[0] and "=" not in title.cells[0]:
            raise StatsError(
                f"line {rows[first_data].line} ({quoted(texts[0])}) could be one number or two; "
                "give --decimal comma if it is one, or add a header with two names"
            )
