"""What follows the coefficients, in the order that it is worked: the same for every model."""

from functools import cached_property

from scratchstats.display.blocks import Grid
from scratchstats.distributions import testing
from scratchstats.formula.design import Design
from scratchstats.regression import inference, variation, words
from scratchstats.regression.solution import Solution
from scratchstats.tracing import Column, Number, given, plain, remark, section, step
from scratchstats.tracing.long_columns import settled
from scratchstats.tracing.steps import is_rounding, is_tracing


class Analysis:
    """A solution, with its analysis of variance and the test of each coefficient."""

    def __init__(self, design: Design, solution: Solution) -> None:
        self.design, self.solution = design, solution
        with section(*words.ANOVA):
            self._measure_the_fit()
        with section("Testing the model", words.model_hypotheses(design)):
            self._test_the_model()
        self.se: dict[str, Number] = {}
        self.t: dict[str, Number] = {}
        self.p: dict[str, Number] = {}
        with section("Testing each coefficient", "Test H₀: β = 0, against H₁: β ≠ 0."):
            for name in solution.coefficients:
                self._test_coefficient(name)

    def _measure_the_fit(self) -> None:
        s, has_intercept = self.solution, self.design.has_intercept
        self.df_total = step("df_total", s.n - 1 if has_intercept else s.n)
        self.df = variation.residual_df(s.n, s.k)
        self.mse = variation.residual_mean_square(s.ss_residual, self.df)
        self.sigma = variation.residual_standard_error(self.mse)
        self.r_squared = variation.r_squared(s.ss_regression, s.ss_total)
        self.adj_r_squared = variation.adjusted_r_squared(self.r_squared, self.df_total, self.df)

    def _test_the_model(self) -> None:
        self.df_regression = step("df_regression", self.df_total - self.df)
        self.msr = variation.regression_mean_square(self.solution.ss_regression, self.df_regression)
        self.f = variation.f_statistic(self.msr, self.mse)
        if is_tracing():  # otherwise it waits until it is asked for
            self.f_pvalue  # noqa: B018
        remark(self._table)
        if is_rounding():
            s = self.solution
            remark(lambda: words.rounding_gap(s.ss_regression, s.ss_residual, s.ss_total))
        remark(
            lambda: words.model_verdict(self.design, plain(self.r_squared), plain(self.f_pvalue))
        )

    @cached_property
    def f_pvalue(self) -> Number:
        return testing.f_pvalue(self.f, self.df_regression, self.df)

    def _table(self) -> Grid:
        s = self.solution
        return words.anova_grid(
            Regression=[self.df_regression, s.ss_regression, self.msr, self.f, self.f_pvalue],
            Residual=[self.df, s.ss_residual, self.mse],
            Total=[self.df_total, s.ss_total],
        )

    def _test_coefficient(self, name: str) -> None:
        self.se[name] = self.solution.standard_error(name, self.sigma)
        self.t[name] = inference.t_statistic(self.solution.coefficients[name], self.se[name])
        self.p[name] = testing.t_pvalue(self.t[name], self.df)
        remark(lambda: words.coefficient_verdict(self.design, name, plain(self.p[name])))

    @cached_property
    def _fitted_and_residuals(self) -> tuple[Column, Column]:
        with section("Fitted values and residuals"):
            fitted, residuals = self.solution.fitted_and_residuals()
        return settled(fitted), settled(residuals)

    @property
    def fitted(self) -> Column:
        return self._fitted_and_residuals[0]

    @property
    def residuals(self) -> Column:
        return self._fitted_and_residuals[1]

    @cached_property
    def leverages(self) -> Column:
        return settled(self.solution.leverages())

    def critical_t(self, level: float) -> Number:
        """Return the multiplier for a two-sided interval."""
        return testing.critical_t(testing.significance_level(given("level", level)), self.df)

    def intervals(self, level: float) -> dict[str, tuple[float, float]]:
        """Return a confidence interval for each coefficient."""
        with section("Confidence intervals for the coefficients"):
            t_critical, limits = self.critical_t(level), {}
            for name, estimate in self.solution.coefficients.items():
                lower, upper = inference.interval(estimate, t_critical, self.se[name])
                limits[name] = plain(lower), plain(upper)
            remark(lambda: words.intervals(self.design, limits, level))
        return limits

    def likelihood(self) -> tuple[float, float, float]:
        """Return the log-likelihood, AIC and BIC."""
        s = self.solution
        with section("Likelihood"):
            log_lik = variation.log_likelihood(s.ss_residual, s.n)
            aic, bic = variation.aic(log_lik, s.k), variation.bic(log_lik, s.k, s.n)
        return plain(log_lik), plain(aic), plain(bic)
