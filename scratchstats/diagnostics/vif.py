"""`vif`, and its result. The formulas are in collinearity.py."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from scratchstats.diagnostics import collinearity, words
from scratchstats.diagnostics.primitives import block
from scratchstats.diagnostics.requirements import ROUNDED_AWAY, require_fit
from scratchstats.display.blocks import Block, Grid, Heading, Paragraph, note_blocks, number_cells
from scratchstats.display.displayable import Displayable
from scratchstats.display.rstyle import r_column
from scratchstats.errors import StatsError
from scratchstats.formula.design import Design, Term
from scratchstats.regression.fit import Fit
from scratchstats.regression.least_squares import Elimination, Pivot
from scratchstats.regression.matrices import entry
from scratchstats.regression.matrix_solution import MatrixSolution
from scratchstats.regression.rows import sixty_digits
from scratchstats.regression.words import aliased
from scratchstats.tracing import Matrix, given, glossary, plain, remark, section, step

TITLE = "Variance inflation factors"


class Inflation(Displayable, dict[str, float]):
    """Each term's VIF, or its GVIF if it has several columns: car's vif."""

    def __init__(self, design: Design) -> None:
        self.df = {term.name: len(term.columns) for term in design.terms}
        self.adjusted: dict[str, float] = {}  # GVIF^(1/(2 df))
        self.notes = words.inflation_notes(design)

    def conclusion(self) -> str:
        """Say which terms overlap enough to matter."""
        return words.inflation(self, self.df, self.adjusted)

    def blocks(self) -> list[Block]:
        columns: dict[str, Any] = {"VIF": self}
        if max(self.df.values()) > 1:
            columns = {"GVIF": self, "Df": self.df, "GVIF^(1/(2*Df))": self.adjusted}
        cells = [number_cells(r_column(column.values())) for column in columns.values()]
        grid = Grid(["", *columns], list(zip(self, *cells)), left=1)
        return [Heading(TITLE), grid, Paragraph(self.conclusion()), *note_blocks(self.notes)]

    def data(self) -> dict[str, Any]:
        return {"vif": dict(self), "df": self.df, "adjusted": self.adjusted}


def vif(fit: Fit) -> Inflation:
    """Return, by term, how much overlap with the other terms inflates its variance."""
    design = _checked(fit)
    solved, result = cast(MatrixSolution, fit.working().solution).solved, Inflation(design)
    with section(TITLE, "Regress each term on all the others."), sixty_digits():
        for term in design.terms:
            result[term.name], result.adjusted[term.name] = _of_term(term, solved, design)
        remark(result.conclusion)
    return result


def _of_term(term: Term, solved: Elimination, design: Design) -> tuple[float, float]:
    start, stop, of = term.columns.start, term.columns.stop, _subject(term, design)
    s = _sums_of_products(solved.pivots[design.has_intercept : stop], start, stop)
    if stop - start == 1:
        ss_total = given("vif_sst", s[0, 0], of)
        c = step("vif_c", entry(solved.inverse, start, start), of)
        factor = collinearity.variance_inflation(collinearity.r_squared_on_others(ss_total, c))
        return plain(factor), plain(factor) ** 0.5
    s = given("term_products", s, of)
    c_block = step("term_inverse", block(solved.inverse, start, stop), of)
    gvif = collinearity.generalised_inflation(s, c_block)
    df = given("gvif_df", stop - start, of)
    return plain(gvif), plain(collinearity.standard_error_inflation(gvif, df))


def _sums_of_products(pivots: Sequence[Pivot], start: int, stop: int) -> Matrix:
    """Return a term's block of X′X, centred if the intercept's pivot is left out.

    Each pivot took one share out of X′X. Adding the shares up again needs no pass over the data.
    """
    rows = np.array([pivot.row[start:stop] for pivot in pivots])
    leftovers = np.array([pivot.row[pivot.column] for pivot in pivots])
    return np.asarray((rows.T / leftovers) @ rows)


def _subject(term: Term, design: Design) -> glossary.Term:
    """Number the terms in the working, so that work["vif", "wt"] finds one by its name."""
    number = design.terms.index(term) + 1
    remark(lambda: f"Term {number} is {term.name}.")
    return glossary.numbered(number)._replace(name=f"[{term.name}]", label=term.name)


def _checked(fit: Fit) -> Design:
    if len(require_fit(fit).design.terms) < 2:
        raise StatsError("VIF compares each term with the others, so it needs at least two terms")
    for name, earlier in fit.unrounded().aliased.items():
        raise StatsError(f"VIF is infinite: {aliased(name, earlier)} Drop it and fit again.")
    if fit.working().solution.aliased:
        raise StatsError(ROUNDED_AWAY)
    return fit.design
