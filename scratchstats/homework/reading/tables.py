"""Read a working table in a work file: a column for each heading, and perhaps a row of totals."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from scratchstats.data import splitting
from scratchstats.data.cells import is_number
from scratchstats.data.numbers import is_missing
from scratchstats.errors import StatsError
from scratchstats.homework.reading.options import Line

_TOTALS = r"(?:Σ|∑|sums?|totals?):?\s*([-−\d].*)?"
_ROW_LABELS = r"|i|no\.?|#|row|obs\w*|s\.? ?no\.?|id"


class Row(NamedTuple):
    """A line of text, cut into cells."""

    place: str
    cells: tuple[str, ...]

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))

    @property
    def is_figures(self) -> bool:
        filled = sum(not is_missing(cell) for cell in self.cells)
        return self.numbers > 0 and 2 * self.numbers >= filled or self.totals is not None

    @property
    def totals(self) -> tuple[str, ...] | None:
        """The totals, if this is a row of them. The first may share its cell with the Σ."""
        marked = re.fullmatch(_TOTALS, self.cells[0], re.IGNORECASE)
        return (marked[1] or "", *self.cells[1:]) if marked and self.numbers else None


def lines_in_table(lines: list[tuple[str, str]]) -> Iterator[Line]:
    """Yield a line for each column and each total. A sentence with a figure in it has no value."""
    texts = [text for _, text in lines]
    figures = [text for text in texts if len(re.findall(r"(?<![\w^])\d+", text)) > 1]
    separator = splitting.find_separator(figures or texts, None)
    rows = [Row(lines[row.line - 1][0], row.cells) for row in splitting.split(texts, separator)]
    above: list[Row] = []
    for is_figures, group in groupby(rows, key=lambda row: row.is_figures):
        if not is_figures:
            above = list(group)
            continue
        body = list(group)
        is_sideways = (
            all(row.numbers == len(row.cells) - 1 > 0 for row in body)
            and (
                not above
                or len(above[-1].cells) < len(body[0].cells) - 1
                or body[0].cells[0].lower() == "x"
            )
            and not is_number(body[0].cells[0])
        )
        heading = above.pop() if above and not is_sideways else None
        yield from _sentences(above)
        yield from _sideways(body) if is_sideways else _columns(heading, body)
        above = []
    yield from _sentences(above)


def _sentences(rows: list[Row]) -> Iterator[Line]:
    for row in rows:
        if re.search(r"\d", text := " ".join(filter(None, row.cells))):
            yield Line(text, None, row.place)


def _sideways(rows: list[Row]) -> Iterator[Line]:
    for place, (label, *cells) in rows:
        is_title = re.fullmatch(r"(?i)q|question|exercise|problem|homework|part|page|sheet", label)
        yield (
            Line(f"{label} {cells[0]}", None, place)
            if is_title
            else Line(label, "; ".join(cells), place)
        )


def _columns(heading: Row | None, rows: list[Row]) -> Iterator[Line]:
    if heading is None or heading.numbers:
        raise StatsError(f"{rows[0].place}this needs a name, as in Sxx = 85, or a row of headings")
    names, width = heading.cells, len(rows[0].cells)
    if len(names) > width:  # spaces have cut up a heading such as x − x̄
        names = tuple(re.sub(r"\0([-−+×*/])\0", r" \1 ", "\0".join(names)).split("\0"))
    names = ("",) * (width - len(names)) + names
    last = rows.pop() if rows[-1].totals and rows[1:] else None
    for place, cells in rows:
        if len(cells) != len(names):
            raise StatsError(f"{place}this row has {len(cells)} cells, under {len(names)} headings")
    for j, (name, cells) in enumerate(zip(names, zip(*(row.cells for row in rows)))):
        is_label = re.fullmatch(_ROW_LABELS, name, re.IGNORECASE) or not any(map(is_number, cells))
        if (name or any(cells)) and (j or not is_label):
            yield Line(name, "; ".join(cell or "NA" for cell in cells), heading.place)
    for name, total in reversed(list(zip(reversed(names), reversed(last and last.totals or ())))):
        if last and not is_missing(total) and not re.fullmatch(_ROW_LABELS, name, re.IGNORECASE):
            yield Line(f"Σ{name}", total, last.place)
