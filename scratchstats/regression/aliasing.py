"""When is a column a combination of earlier ones?

In exact data, when nothing of it is left once they are taken out. But a column such as a + b, added
up in floats, is left with its rounding errors. So we compare what is left with the size of the
terms that were cancelled to leave it: rounding leaves about 1e-16 of that, and real data far more.

R compares with the column's own length instead, at 1e-7, and so also discards honest columns such
as Unix times that span a minute.
"""

from scratchstats.tracing import Matrix

CANCELLED_TO = 10**13  # a leftover smaller by this factor is taken to be nothing
NEGLIGIBLE = 10**9  # a column whose part in the combination is smaller by this is not named


def depends_on(row: Matrix, j: int, lengths: Matrix) -> list[int] | None:
    """Return the earlier columns that column j is made of, or None if it is new.

    `row` is row j of the tableau, just before its turn.
    """
    multipliers = row[len(lengths) + 1 :]
    sizes = abs(multipliers[: j + 1]) * lengths[: j + 1]
    if row[j] > (sizes.sum() / CANCELLED_TO) ** 2:
        return None
    return [i for i in range(j) if sizes[i] * NEGLIGIBLE > sizes.max()]
