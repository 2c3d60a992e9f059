"""Do the predictors repeat each other? Variance inflation factors.

A coefficient is estimated from the part of its predictor that the others can't account for. If
regressing that predictor on the others gives R², only a share 1 − R² of its variation is left to
learn from, and the coefficient's variance is larger by the factor 1 / (1 − R²).

Those regressions need not be run. Each one's SSE is already in the fit: it is 1 over the
predictor's entry on the diagonal of C, the inverse of X′X.

A term of several columns, such as a factor, has a block of C in place of an entry. Determinants
then give the generalised VIF (Fox and Monette, 1992), which is the same however the term is coded.
"""

from scratchstats.diagnostics.primitives import determinant
from scratchstats.tracing import Matrix, Number, as_number, step


def r_squared_on_others(ss_total: Number, c: Number) -> Number:
    """Return the share of a predictor's variation that the other predictors explain."""
    ss_residual = step("vif_sse", 1 / c, of=ss_total)
    return step("vif_r_squared", 1 - ss_residual / ss_total, of=ss_total)


def variance_inflation(r_squared: Number) -> Number:
    """Return how many times larger the coefficient's variance is for the overlap.

    >>> print(variance_inflation(r_squared=0.75))
    4.0
    """
    return step("vif", as_number(1 / (1 - r_squared)), of=r_squared)


def generalised_inflation(s: Matrix, c: Matrix) -> Number:
    """Return the GVIF, from a term's own sums of products and its block of C.

    With no overlap each matrix is the other's inverse, so the result is 1.
    """
    det_s, det_c = step("det_s", determinant(s), of=s), step("det_c", determinant(c), of=s)
    return step("gvif", as_number(det_s * det_c), of=s)


def standard_error_inflation(gvif: Number, df: Number) -> Number:
    """Return a figure that terms of any width can be compared by. For one column it is √VIF."""
    return step("gvif_adjusted", as_number(gvif ** (1 / (2 * df))), of=gvif)
