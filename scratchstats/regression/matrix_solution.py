"""The general model, worked from the data: the formulas of least_squares.py, in order."""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

from scratchstats.descriptive.moments import sample_size
from scratchstats.descriptive.sums import squares_from_raw
from scratchstats.formula.design import Design
from scratchstats.regression import least_squares, rows, variation, words
from scratchstats.regression.careful import noise_in_squares, without_noise
from scratchstats.regression.matrices import column_lengths, entry
from scratchstats.tracing import (
    Column,
    Matrix,
    Number,
    as_number,
    given,
    plain,
    remark,
    section,
    step,
)
from scratchstats.tracing.glossary import coefficient


class NormalEquations:
    """Coefficients and their standard errors, from X′X and X′y alone."""

    _size = 0.0  # the length of the columns whose rounding could pass for a result

    def __init__(self, xtx: Matrix, xty: Matrix, names: Sequence[str], first: int = 0) -> None:
        with section("Solving the normal equations"):
            self.solved = least_squares.solve_normal_equations(xtx, xty)
        aliased = self.solved.aliased
        self.aliased = {names[j]: [names[i] for i in earlier] for j, earlier in aliased.items()}
        self._places = {name: j for j, name in enumerate(names) if j not in aliased}
        self._terms = {name: coefficient(j + first, name) for name, j in self._places.items()}

    def coefficient(self, name: str) -> Number:
        """Return one coefficient: 0, if leaving it out would add only noise to SSE."""
        j = self._places[name]
        size = self._size * plain(entry(self.solved.inverse, j, j)) ** 0.5
        value = without_noise(as_number(entry(self.solved.beta, j, 0)), size)
        return step("coef", value, of=self._terms[name])

    def standard_error(self, name: str, sigma: Number) -> Number:
        j = self._places[name]
        c = step("c", entry(self.solved.inverse, j, j), of=self._terms[name])
        return least_squares.coefficient_error(sigma, c)


class MatrixSolution(NormalEquations):
    """A solved general model. `solution.Solution` says what each method returns."""

    def __init__(self, design: Design) -> None:
        with rows.sixty_digits():
            with section("The design matrix and its cross products"):
                remark(lambda: words.columns_of_x(design))
                self.x, self.y, products = rows.cross_multiplied(design)
                xtx, xty = step("xtx", rows.xtx_in(products)), step("xty", rows.xty_in(products))
            super().__init__(xtx, xty, design.names, first=0 if design.has_intercept else 1)
            with section("Sums of squares"):
                self._find_sums_of_squares(design, xtx, xty, products)
            with section("The coefficients"):
                self.coefficients = {name: self.coefficient(name) for name in self._places}
                remark(lambda: words.model_in_words(design, self.coefficients))
        self._centre = rows.centre_of(design, xtx)

    def _find_sums_of_squares(
        self, design: Design, xtx: Matrix, xty: Matrix, products: Matrix
    ) -> None:
        beta = self.solved.beta
        self.n, self.k = sample_size(self.y), given("k", float(len(self._places)))
        sum_yy = step("sum_yy", rows.yty_in(products), of=self.y)
        size = plain(sum_yy) ** 0.5 + plain(column_lengths(xtx)) @ abs(plain(beta)[:, 0])
        unexplained = as_number(least_squares.unexplained_squares(sum_yy, beta, xty))
        self.ss_residual = step("ss_residual", without_noise(unexplained, noise_in_squares(size)))
        # Short of a perfect fit, the only noise to fear is that of the arithmetic, which is finer.
        self._size = size * 1e-10 if plain(self.ss_residual) else size
        if design.has_intercept:  # then variation is measured about ȳ, and otherwise about 0
            sum_yy = squares_from_raw(sum_yy, step("sum", entry(xty, 0, 0), of=self.y), self.n)
        self.ss_total = step("ss_total", self._denoised(sum_yy))
        explained = self.explained_by(range(design.has_intercept, len(design.names)))
        self.ss_regression = step("ss_regression", explained)

    def fitted_and_residuals(self) -> tuple[Column, Column]:
        fitted = step("fitted", rows.combination(self.x, self.solved.beta, self._centre))
        return fitted, variation.residuals(self.y, fitted)

    def leverages(self) -> Column:
        h: Column = self._leverage(self.x)
        return step("leverage", h)

    def at(self, columns: Sequence[Column], with_leverage: bool) -> tuple[Any, Any]:
        x0 = rows.as_matrix("new_design", columns)
        y_hat = step("y_hat", rows.combination(x0, self.solved.beta, self._centre))
        return y_hat, step("h0", self._leverage(x0)) if with_leverage else None

    def explained_by(self, columns: range) -> Number:
        pivots = [pivot for pivot in self.solved.pivots if pivot.column in columns]
        with rows.sixty_digits():
            parts = [least_squares.explained_by(pivot) for pivot in pivots]
            return self._denoised(reduce(add, parts) if parts else 0 * self.n)

    def _denoised(self, squares: Number) -> Number:
        return without_noise(as_number(squares), noise_in_squares(self._size))

    def _leverage(self, x: Matrix) -> Any:
        factor = rows.triangular_factor(self.solved.pivots)
        return rows.leverage(x, self.solved.inverse, factor, self._centre)
