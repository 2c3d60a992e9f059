"""Is each error independent of the one before it? The Durbin-Watson test.

If neighbouring residuals are alike, the changes from row to row are small beside the residuals
themselves. DW compares the two. It is about 2(1 − r₁), where r₁ is the correlation of each residual
with the one before: near 2 for independent errors, near 0 when they drift, near 4 when they zigzag.

The distribution of DW depends on the predictors, which is why printed tables give only bounds. It
does so through n − k numbers λ (see spectrum.py): under H₀, DW = Σλz² / Σz², for independent
standard normal z. That is a weighted average of the λ (Durbin and Watson, 1950).
"""

from scratchstats.diagnostics.primitives import change, previous, smaller
from scratchstats.diagnostics.weighted_squares import chance_above_zero, chance_below_zero
from scratchstats.distributions.testing import z_pvalue
from scratchstats.tracing import Column, Number, sqrt, step, sum_of_products, sum_of_squares

Tails = tuple[Number, Number]  # the chances of a smaller DW, and of a larger one


def neighbour_sums(residual: Column) -> tuple[Number, Number]:
    """Add up the squared changes from row to row, and the products of neighbours."""
    before = step("previous_residual", previous(residual))
    changes = step("residual_change", change(residual))
    sum_changes = step("sum_changes", sum_of_squares(changes))
    return sum_changes, step("sum_neighbours", sum_of_products(residual, before))


def durbin_watson(sum_changes: Number, ss_residual: Number) -> Number:
    """Compare the changes with the residuals themselves.

    >>> durbin_watson(sum_changes=18, ss_residual=10)
    1.8
    """
    return step("dw", sum_changes / ss_residual)


def lag_one_autocorrelation(sum_neighbours: Number, ss_residual: Number) -> Number:
    """Return r₁, the correlation of each residual with the one before it."""
    return step("autocorrelation", sum_neighbours / ss_residual)


def exact_tails(dw: Number, eigenvalues: Column) -> Tails:
    """Return both tails. Σλz² / Σz² is below DW just when Σ(λ − DW)z² is below 0."""
    w = step("dw_weight", eigenvalues - dw)
    return step("dw_below", chance_below_zero(w)), step("dw_above", chance_above_zero(w))


def bootstrap_tails(larger: Number, replicates: Number) -> Tails:
    """Return both tails, from how many resampled sets of residuals gave a larger DW."""
    above = step("dw_above", larger / replicates)
    return step("dw_below", 1 - above), above


def pvalue_from_tails(dw: Number, tails: Tails, alternative: str) -> Number:
    """Return the p-value. Autocorrelation "greater" than 0 makes DW small."""
    below, above = tails
    if alternative == "two-sided":
        return step("p", 2 * smaller(below, above), of=dw)
    return step("p", below if alternative == "greater" else above, of=dw)


def moments(sum_lambda: Number, sum_lambda2: Number, df: Number) -> tuple[Number, Number]:
    """Return the exact mean and variance of DW under H₀."""
    mean = step("dw_mean", sum_lambda / df)
    return mean, step("dw_variance", 2 * (sum_lambda2 - sum_lambda * mean) / (df * (df + 2)))


def normal_pvalue(dw: Number, mean: Number, variance: Number, alternative: str) -> Number:
    """Return the p-value from the normal curve that has DW's mean and variance."""
    z = step("dw_z", (mean - dw) / sqrt(variance))
    return z_pvalue(z, alternative)
