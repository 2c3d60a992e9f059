"""X′X, to far more digits than a float holds. This is numerical craft; you may skip it.

Data of hand size is multiplied out exactly, as typed. That is too slow for long columns, and plain
floats are too rough: on a hard problem they leave no digit of β̂ right. So we cut each float into
three pieces of about 21 bits. A product of two leading pieces then has 42, and 2,048 of those add
up in a float with no rounding at all. (The idea is from Ozaki, Ogita, Oishi and Rump, 2012.)
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from scratchstats.tracing import Column, Matrix

BLOCK = 2048
_ONE_THREAD = 400_000  # multiplications; numpy's library shares a larger product among threads
_CUTS = (1.5 * 2.0**31, 1.5 * 2.0**10)  # adding one rounds to a multiple of 2⁻²¹, then of 2⁻⁴²


def cross_products(columns: Sequence[Any]) -> Matrix:
    """Return the sum of products of every pair of columns."""
    if all(column.dtype == object for column in columns):
        rows = np.array(columns)
        return np.asarray(rows @ rows.T)
    return _in_pieces([np.asarray(column, dtype=float) for column in columns])


def _in_pieces(columns: list[Column]) -> Matrix:
    k, n = len(columns), len(columns[0])
    scales = np.ldexp(1.0, np.frexp([max(c.max(), -c.min()) for c in columns])[1])
    high, low = np.zeros((2, 3 * k, 3 * k))
    space, strip = np.empty((3, k, BLOCK)), _strip_length(3 * k)
    for start in range(0, n, BLOCK):
        length = min(BLOCK, strip * math.ceil((n - start) / strip))
        pieces = _cut(columns, scales, start, space[:, :, :length])
        strips = pieces.reshape(3 * k, -1, strip).swapaxes(0, 1)
        high, low = _add_keeping_error(high, low, (strips @ strips.swapaxes(1, 2)).sum(axis=0))
    total, error = np.zeros((k, k)), low.reshape(3, k, 3, k).sum(axis=(0, 2))
    for part in high.reshape(3, k, 3, k).swapaxes(1, 2).reshape(9, k, k):
        total, error = _add_keeping_error(total, error, part)
    exact: Any = np.frompyfunc(Decimal, 1, 1)
    return np.asarray((exact(total) + exact(error)) * np.outer(exact(scales), exact(scales)))


def _strip_length(width: int) -> int:
    """Return how many rows to multiply at once. Threads would help only a very wide model."""
    return next((rows for rows in (512, 256, 128, 64) if width**2 * rows <= _ONE_THREAD), BLOCK)


def _cut(columns: list[Column], scales: Column, start: int, pieces: Matrix) -> Matrix:
    """Fill `pieces` with a block of rows, scaled below 1 by a power of two and cut in three."""
    rest, left = pieces[2], len(columns[0]) - start
    rest[:, left:] = 0
    for column, scale, out in zip(columns, scales, rest[:, :left]):
        np.multiply(column[start : start + BLOCK], 1 / scale, out=out)
    for cut, piece in zip(_CUTS, pieces):
        np.add(rest, cut, out=piece)
        piece -= cut
        rest -= piece
    return pieces


def _add_keeping_error(total: Matrix, error: Matrix, term: Matrix) -> tuple[Matrix, Matrix]:
    """Add a term, and add to `error` exactly what the addition rounded away (Knuth's two-sum)."""
    new = total + term
    taken = new - total
    return new, error + ((total - (new - taken)) + (term - taken))
