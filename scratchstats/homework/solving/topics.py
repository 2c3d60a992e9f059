"""What a question with these givens usually asks for, when `solve` is not told."""

from collections.abc import Iterator

import numpy as np

from scratchstats.errors import StatsError
from scratchstats.homework.givens.question import Question
from scratchstats.homework.routing import joins
from scratchstats.homework.routing.book import SLOW, Book
from scratchstats.homework.solving.missing import what_is_missing

CODED = "sum_u sum_v sum_uu sum_vv sum_uv r coded_slope coded_intercept"
LINE = "mean_x mean_y s_xx s_yy s_xy r slope intercept curve_a curve_b y_hat e0 x_hat"
PARTIAL = "r12.3 r13.2 r23.1 R1.23"
ANOVA = (
    "ss_total ss_regression ss_residual df_total df_regression df msr mse sigma r_squared "
    "adj_r_squared f p_f ss_lack_of_fit ss_pure_error f_lack_of_fit p_f_lack_of_fit"
)
PREDICTION = "y_hat lower_mean upper_mean lower_prediction upper_prediction"

RANKED = ("rank", "order", "rho", "sum_d2", "tie")
OF_A_TEST = ("alpha", "level", "null", "t_critical")


def usually_asked(question: Question, book: Book) -> list[str]:
    """Return the quantities to show: those of each topic that the givens point to."""
    names = dict.fromkeys(_topics(question, book))
    asked = [n for n in names if n in book.ways and not np.isnan(book.value(n)).all()]
    asked = asked or [name for name in book.ways if _is_news(question, book, name)]
    if not asked:
        raise StatsError(f"nothing follows from this: {what_is_missing(question, book, ['r'])}")
    return asked


def _topics(question: Question, book: Book) -> Iterator[str]:
    def states(*starts: str) -> bool:
        return any(name.startswith(starts) for name in question.stated)

    is_general = bool(question.model.coefficients)
    is_test = states(*OF_A_TEST) or "alternative" in question.options
    if question.method not in ("", "pearson") or states(*RANKED) or "d" in question.stated:
        yield from ["rho", "rho_critical", "p_rho"][: 3 if is_test or states("rho") else 1]
        return
    yield from CODED.split() * ("sum_u" in book)
    if is_general:
        yield from (estimate.name for estimate in question.model.estimates)
    else:
        has_spreads = states("sd_", "var_", "sigma_n", "cov")
        yield from (name for name in LINE.split() if not (has_spreads and name.startswith("s_")))
    yield from ["r_squared"] * ("slope" in book)
    yield from PARTIAL.split()
    if "line1" in question.options or states("slope_of_x", "y0"):
        yield from ("slope_of_x", "intercept_of_x", "sd_x", "sd_y")
    if (
        is_general
        or states("ss_", "ms", "adj", "distinct")
        or question.stated.keys() & {"f", "sigma"}
    ):
        yield from ANOVA.split()[: None if states("distinct", "ss_") else -4]
    if states("null_r"):
        yield from ("z", "p_z")
    elif is_general or states("se", "null") or states("level", "t_critical") and "se_slope" in book:
        has_intercept_test = is_general or states("se_intercept", "null_intercept")
        for of in joins.suffixes(question.model)[0 if has_intercept_test else 1 :]:
            yield from (kind + of for kind in ("se", "t", "p", "lower", "upper"))
    elif "r" in book and (is_test or "slope" not in book):
        yield from ["t_r", "p_r", "r_critical", "probable_error"][: 3 if is_test else 4]
    yield from PREDICTION.split() * (is_test or is_general or states("se_mean"))


def _is_news(question: Question, book: Book, name: str) -> bool:
    """Say whether a number rests on something that the question states, and is defined."""
    if name in SLOW or not question.stated.keys() - {"n"} & {*book.givens_behind(name)}:
        return False
    return not book.exact(name).rank and not np.isnan(book.value(name))
