"""The table of formulas: every way that a course gets one quantity from others.

A formula's parameters are named as in the glossary, so the table seldom has to say what it needs.
Where two formulas are equally short, `solve` takes the one listed first.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from scratchstats.correlation import partial, pearson, ranks, significance, spearman, summaries
from scratchstats.descriptive import moments, population, sums
from scratchstats.diagnostics import influence
from scratchstats.homework.routing import joins
from scratchstats.homework.routing.terms import Model
from scratchstats.regression import (
    by_hand,
    decoding,
    inference,
    lack_of_fit,
    line,
    two_lines,
    variation,
)


class Rule(NamedTuple):
    """One formula, and how it may be used."""

    formula: Callable[..., object]
    needs: str = ""  # its arguments, if they are not the ones that its parameters name
    of: str = ""  # what x, or x,y, stand for in turn
    solve_for: str = ""  # arguments that it may be rearranged to give
    calls: str = ""  # new names for its steps, as old=new
    is_backward: bool = False  # would a course use it only when there is no other way?


Chapter = tuple[str, list[Rule]]

ON_Y = "slope=slope_of_x intercept=intercept_of_x y_hat=x_hat"
CODED = "slope=coded_slope intercept=coded_intercept"


def chapters(model: Model) -> Iterator[Chapter]:
    """Yield the rules that hold for a model, under the headings that they are worked under."""
    is_line = not model.coefficients
    yield "The two lines", TWO_LINES * is_line
    yield (
        "Sums, means and spreads",
        [Rule(joins.coded_values)] * is_line + sums_of(model) + SPREADS * is_line,
    )
    if is_line:
        yield "The correlation", CORRELATION
        yield "Rank correlation", RANKS + ([] if model.has_ties else SHORT_RHO)
        yield "The regression line", LINE
        yield "The line of x on y", LINE_OF_X
        yield "Residuals and sums of squares", RESIDUALS + LINE_SQUARES + SQUARES
    else:
        yield "The coefficients", [Rule(formula, needs) for formula, needs in joins.general(model)]
        yield "Residuals and sums of squares", RESIDUALS + SQUARES + CENTRED * model.has_intercept
    yield (
        "The analysis of variance",
        [Rule(significance.degrees_of_freedom, solve_for="n")] * is_line,
    )
    yield "The analysis of variance", ANOVA + DF * model.has_intercept + [Rule(joins.test_of_f)]
    yield "Lack of fit", [Rule(lack_of_fit.pure_error)] * is_line + LACK_OF_FIT
    yield "Standard errors", LINE_ERRORS * is_line
    yield "Tests", [Rule(*rule) for rule in joins.tests(model)]
    yield "Prediction", LINE_PREDICTION * is_line + PREDICTION
    yield "Intervals", [Rule(*rule) for rule in joins.intervals(model)]
    yield "Probable error", PROBABLE_ERROR * is_line
    yield "Leverage and influence", LINE_LEVERAGE * is_line + INFLUENCE


def sums_of(model: Model) -> list[Rule]:
    """Return the rules for the raw and centred sums of a model's columns."""
    each, each_pair = " ".join(model.variables), " ".join(model.pairs)
    return [
        Rule(sums.raw_sums, of=each_pair),
        Rule(moments.mean_from_total, of=each, solve_for="sum_x n"),
        Rule(sums.squares_from_raw, of=each, solve_for="sum_xx"),
        Rule(sums.products_from_raw, of=each_pair, solve_for="sum_xy"),
        Rule(sums.centred_sums, of=each_pair),
    ]


TWO_LINES = [
    Rule(two_lines.slopes, "line1_A line1_B line2_A line2_B"),
    Rule(two_lines.crossing, "line1_A line1_B line1_C line2_A line2_B line2_C"),
]
SPREADS = [
    Rule(decoding.decoded_mean, "origin_x unit_x mean_u"),
    Rule(decoding.decoded_mean, "origin_y unit_y mean_v"),
    Rule(decoding.decoded_squares, "unit_x s_uu"),
    Rule(decoding.decoded_squares, "unit_y s_vv"),
    Rule(decoding.decoded_products),
    Rule(moments.variance, of="x y", solve_for="s_xx"),
    Rule(moments.standard_deviation, of="x y", solve_for="var_x"),
    Rule(population.sigma_over_n, of="x y", solve_for="s_xx"),
    Rule(moments.covariance, solve_for="s_xy"),
    Rule(moments.z_scores, of="x y"),
]
CORRELATION = [
    Rule(pearson.r_from_deviations, of="x,y u,v", solve_for="s_xy s_xx s_yy"),
    Rule(pearson.r_from_sums, of="x,y u,v"),
    Rule(summaries.r_from_covariance, solve_for="cov sd_x sd_y"),
    Rule(pearson.r_from_z_scores, "z_score_x z_score_y n"),
    Rule(summaries.r_from_slopes, is_backward=True),
    Rule(summaries.r_from_r_squared, is_backward=True),
    Rule(summaries.r_squared_from_r),
    Rule(partial.partial_correlation),
    Rule(partial.partial_correlation, "r13 r12 r23", calls="r12.3=r13.2"),
    Rule(partial.partial_correlation, "r23 r12 r13", calls="r12.3=r23.1"),
    Rule(partial.multiple_correlation),
    Rule(partial.multiple_correlation, "r12 r23 r13", calls="R1.23=R2.13"),
    Rule(partial.multiple_correlation, "r13 r23 r12", calls="R1.23=R3.12"),
]
RANKS = [
    Rule(ranks.ranks, "x", of="x y"),
    Rule(summaries.ranks_from_order, of="x y"),
    Rule(spearman.sum_of_squared_differences),
    Rule(joins.sum_of_given_differences),
    Rule(spearman.tie_correction, "tie_size"),
    Rule(spearman.rho_from_ranks),
]
SHORT_RHO = [Rule(spearman.rho_from_d2, solve_for="sum_d2")]
LINE = [
    Rule(line.slope_from_deviations, "s_uv s_uu", calls=CODED),
    Rule(line.intercept, "mean_v coded_slope mean_u", calls=CODED),
    Rule(decoding.decoded_slope),
    Rule(line.slope_from_deviations, solve_for="s_xy s_xx"),
    Rule(line.slope_from_sums),
    Rule(line.slope_from_r, solve_for="r sd_x sd_y"),
    Rule(line.slope_from_r, "r sigma_n_x sigma_n_y", solve_for="r sigma_n_x sigma_n_y"),
    Rule(line.slope_from_deviations, "cov var_x"),
    Rule(line.intercept, solve_for="mean_y mean_x slope"),
]
EXPONENTIAL = "The curve", [Rule(decoding.exponential_curve)]
LINE_OF_X = [
    Rule(line.slope_from_deviations, "s_xy s_yy", calls=ON_Y),
    Rule(line.slope_from_sums, "n sum_y sum_x sum_yy sum_xy", calls=ON_Y),
    Rule(line.slope_from_r, "r sd_y sd_x", calls=ON_Y),
    Rule(line.slope_from_r, "r sigma_n_y sigma_n_x", calls=ON_Y),
    Rule(line.intercept, "mean_x slope_of_x mean_y", calls=ON_Y),
    Rule(variation.residuals, "y0 y_hat", calls="residual=e0"),
    Rule(line.prediction, "intercept_of_x slope_of_x y0", calls=ON_Y),
]
RESIDUALS = [Rule(variation.residuals), Rule(joins.squared_residuals)]
CENTRED = [Rule(joins.total_squares, solve_for="s_yy"), Rule(by_hand.explained_squares_from_fitted)]
LINE_SQUARES = [
    Rule(line.fitted_values),
    Rule(line.explained_squares),
    Rule(by_hand.explained_squares_from_sums),
    *CENTRED,
]
SQUARES = [Rule(by_hand.residual_squares_by_subtraction, solve_for="ss_total ss_regression")]
DF = [
    Rule(joins.total_df, solve_for="n"),
    Rule(joins.coefficients_with_intercept, solve_for="df_regression"),
]
ANOVA = [
    Rule(variation.r_squared, solve_for="ss_regression ss_total"),
    Rule(by_hand.r_squared_from_residuals, solve_for="ss_residual ss_total"),
    Rule(joins.df_by_subtraction, solve_for="df_total df_regression"),
    Rule(variation.residual_df, solve_for="n k"),
    Rule(variation.regression_mean_square, solve_for="ss_regression df_regression"),
    Rule(variation.residual_mean_square, solve_for="ss_residual df"),
    Rule(variation.residual_standard_error, solve_for="mse"),
    Rule(variation.adjusted_r_squared, solve_for="r_squared"),
    Rule(variation.f_statistic, solve_for="msr mse"),
    Rule(by_hand.f_from_r_squared),
    Rule(by_hand.outlier_limit),
    Rule(variation.log_likelihood),
    Rule(variation.aic),
    Rule(variation.bic),
]
LACK_OF_FIT = [
    Rule(lack_of_fit.lack_of_fit, solve_for="ss_residual ss_pure_error"),
    Rule(lack_of_fit.split_df),
    Rule(
        variation.residual_mean_square, "ss_lack_of_fit df_lack_of_fit", calls="mse=ms_lack_of_fit"
    ),
    Rule(variation.residual_mean_square, "ss_pure_error df_pure_error", calls="mse=ms_pure_error"),
    Rule(variation.f_statistic, "ms_lack_of_fit ms_pure_error", calls="f=f_lack_of_fit"),
    Rule(joins.test_of_f, "f_lack_of_fit df_lack_of_fit df_pure_error"),
]
LINE_ERRORS = [Rule(line.slope_error, solve_for="sigma s_xx"), Rule(line.intercept_error)]
LINE_PREDICTION = [Rule(line.prediction), Rule(joins.leverage_of_new_point)]
PREDICTION = [Rule(inference.mean_error, solve_for="h0"), Rule(inference.prediction_error)]
PROBABLE_ERROR = [Rule(significance.probable_error), Rule(significance.probable_limits)]
LINE_LEVERAGE = [Rule(joins.leverages)]
INFLUENCE = [
    Rule(influence.standardised_residuals),
    Rule(influence.studentised_residuals),
    Rule(influence.cooks_distances),
    Rule(influence.cook_threshold),
]
