"""Correlation among three variables, numbered 1, 2 and 3, from their three r's alone.

Some of r₁₂ may arise only because both variables move with the third: that part is r₁₃ × r₂₃.
"""

from scratchstats.tracing import Number, sqrt, step


def partial_correlation(r12: Number, r13: Number, r23: Number) -> Number:
    """Return the correlation of 1 and 2 that is left when 3 is held fixed."""
    return step("r12.3", (r12 - r13 * r23) / (sqrt(1 - r13**2) * sqrt(1 - r23**2)))


def multiple_correlation(r12: Number, r13: Number, r23: Number) -> Number:
    """Return the correlation of 1 with its least-squares fit on 2 and 3."""
    return step("R1.23", sqrt((r12**2 + r13**2 - 2 * r12 * r13 * r23) / (1 - r23**2)))
