"""What the results are held against: R's values, exact arithmetic, and data to try them on."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

R = json.loads((Path(__file__).parents[1] / "fixtures" / "correlation.json").read_text())
SAMPLES, TABLES = R["samples"], R["tables"]

HOURS, MARKS = list(range(2, 12)), [50, 55, 62, 66, 72, 75, 80, 85, 90, 95]
TIED = [80, 85, 85, 70, 90], [70, 80, 90, 60, 95]
PEARSON_ROUTES = ("deviations", "sums", "z-scores", "coded")
SPEARMAN_ROUTES = ("ranks", "d2", "d2-corrected")
SIDES = ("two-sided", "greater", "less")

hundredths = st.integers(-(10**5), 10**5).map(lambda k: k / 100)


def pairs(values=hundredths, fewest=3, most=12, unique=False):
    """Two columns of one length, neither of them constant."""

    def column(n):
        lists = st.lists(values, min_size=n, max_size=n, unique=unique)
        return lists.filter(lambda x: len(set(x)) > 1)

    return st.integers(fewest, most).flatmap(lambda n: st.tuples(column(n), column(n)))


def centred_sum(x, y):
    """Sxy of the floats themselves, with no rounding."""
    x, y = [Fraction(v) for v in x], [Fraction(v) for v in y]
    return sum(a * b for a, b in zip(x, y)) - sum(x) * sum(y) / len(x)


def exact_r(x, y):
    s_xy = centred_sum(x, y)
    square = s_xy**2 / centred_sum(x, x) / centred_sum(y, y)
    return float((Decimal(square.numerator) / square.denominator).sqrt()) * (1 if s_xy > 0 else -1)
