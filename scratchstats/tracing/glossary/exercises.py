"""Glossary: what homework questions ask for beyond a plain fit."""

from scratchstats.tracing.glossary.quantity import NOT_NEGATIVE, Quantity


def _count(symbol: str, title: str, spellings: str) -> Quantity:
    return Quantity(symbol, title, "", spellings, NOT_NEGATIVE, whole=True)


def _size(symbol: str, title: str, spellings: str = "", why: str = "") -> Quantity:
    return Quantity(symbol, title, why, spellings, NOT_NEGATIVE)


ENTRIES = {
    "order": Quantity("order({of})", "the items of {of} in order", of="x y", totalled=False),
    # The line of x on y
    "slope_of_x": Quantity(
        "b_[{x}`{y}]",
        "the slope of x on y",
        "To predict the other way round, fit the other line: the two variables change places.",
    ),
    "intercept_of_x": Quantity("a_[{x}`{y}]", "the intercept of x on y"),
    "y0": Quantity("{y}_[0]", "the new value of y", spellings="{y}new new{y}"),
    "x_hat": Quantity("{x}\u0302_[0]", "the prediction of x", spellings="{x}hat", totalled=False),
    **{
        f"line{line}_{part}": Quantity(f"{part}_[{line}]", f"{part} in line {line}")
        for line in "12"
        for part in "ABC"
    },
    # Coding
    "coded_slope": Quantity("b_[{v}`{u}]", "the slope in coded units"),
    "coded_intercept": Quantity("a_[{v}`{u}]", "the intercept in coded units"),
    # Curves that logarithms make straight
    "curve_a": Quantity("a", "the curve's a", "Undo the logarithm to get back to the curve."),
    "curve_b": Quantity("b", "the curve's b"),
    # Two predictors
    "determinant": Quantity(
        "det",
        "the determinant",
        "The two normal equations in the centred sums are solved by Cramer's rule.",
        "delta",
    ),
    # Lack of fit
    "distinct_x": _count("c", "the number of distinct values of x", "levels"),
    "group_mean": Quantity(
        "{y}\u0304_[group]",
        "the group means",
        "Rows with the same x differ only by chance, so their spread is pure error.",
    ),
    "ss_pure_error": _size("SSPE", "the pure error sum of squares"),
    "ss_lack_of_fit": _size(
        "SSLF", "the lack of fit sum of squares", "sslof", "What is left of SSE is lack of fit."
    ),
    "df_pure_error": _count("df_[PE]", "the pure error degrees of freedom", ""),
    "df_lack_of_fit": _count("df_[LF]", "the lack of fit degrees of freedom", "dflof"),
    "ms_pure_error": _size("MSPE", "the pure error mean square"),
    "ms_lack_of_fit": _size("MSLF", "the lack of fit mean square", "mslof"),
    "f_lack_of_fit": _size("F_[LF]", "the F statistic for lack of fit", "flof"),
    "e0": Quantity("e_[0]", "the residual of the point"),
    "outlier_limit": _size(
        "2s", "the 2s rule's limit", why="By a rule of thumb, a residual past 2s marks an outlier."
    ),
}
