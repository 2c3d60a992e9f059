"""Spellings that the glossary cannot hold, because each fits more than one quantity.

The most usual meaning comes first. {x} and {y} stand for the question's own letters.
"""

_TESTS = "slope r rho z f"
_INTERVALS = "prediction mean slope r"


def _each(kind: str, subjects: str) -> str:
    return ", ".join(f"{kind}_{subject}" for subject in subjects.split())


# Courses differ on these, so an answer always says which meaning it took.
TWO_MEANINGS = {
    "a": "curve_a, intercept, slope",
    "b": "curve_b, slope, intercept",
    "k": "df_regression, k",
    "SSR": "ss_regression, ss_residual",
    "RSS": "ss_residual, ss_regression",
    "ESS": "ss_regression, ss_residual",
    "S{x}{x}": "s_xx, sum_xx",
    "S{y}{y}": "s_yy, sum_yy",
    "S{x}{y}": "s_xy, sum_xy, cov",
    "S{y}{x}": "s_xy, sigma",
    "S{x}": "sd_x, sum_x",
    "S{y}": "sd_y, sum_y",
    "studentised": "rstandard, rstudent",
    "studentized": "rstandard, rstudent",
    "t": "t_slope, t_r, t_rho, t_critical",
    "t*": "t_critical, t_multiplier, t_slope, t_r",
    "F*": "f_critical, f",
    "p": _each("p", _TESTS) + ", k",
    "pvalue": _each("p", _TESTS),
    "se": "se_slope, sigma, se_z",
    "margin": _each("margin", _INTERVALS),
    "lower": _each("lower", _INTERVALS),
    "upper": _each("upper", _INTERVALS),
}

# Taking a label for one of these, against its usual meaning, is following another convention.
RIVALS = {
    *("slope", "intercept", "k", "ss_regression", "ss_residual", "rstudent", "cov"),
    *("sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy", "s_xx", "s_yy", "s_xy"),
}

# What a letter means with a row's number after it, and only then: r₇ is no correlation.
BEFORE_A_ROW_NUMBER = {"D": "cooks_distance", "r": "rstandard", "t": "rstudent"}

# These are tried after the glossary's own, when its meaning does not fit the question or the value.
OTHER_SPELLINGS = {
    "r correlation": "rho",
    "R2 r2": "r_squared",
    "sum{x}2": "s_xx",
    "sum{y}2": "s_yy",
    "sum{x}{y}": "s_xy",
    "sumd{x}2": "s_xx",
    "sumd{y}2": "s_yy",
    "sumd{x}d{y}": "s_xy",
    "{x} d{x} {x}-mean": "deviation_x",
    "{y} d{y} {y}-mean": "deviation_y",
    "{x}2 d{x}2 ({x}-mean)2": "(x − x̄)²",
    "{y}2 d{y}2 ({y}-mean)2": "(y − ȳ)²",
    "{x}{y} d{x}d{y} product": "(x − x̄)(y − ȳ)",
    "{y}-{y}hat error": "residual",
    "({y}-{y}hat)2 residual2": "e²",
    "sum({y}-{y}hat)2": "ss_residual",
    "d2": "sum_d2",
    "{y}0": "y_hat",
    "sigma{x}": "sd_x",
    "sigma{y}": "sd_y",
    "R1 rank1 r{x}": "rank_x",
    "R2 rank2 r{y}": "rank_y",
    "order1": "order_x",
    "order2": "order_y",
    "R1-R2 Rx-Ry": "d",
    "h hi": "leverage, h0",
    "{y}hat": "fitted",
    "S11": "s_x1x1",
    "S22": "s_x2x2",
    "S12": "s_x1x2",
    "S1{y}": "s_x1y",
    "S2{y}": "s_x2y",
    "b0 constant": "intercept",
    "tvalue tstat tstatistic": "t_slope, t_r, t_rho",
    "tcrit": "t_multiplier",
    "z": "z_r",
    "residual resid e": "e0",
    "spred s{y}pred": "se_prediction",
    "s{y}hat s{y}hath": "se_mean",
    "z* zcrit": "z_multiplier",
    "rcrit r* criticalvalue": "r_critical, rho_critical, t_critical",
    "me moe marginoferror": _each("margin", _INTERVALS),
    "lo low lwr lowerlimit": _each("lower", _INTERVALS),
    "hi high upr upperlimit": _each("upper", _INTERVALS),
    "lowerci cilo cilower": _each("lower", "mean slope r"),
    "upperci cihi ciupper": _each("upper", "mean slope r"),
    "lowerpi pilo pilower": "lower_prediction",
    "upperpi pihi piupper": "upper_prediction",
    "null": "null_slope, null_r",
    "preg": "p_f",
    "plof": "p_f_lack_of_fit",
    "dw durbinwatson": "dw",
    "W shapiro": "shapiro_w",
    "ncv chi2": "ncv",
}
