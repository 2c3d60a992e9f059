"""Find by arithmetic the summary rows that no label gives away: totals, subtotals and means."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scratchstats.data.cells import Converted
from scratchstats.data.columns import Column, Rows
from scratchstats.data.heading import skipped
from scratchstats.data.numbers import quoted
from scratchstats.data.splitting import Row
from scratchstats.data.totals import BARE_TOTAL, SUMMARY, TOTAL_PHRASE

NO, PERHAPS, SURELY = range(3)


def summaries(columns: Sequence[Converted], row_at: Callable[[int], Row]) -> tuple[Rows, list[str]]:
    """Return the rows that sum up the others, with a note of them and of any that is in doubt."""
    numbers = [column.values for column in columns if column.is_numeric]
    texts = [column.values for column in columns if column.values.dtype == object]
    is_total, notes = np.zeros(len(columns[0].values), dtype=bool), []
    with np.errstate(all="ignore"):
        for text in texts:
            for rows in _called_totals(text):
                if _are_subtotals(rows, numbers):
                    is_total[rows] = True
                else:
                    notes.append(
                        f"rows labelled {quoted(text[rows[0]])} are not sums of the others, so "
                        "they were kept as data; delete them if they are summaries."
                    )
        if is_total.any():
            rows = np.flatnonzero(is_total)
            return rows, skipped([row_at(i) for i in rows[:5].tolist()], SUMMARY, len(rows)) + notes
        n, doubt = _at_foot(numbers, any(map(_ends_unlike_data, texts)))
    rows = np.arange(len(is_total) - n, len(is_total))
    why = "as a summary of the rows above it"
    return rows, skipped([row_at(i) for i in rows.tolist()], why) + doubt + notes


def _called_totals(text: NDArray[Any]) -> list[Rows]:
    """Return the rows called "Total", and apart from them those called "North Total" and so on."""
    labels = set(text) - {None}
    groups = (set(filter(pattern.fullmatch, labels)) for pattern in (BARE_TOTAL, TOTAL_PHRASE))
    return [np.flatnonzero([label in group for label in text]) for group in groups if group]


def _are_subtotals(rows: Rows, columns: Sequence[Column]) -> bool:
    """Say whether, in some column, most of these rows add up the run above, or the run below."""
    for column in columns:
        filled = np.nan_to_num(column)
        filled[rows] = 0
        runs = np.add.reduceat(np.append(0, filled), np.append(0, rows + 1))
        lengths = np.diff(rows, prepend=-1, append=len(column)) - 1
        for side in (slice(None, -1), slice(1, None)):
            agree = np.isclose(column[rows], runs[side], 0.01, 0) & (column[rows] != 0)
            if 2 * agree.sum() > len(rows) and (agree & (lengths[side] > 1)).any():
                return True
    return False


def _at_foot(columns: Sequence[Column], has_hint: bool) -> tuple[int, list[str]]:
    """Return how many rows at the foot are a summary and what follows it, and any doubt."""
    upper = [column[:-1] for column in columns]
    if _ends_in_total(upper) == SURELY or (_ends_in_mean(upper) and _sums_up(columns)):
        return 2, []
    verdict, kind = max((_ends_in_total(columns), "sum"), (_ends_in_mean(columns), "mean"))
    if verdict + has_hint >= SURELY:
        return 1, []
    return 0, [f"the last row is the {kind} of the others; delete it if it is not data."] * verdict


def _ends_unlike_data(text: NDArray[Any]) -> bool:
    """Say whether the last label is "Total", or is the only one that is missing."""
    return all(text[:-1]) if text[-1] is None else bool(BARE_TOTAL.fullmatch(text[-1]))


def _sums_up(columns: Sequence[Column]) -> bool:
    """Say whether the last row is the total, or the spread, of all but the row before it."""
    filled = [column for column in columns if not math.isnan(column[-1])]
    if _ends_in_total([np.delete(column, -2) for column in filled]):
        return True
    data = [column[:-2][~np.isnan(column[:-2])] for column in filled]
    spreads = [np.sqrt(np.square(x - x.mean()).sum() / (len(x) - 1)) for x in data if len(x) > 1]
    lasts = [column[-1] for column in filled]
    is_whole = len(spreads) == len(lasts) > 1 and _ends_in_mean([c[:-1] for c in filled]) == SURELY
    return is_whole and np.allclose(lasts, spreads, 0.15, 0)


def _ends_in_total(columns: Sequence[Column]) -> int:
    """Judge whether the last row is the sum of the others.

    One column can add up by chance (1, 2, 3, 4, 10), and then so does any multiple of it.
    """
    filled = [column for column in columns if len(column) > 3 and not math.isnan(column[-1])]
    sums = [c for c in filled if math.isclose(c.sum(where=~np.isnan(c)), 2 * c[-1])]
    shares = [np.nan_to_num(c / c[-1]) for c in sums if c[-1] and np.count_nonzero(c) > 3]
    if not shares or len(sums) < len(filled) - (len(shares) > 1):  # a row number isn't summed
        return NO
    are_unrelated = any(not np.allclose(share, shares[0]) for share in shares[1:])
    return SURELY if are_unrelated and len(sums[0]) > 4 else PERHAPS


def _ends_in_mean(columns: Sequence[Column]) -> int:
    """Judge whether the last row is the mean of the others, to as many decimals as it has.

    A true row may lie at the centre. But it would not have more decimals than every other row, nor
    hit the centre of several columns to one part in a million.
    """
    chance, n_columns, is_finer, is_exact = 1.0, 0, False, True
    for column in columns:
        if len(column) < 4 or math.isnan(last := float(column[-1])) or _is_counter(column):
            continue
        above = column[:-1][~np.isnan(column[:-1])]
        if len(above) < 3:
            continue
        decimals = min(max(-int(Decimal(f"{last:.13g}").as_tuple().exponent), 0), 300)
        unit, miss = 10.0**-decimals, abs(above.mean() - last)
        if not miss <= 0.5001 * unit + 1e-13 * abs(last):
            return NO
        if spread := np.ptp(above):
            chance, n_columns = chance * min(1, 3 * unit / spread), n_columns + 1
            is_finer |= decimals > 0 and np.allclose(above.round(decimals - 1), above, 1e-14, 0)
            is_exact &= miss <= 1e-12 * spread
    if n_columns > 1 and ((is_finer and chance < 0.01) or chance < 1e-6):
        return SURELY
    return PERHAPS if chance < 0.01 or (n_columns > 1 and (is_exact or chance < 0.05)) else NO


def _is_counter(column: Column) -> bool:
    return bool(column[-1] - column[0] == len(column) - 1 and (np.diff(column) == 1).all())
