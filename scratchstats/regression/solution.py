"""What a solved model can say of itself, whichever way it was solved."""

from collections.abc import Sequence
from typing import Any, Protocol

from scratchstats.tracing import Column, Number


class Solution(Protocol):
    """The line and the general model each provide this. Everything after it is shared."""

    n: Number
    k: Number  # the number of coefficients that could be estimated
    coefficients: dict[str, Number]
    aliased: dict[str, list[str]]  # each redundant column, with the columns that it repeats
    ss_total: Number
    ss_regression: Number
    ss_residual: Number

    def standard_error(self, name: str, sigma: Number) -> Number:
        """Return a coefficient's standard error."""

    def fitted_and_residuals(self) -> tuple[Column, Column]:
        """Return ŷ and e for every row."""

    def leverages(self) -> Column:
        """Return h for every row."""

    def at(self, columns: Sequence[Column], with_leverage: bool) -> tuple[Any, Any]:
        """Return ŷ₀ and, if asked, h₀ for new rows. For a single row they are single numbers."""

    def explained_by(self, columns: range) -> Number:
        """Return what these columns of the design take off SSE, after all the earlier ones."""
