"""What the tests of Pearson's r and of Spearman's ρ have in common."""

from typing import Any

from scratchstats.correlation import words
from scratchstats.data.columns import Pairs
from scratchstats.display.rstyle import r_number
from scratchstats.distributions.result import HypothesisTest


class CorrelationTest(HypothesisTest):
    """A correlation, and the evidence that the population's is not the null value."""

    estimate_name: str
    estimate: float

    def __init__(self, pairs: Pairs, alternative: str, level: float, null: float = 0.0) -> None:
        self.n, self.alternative, self.level, self.null = len(pairs.x), alternative, level, null
        self.data_name = f"{pairs.x_label} and {pairs.y_label}"
        self.input_notes = pairs.notes

    @property
    def critical(self) -> float:
        """The size that the estimate must reach to be significant; NaN if there is none."""
        raise NotImplementedError

    def confint(self, level: float | None = None) -> tuple[float, float]:
        """Return the confidence interval."""
        raise NotImplementedError

    def compare_with(self, unrounded: "CorrelationTest") -> None:
        """Note what the test gives without rounding: r = 0.998 rounds to 1.00, and t to ∞."""
        verdicts = {words.is_significant(test.pvalue, self.level) for test in (self, unrounded)}
        is_lost = not abs(self.estimate) < 1 and self.estimate != unrounded.estimate
        figures = self.estimate_name, unrounded.estimate, unrounded.pvalue
        self.input_notes += (words.without_rounding(*figures, is_lost or len(verdicts) > 1),)

    def hypotheses(self) -> str:
        """State H₀ and H₁."""
        return words.hypotheses(self.null, self.alternative)

    def conclusion(self) -> str:
        return words.verdict(self.pvalue, self.level, self.null, self.alternative, self.data_name)

    def details(self) -> list[str]:
        relation = {"two-sided": "not equal to", "greater": "greater than", "less": "less than"}
        claim = f"true correlation is {relation[self.alternative]} {r_number(self.null)}"
        return [
            f"alternative hypothesis: {claim}",
            f"sample estimate: {self.estimate_name} = {r_number(self.estimate)}   (n = {self.n})",
            *self.critical_lines(),
        ]

    def critical_lines(self) -> list[str]:
        """Return a line that gives the critical value, if there is one."""
        return words.critical_value(self.critical, self.level, self.alternative, self.estimate_name)

    def data(self) -> dict[str, Any]:
        names = ("estimate", "n", "alternative", "level", "null", "critical")
        return super().data() | {name: getattr(self, name) for name in names}
