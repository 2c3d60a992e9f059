"""cor_test: check what the user asked for, and run that test."""

from typing import Any

from scratchstats.correlation.pearson_test import PearsonTest
from scratchstats.correlation.public import METHODS, varying_pairs
from scratchstats.correlation.result import CorrelationTest
from scratchstats.data.columns import as_scalar
from scratchstats.distributions.options import ALTERNATIVES, checked_level
from scratchstats.errors import StatsError, one_of
from scratchstats.tracing.steps import is_rounding, untraced


def cor_test(
    x: Any,
    y: Any,
    method: str = "pearson",
    alternative: str = "two-sided",
    level: float = 0.95,
    *,
    null: float = 0.0,
    route: str | None = None,
    p_method: str | None = None,
    highest_first: bool = False,
    labels: tuple[str, str] | None = None,
) -> CorrelationTest:
    """Test whether x and y are correlated. Rows with a missing value are dropped, with a note.

    >>> test = cor_test([80, 85, 85, 70, 90], [70, 80, 90, 60, 95], method="spearman")
    >>> round(test.estimate, 5), round(test.pvalue, 5)
    (0.97468, 0.03333)
    """
    alternative, level = one_of(alternative, ALTERNATIVES, "the alternative"), checked_level(level)
    if not -1 < (null := as_scalar(null, "the null value")) < 1:
        raise StatsError(f"the null value must lie between -1 and 1; {null:g} was given")
    is_pearson = one_of(method, METHODS, "the method") == "pearson"
    if is_pearson and (p_method or highest_first):
        raise StatsError("the p method and the direction of ranking are for Spearman's test")
    if null and not is_pearson:
        raise StatsError("Spearman's test takes no null value other than 0")
    pairs = varying_pairs(x, y, "drop", 4 if null else 3, labels)

    def run() -> CorrelationTest:
        if is_pearson:
            return PearsonTest(pairs, alternative, level, null, route or "deviations")

        from scratchstats.correlation.spearman_test import SpearmanTest

        return SpearmanTest(pairs, alternative, level, route or "ranks", p_method, highest_first)

    test = run()
    if is_rounding():
        with untraced():
            test.compare_with(run())
    return test
