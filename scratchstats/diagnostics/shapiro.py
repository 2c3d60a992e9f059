"""`shapiro_test`, and its result. The formulas are in normality.py."""

from typing import Any

from scratchstats.data.columns import require_variation, single
from scratchstats.diagnostics import words
from scratchstats.diagnostics.normality import shapiro_wilk
from scratchstats.distributions.result import HypothesisTest
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, count, plain, remark, section, variable

MOST_VALUES = 5000  # Royston's approximations were fitted up to here


class ShapiroTest(HypothesisTest):
    """The Shapiro-Wilk test: R's shapiro.test."""

    method = "Shapiro-Wilk normality test"
    statistic_name = "W"

    def __init__(self, x: Column, label: str, notes: tuple[str, ...] = ()) -> None:
        self.data_name, self._notes, self.n = label, notes, int(plain(count(x)))
        if self.n > MOST_VALUES:
            raise StatsError(
                f"the Shapiro-Wilk test takes at most {MOST_VALUES:,} values, and there are "
                f"{self.n:,}; judge normality from a Q-Q plot"
            )
        with section(self.method, f"Test H₀: the distribution of {label} is normal."):
            self.statistic, self.pvalue = map(plain, shapiro_wilk(x))
            remark(self.conclusion)

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    def conclusion(self) -> str:
        return words.evidence(self.pvalue, f"the distribution of {self.data_name} is not normal")

    def data(self) -> dict[str, Any]:
        return super().data() | {"n": self.n}


def shapiro_test(x: Any, *, label: str | None = None) -> ShapiroTest:
    """Test whether 3 to 5,000 values could be normal. Missing values are dropped, with a note.

    >>> round(shapiro_test([148, 154, 158, 160, 161, 162, 166, 170, 182, 195, 236]).statistic, 2)
    0.79
    """
    values, label, notes = single(x, label=label, missing="drop", at_least=3)
    require_variation(values, label, "it has no shape to test")
    return ShapiroTest(variable("x", values, label), label, notes)
