"""For each wrong value: which cells are at fault, what caused it, and the right line of working."""

import numpy as np

from scratchstats.homework.marking import remarks
from scratchstats.homework.marking.verdicts import NEAR, Finding, Marker
from scratchstats.homework.mistakes.causes import Search, causes
from scratchstats.homework.rounding.explaining import Reworking
from scratchstats.homework.rounding.students import paths_to
from scratchstats.homework.routing.book import Book
from scratchstats.tracing.records import Record

MOST_BAD_CELLS = 3  # with more than this, the fault is in the whole column


def diagnose(marker: Marker, place: int) -> None:
    """Fill in a finding's causes, and its rows if it is a column."""
    finding = marker.findings[place]
    if finding.verdict == "wrong" and finding.exact is not None:
        if marker.book.exact(finding.name).rank == 2:
            cells = np.flatnonzero(~finding.written.matches(np.ravel(finding.exact)))
            finding.rows = sorted({int(cell) // finding.exact.shape[1] + 1 for cell in cells})
        else:
            finding.causes = _causes(marker, place)
    elif finding.remark == remarks.WITHIN_ROUNDING and _is_far(finding):
        finding.remark += ", but only because the steps that you left out magnify it"
        finding.is_doubtful = True
        for cause in _causes(marker, place)[:1]:
            finding.remark += f"; it is also just what you would get if {cause}"


def right_line(marker: Marker, place: int) -> Record | None:
    """Return the right step, by the route that is most like the student's."""
    book, name = marker.book, marker.findings[place].name
    if name in book.given:
        return None
    written = {finding.name for finding in marker.findings[:place]}
    routes = paths_to(name, book, written, keep_close=True).get(name, [])
    close = [route for route in routes if written.intersection(route.needs)]
    return (
        book.worked(max(close, key=lambda r: len(written & {*r.needs})))
        if close
        else book.exact(name)
    )


def _causes(marker: Marker, place: int) -> list[str]:
    finding = marker.findings[place]
    name, value = finding.name, finding.written
    books = [marker.book, *(book for _, book in marker.books_for(name))]
    if value.is_column:
        books.sort(key=lambda book: len(_bad_rows(marker, place, book)))
        rows = _bad_rows(marker, place, books[0])
        finding.rows, finding.meant = [row + 1 for row in rows], books[0].value(name)
    for book in books:
        found = causes(
            marker.question, book, marker.taken(book, place), name, value, book is books[0]
        )
        if found and (not value.is_column or np.isfinite(value.floats).sum() > 1):
            return found
    if not value.is_column or len(rows) > MOST_BAD_CELLS:
        return []
    earlier = {
        step: taken.written for step, taken in marker.taken(books[0], place).items() if step != name
    }
    search = Search(marker.question, books[0], earlier, name)
    return [
        cause
        if f"row {row + 1} " in cause
        else cause.replace(":", f" in row {row + 1}:")
        if ":" in cause
        else f"{cause} in row {row + 1}"
        for row in rows
        for cause in search.in_cell(value, row)
    ]


def _bad_rows(marker: Marker, place: int, book: Book) -> list[int]:
    """Return the cells that neither rounding nor an earlier error accounts for."""
    finding = marker.findings[place]
    fits = [finding.written.matches(book.value(finding.name))]
    ranges = Reworking(finding.name, book, marker.taken(book, place)).ranges()
    fits += [finding.written.overlaps(low, high) | fits[0] for low, high, _ in ranges]
    worst = np.flatnonzero(~max(fits, key=np.sum))
    return [int(row) for row in (worst if len(worst) else np.flatnonzero(~fits[0]))]


def _is_far(finding: Finding) -> bool:
    written, exact = finding.written, finding.exact
    return not written.is_column and abs(written.floats - exact) > NEAR * abs(exact)
