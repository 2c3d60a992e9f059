"""From a test statistic to a p-value, and from a significance level to a critical value.

A test asks how surprising the statistic would be if the null hypothesis H₀ were true. The answer is
a tail area. A two-sided test counts both tails; a one-sided test counts the one that was named
before the data were seen.
"""

from scratchstats.distributions import tails
from scratchstats.tracing import Number, step


def significance_level(level: Number) -> Number:
    """Return α, the chance of a false alarm that goes with a confidence level."""
    return step("alpha", 1 - level)


def t_pvalue(t: Number, df: Number, alternative: str = "two-sided") -> Number:
    """Return the chance of a t this extreme."""
    if alternative == "two-sided":
        return step("p", 2 * tails.t_upper_tail(abs(t), df), of=t)
    return step("p", tails.t_upper_tail(t if alternative == "greater" else -t, df), of=t)


def z_pvalue(z: Number, alternative: str = "two-sided") -> Number:
    """Return the chance of a standard normal value this extreme."""
    if alternative == "two-sided":
        return step("p", 2 * tails.normal_upper_tail(abs(z)), of=z)
    return step("p", tails.normal_upper_tail(z if alternative == "greater" else -z), of=z)


def f_pvalue(f: Number, df_top: Number, df_bottom: Number) -> Number:
    """Return the chance of an F this large. Only a large F counts against H₀."""
    return step("p", tails.f_upper_tail(f, df_top, df_bottom), of=f)


def critical_t(alpha: Number, df: Number, alternative: str = "two-sided") -> Number:
    """Return the size that t must pass to be significant."""
    return step("t_critical", tails.t_critical(in_one_tail(alpha, alternative), df))


def critical_z(alpha: Number, alternative: str = "two-sided") -> Number:
    """Return the size that z must pass to be significant."""
    return step("z_critical", tails.normal_critical(in_one_tail(alpha, alternative)))


def critical_f(alpha: Number, df_top: Number, df_bottom: Number) -> Number:
    """Return the size that F must pass to be significant."""
    return step("f_critical", tails.f_critical(alpha, df_top, df_bottom))


def in_one_tail(alpha: Number, alternative: str) -> Number:
    """Return the area in each tail: a two-sided test shares α between two."""
    return alpha / 2 if alternative == "two-sided" else alpha
