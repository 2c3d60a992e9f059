"""Set aside the rows that are not observations: totals, averages, comments and footnotes."""

import math
import re
from collections.abc import Sequence

import numpy as np

from scratchstats.data.cells import as_float, is_number, mostly_numbers
from scratchstats.data.columns import Column
from scratchstats.data.heading import cell_at, skipped
from scratchstats.data.numbers import is_missing
from scratchstats.data.splitting import Row

FOOT = 12  # how many rows at the bottom may be summaries or footnotes

_TOTAL = re.compile(
    r"(?i)((grand|sub|column|overall)[- ]?)?(totals?|sum|summe|gesamt|totale|totaal|somme|suma)"
    r"( ?[:=].*| \(.*\))?|[Σ∑]\S{0,3}( ?=.*)?"
)
_STATISTIC = r"(?i)(mean|avg|median|sd|st(d|andard)?\.? ?dev(iation)?|variance)\.?:?"
_STATISTIC_OR_NAME = r"(?i)(average|min(imum)?|max(imum)?|count|all|overall):?"


def observations(rows: Sequence[Row], names: Sequence[str]) -> tuple[list[Row], list[str]]:
    """Return the rows that are data, and a note of each that is not."""
    kept: list[Row] = []
    asides: dict[str, list[Row]] = {}
    foot = len(rows) - FOOT
    header = tuple(names)
    in_summary = False
    for i, row in enumerate(rows):
        why = _why_not_data(row, header)
        if not why and i >= foot and kept:
            why = _why_not_data_at_foot(row, kept[-5000:], rows[i:], in_summary)
        in_summary = bool(why) and (in_summary or "summary" in why)
        (asides.setdefault(why, []) if why else kept).append(row)
    return kept, [note for why, aside in asides.items() for note in skipped(aside, why)]


def may_be_summary(cells: Sequence[str]) -> bool:
    """Say whether a column of text has a label, such as "Total", that calls for a closer look."""
    labels = (_STATISTIC, _STATISTIC_OR_NAME)
    at_foot = any(re.fullmatch(label, cell) for label in labels for cell in cells[-FOOT:])
    return at_foot or any(map(_TOTAL.fullmatch, set(cells)))


def unlabelled(columns: Sequence[Column]) -> tuple[int, list[str]]:
    """Return how many rows at the foot are a total and what follows it, and a note of any doubt."""
    verdict = _ends_in_total(columns)
    if verdict == "perhaps":
        return 0, ["The last row is the sum of the others; delete it if it is a total."]
    if verdict == "surely":
        return 1, []
    return 2 if _ends_in_total([column[:-1] for column in columns]) == "surely" else 0, []


def _ends_in_total(columns: Sequence[Column]) -> str | None:
    """Say whether the last row is the sum of the others: "surely", "perhaps", or None.

    One column can add up by chance (1, 2, 3, 4, 10), and then so does any multiple of it.
    """
    filled = [column for column in columns if len(column) > 3 and not math.isnan(column[-1])]
    with np.errstate(all="ignore"):
        sums = [c for c in filled if math.isclose(c.sum(where=~np.isnan(c)), 2 * c[-1])]
        shares = [np.nan_to_num(c / c[-1]) for c in sums if c[-1] and np.count_nonzero(c) > 3]
        are_unrelated = any(not np.allclose(share, shares[0]) for share in shares[1:])
    if not shares or len(sums) < len(filled) - (len(shares) > 1):  # a row number isn't summed
        return None
    return "surely" if are_unrelated and len(sums[0]) > 4 else "perhaps"


def _why_not_data(row: Row, header: tuple[str, ...]) -> str:
    if row.cells == header and not mostly_numbers(row.cells):
        return "as a repeat of the header"
    if row.cells[0].startswith("# "):
        return "as a comment"
    words = (cell for cell in row.cells if cell[:1].isalpha() or cell[:1] == "∑")
    return "as a summary row" if _TOTAL.fullmatch(next(words, "")) else ""


def _why_not_data_at_foot(row: Row, above: list[Row], rest: Sequence[Row], in_summary: bool) -> str:
    if sum(map(bool, above[-1].cells)) > 1 and all(map(_is_remark, rest)):
        return "as a footnote"
    j, label = next((j, cell) for j, cell in enumerate(row.cells) if cell)
    is_statistic = re.fullmatch(_STATISTIC, label)
    if not is_statistic and not re.fullmatch(_STATISTIC_OR_NAME, label):
        return ""
    column = [cell_at(other, j) for other in above]
    # "Average" may be a grade, and "Max" a student.
    is_summary = is_statistic or in_summary or mostly_numbers(column) or _is_mean(row, above)
    return "as a summary row" if is_summary and label not in column else ""


def _is_remark(row: Row) -> bool:
    """Say whether a row is words alone: a sentence in its first cell, or "Source: ..."."""
    first, *others = [cell for cell in row.cells if cell]
    is_prose = bool(re.search(r"[^\W\d]{2}.*[ :]|^[*†]|^\(?\d+ rows", first[:200]))
    is_whole = not others or bool(re.match(r"(?i)(source|notes?)\b", first))
    return is_prose and is_whole and not is_missing(first)


def _is_mean(row: Row, above: Sequence[Row]) -> bool:
    """Say whether each number in the row is close to the mean of those above it."""
    for j, cell in enumerate(row.cells):
        values = [as_float(cell_at(other, j)) for other in above if is_number(cell_at(other, j))]
        if is_number(cell) and values:
            decimals = len(re.split("[.,]", cell + ".")[1])
            if not abs(as_float(cell) - sum(values) / len(values)) <= 0.51 * 0.1**decimals:
                return False
    return True
