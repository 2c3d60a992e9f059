"""What the predictors do to the distribution of DW. This needs linear algebra; you may skip it.

Let the rows of Q be perpendicular, of length 1, and span the columns of X. Then M = I − Q′Q turns
errors into residuals. With D the matrix that takes changes from row to row, DW = |DMε|² / |Mε|².
The λ of autocorrelation.py are the n − k largest eigenvalues of DM(DM)′.

Only `eigenvalues` builds an n × n matrix.
"""

from collections.abc import Sequence

import numpy as np

from scratchstats.distributions.random_stream import RandomStream
from scratchstats.tracing import Column, Matrix

BATCH = 200_000  # the bootstrap holds about this many resampled residuals at once


def orthonormal_basis(columns: Sequence[Column]) -> Matrix:
    """Return Q, by Gram and Schmidt: take the earlier columns out of each, and scale the rest."""
    q = np.array(columns)
    for j, column in enumerate(q):
        for _ in range(2):  # the second pass takes out what the first one's rounding left
            column -= (q[:j] @ column) @ q[:j]
            column /= abs(column).max()
        column /= np.sqrt(column @ column)
    return q


def eigenvalues(q: Matrix) -> Column:
    """Return the λ, from the smallest to the largest."""
    k, n = q.shape
    dm = np.diff(np.eye(n) - q.T @ q, axis=0)
    return np.asarray(np.linalg.eigvalsh(dm @ dm.T)[k - 1 :], dtype=float)


def eigenvalue_sums(q: Matrix) -> tuple[float, float]:
    """Return Σλ and Σλ² without finding the λ: with A = D′D, they are tr(MA) and tr(MAMA)."""
    n = q.shape[1]
    trace_a, trace_aa = 2 * (n - 1), 2 * (3 * n - 4)
    dq = np.diff(q)
    qaq = dq @ dq.T
    aq_squared = sum((np.diff(row, prepend=0, append=0) ** 2).sum() for row in dq)
    return float(trace_a - qaq.trace()), float(trace_aa - 2 * aq_squared + (qaq**2).sum())


def resampled_statistics(residual: Column, q: Matrix, reps: int, stream: RandomStream) -> Column:
    """Return DW for each of many fits whose errors are drawn at random from the residuals.

    A draw that the model fits perfectly, such as one residual n times over, has no DW.
    """
    n, found = len(residual), []
    at_once = max(BATCH // n, 1)
    for done in range(0, reps, at_once):
        picks = stream.sample(n, n * min(at_once, reps - done), replace=True)
        errors = residual[picks - 1].reshape(-1, n)
        e = errors - errors @ q.T @ q
        e = e[(e**2).sum(axis=1) > 1e-24 * (residual @ residual)]
        found.append((np.diff(e) ** 2).sum(axis=1) / (e**2).sum(axis=1))
    return np.concatenate(found)
