"""Read a working table in a work file: a column for each heading, and perhaps a row of totals."""

import re
from collections.abc import Iterator

from scratchstats.data import splitting
from scratchstats.data.cells import is_number
from scratchstats.data.numbers import is_missing, quoted
from scratchstats.errors import StatsError
from scratchstats.homework.options import Line

_TOTALS = r"(?:Σ|∑|sums?|totals?):?"
_ROW_LABELS = r"|i|no\.?|#|row|obs\w*|s\.? ?no\.?|id"

Cells = tuple[str, ...]


def lines_in_table(lines: list[tuple[str, str]]) -> Iterator[Line]:
    """Yield each column as a line, and then each total. `lines` are places with their text."""
    for rows in _tables(lines):
        place, header = rows[0]
        if _numbers_in(header) > 1:  # it lies on its side, with a heading at the start of each row
            yield from (Line(cells[0], "; ".join(cells[1:]), where) for where, cells in rows)
        else:
            yield from _columns(place, header, rows[1:])


def _tables(lines: list[tuple[str, str]]) -> Iterator[list[tuple[str, Cells]]]:
    """Cut the lines into tables, each from its headings to its last row of numbers."""
    texts = [text for _, text in lines]
    figures = [text for text in texts if len(re.findall(r"(?<![\w^])\d+", text)) > 1] or texts
    separator = splitting.find_separator(figures, None)
    rows = [(lines[row.line - 1][0], row.cells) for row in splitting.split(texts, separator)]
    table: list[tuple[str, Cells]] = []
    for (place, cells), (_, below) in zip(rows, [*rows[1:], ("", ())]):
        if _is_figures(cells):
            table.append((place, cells))
            continue
        is_sentence = len(" ".join(cells).split()) > 2 or not _numbers_in(cells)
        if not _is_figures(below) and not is_sentence:
            raise StatsError(f"{place}{quoted(' '.join(cells))}: write this as name = value")
        yield from [table] * (len(table) > 1)
        table = [(place, cells)] * _is_figures(below) * (not _is_sideways(below))
    if len(table) == 1 and not _is_sideways(table[0][1]):
        raise StatsError(
            f"{table[0][0]}{quoted(' '.join(table[0][1]))}: write this as name = value"
        )
    yield from [table] * bool(table)


def _numbers_in(cells: Cells) -> int:
    return sum(map(is_number, cells))


def _is_figures(cells: Cells) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return _numbers_in(cells) > 0 and 2 * _numbers_in(cells) >= len(filled)


def _is_sideways(cells: Cells) -> bool:
    return _numbers_in(cells) == len(cells) - 1 > 2 and cells[0].lower() in ("x", "y")


def _columns(place: str, header: Cells, rows: list[tuple[str, Cells]]) -> Iterator[Line]:
    if _numbers_in(header):
        raise StatsError(f"{place}this table needs a row of headings, such as x and y")
    width = max(len(cells) for _, cells in rows[:2])
    if len(header) > width:  # spaces have cut up a heading such as x − x̄
        header = tuple(re.sub(r"\0([-−+×*/])\0", r" \1 ", "\0".join(header)).split("\0"))
    header = ("",) * (width - len(header)) + header
    totals: Cells = ()
    if re.fullmatch(_TOTALS, rows[-1][1][0], re.IGNORECASE):
        total_place, totals = rows.pop()
        totals = ("",) * (len(header) - len(totals) + 1) + totals[1:]
    for where, cells in rows:
        if len(cells) != len(header):
            raise StatsError(
                f"{where}this row has {len(cells)} cells, under {len(header)} headings"
            )
    columns = list(zip(header, zip(*(cells for _, cells in rows))))
    for j, (heading, cells) in enumerate(columns):
        is_label = re.fullmatch(_ROW_LABELS, heading, re.IGNORECASE) or not _numbers_in(cells)
        if j or not is_label:
            yield Line(heading, "; ".join(cell or "NA" for cell in cells), place)
    for heading, total in zip(header, totals):
        if not is_missing(total) and not re.fullmatch(_ROW_LABELS, heading, re.IGNORECASE):
            yield Line(f"Σ{heading}", total, total_place)
