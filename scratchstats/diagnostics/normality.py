"""Could these values have come from a normal distribution? The Shapiro-Wilk test.

Put the values in order, and set each beside the place where a normal sample's value of that rank is
expected to fall. That is the normal Q-Q plot, and for normal data it is nearly straight. W is, in
effect, the squared correlation of that plot. It is at most 1, and a small W counts against H₀.

Neither the best weights nor the distribution of W has a simple formula. The polynomials here are
the approximations of Royston (1995, Applied Statistics algorithm AS R94), for n from 3 to 5,000.
"""

from scratchstats.descriptive.moments import deviations, mean, sample_size
from scratchstats.descriptive.quantiles import in_order
from scratchstats.diagnostics.careful import contrast
from scratchstats.diagnostics.primitives import (
    arcsine,
    between_0_and_1,
    from_end,
    normal_quantile,
    over_pi,
    positions,
    with_ends,
)
from scratchstats.distributions.tails import normal_upper_tail
from scratchstats.tracing import Column, Number, exp, log, plain, sqrt, step, sum_of_squares


def shapiro_wilk(x: Column) -> tuple[Number, Number]:
    """Return W and its p-value."""
    n, mean_x = sample_size(x), mean(x)
    ordered = in_order(x)
    dx = deviations(ordered, mean_x)
    s_xx = step("s_xx", sum_of_squares(dx), of=x)
    a = weights(normal_scores(positions(ordered), n), n)
    w = w_statistic(step("shapiro_b", contrast(a, ordered, dx)), s_xx)
    return w, w_pvalue(w, n)


def w_statistic(b: Number, s_xx: Number) -> Number:
    """Return r² between the weights and the data. The weights have Σa = 0 and Σa² = 1.

    >>> w_statistic(b=3, s_xx=10)
    0.9
    """
    return step("shapiro_w", between_0_and_1(b**2 / s_xx))


def normal_scores(i: Column, n: Number) -> Column:
    """Return about where the i-th smallest of n standard normal values is expected (Blom, 1958)."""
    return step("normal_score", normal_quantile((i - 3 / 8) / (n + 1 / 4)))


def weights(m: Column, n: Number) -> Column:
    """Scale the scores so that Σa² = 1, after correcting those at the ends."""
    sum_mm = step("sum_mm", sum_of_squares(m))
    if plain(n) == 3:  # symmetry leaves nothing to correct
        return step("shapiro_weight", m / step("score_length", sqrt(sum_mm)))
    u = step("shapiro_u", 1 / sqrt(n))
    m_n = step("last_score", from_end(m, 1))
    a_n = last_weight(m_n, sum_mm, u)
    if plain(n) <= 5:
        phi = step("shapiro_phi", (sum_mm - 2 * m_n**2) / (1 - 2 * a_n**2))
        return step("shapiro_weight", with_ends(m / sqrt(phi), a_n))
    m_next = step("next_score", from_end(m, 2))
    a_next = next_weight(m_next, sum_mm, u)
    scores_left, weight_left = sum_mm - 2 * m_n**2 - 2 * m_next**2, 1 - 2 * a_n**2 - 2 * a_next**2
    phi = step("shapiro_phi", scores_left / weight_left)
    return step("shapiro_weight", with_ends(m / sqrt(phi), a_n, a_next))


def last_weight(m: Number, sum_mm: Number, u: Number) -> Number:
    """Return the weight of the largest value."""
    fix = 0.221157 * u - 0.147981 * u**2 - 2.07119 * u**3 + 4.434685 * u**4 - 2.706056 * u**5
    return step("last_weight", m / sqrt(sum_mm) + step("last_correction", fix))


def next_weight(m: Number, sum_mm: Number, u: Number) -> Number:
    """Return the weight of the second largest value."""
    fix = 0.042981 * u - 0.293762 * u**2 - 1.752461 * u**3 + 5.682633 * u**4 - 3.582633 * u**5
    return step("next_weight", m / sqrt(sum_mm) + step("next_correction", fix))


def w_pvalue(w: Number, n: Number) -> Number:
    """Return the chance of so small a W: exactly for n = 3, and else by making it nearly normal."""
    if plain(n) == 3:
        return step("p", between_0_and_1(over_pi(6 * arcsine(sqrt(w))) - 2), of=w)
    g, mu, sigma = small_sample_scale(w, n) if plain(n) <= 11 else large_sample_scale(w, n)
    z = step("shapiro_z", (g - mu) / sigma)
    return step("p", normal_upper_tail(z), of=w)


def small_sample_scale(w: Number, n: Number) -> tuple[Number, Number, Number]:
    """Return a nearly normal function of W, with its mean and standard deviation, for n ≤ 11."""
    g = step("shapiro_g", -log(0.459 * n - 2.273 - log(1 - w)))
    mu = step("shapiro_mu", 0.544 - 0.39978 * n + 0.025054 * n**2 - 0.0006714 * n**3)
    sigma = step("shapiro_sigma", exp(1.3822 - 0.77857 * n + 0.062767 * n**2 - 0.0020322 * n**3))
    return g, mu, sigma


def large_sample_scale(w: Number, n: Number) -> tuple[Number, Number, Number]:
    """Return the same for n ≥ 12."""
    g = step("shapiro_g", log(1 - w))
    v = step("log_n", log(n))
    mu = step("shapiro_mu", -1.5861 - 0.31082 * v - 0.083751 * v**2 + 0.0038915 * v**3)
    sigma = step("shapiro_sigma", exp(-0.4803 - 0.082676 * v + 0.0030302 * v**2))
    return g, mu, sigma
