"""What the checks found, in plain words."""

from collections.abc import Mapping, Sequence

import numpy as np

from scratchstats.data.columns import Rows
from scratchstats.display.phrases import brief, listed, p_phrase
from scratchstats.formula.design import Design
from scratchstats.tracing import Column

ALPHA = 0.05
HIGH_VIF = 5
MOST_NAMED = 8  # rows in one sentence


def evidence(p: float, claim: str, p_text: str = "") -> str:
    """State a test's verdict."""
    if np.isnan(p):
        return "Rounding has left this test undefined; keep more decimals."
    enough = "evidence" if p <= ALPHA else "not enough evidence"
    return f"At the 5% level there is {enough} that {claim} ({p_text or p_phrase(p)})."


def rows_over(values: Column, limit: float) -> Rows:
    """Return the rows whose value is over the limit by more than rounding, the largest first."""
    over = np.flatnonzero(values > limit * (1 + 1e-12))
    return over[np.argsort(-values[over], kind="stable")]


def named(names: Sequence[str], rows: Rows, values: Column | None = None) -> str:
    """Write "rows 49 (0.34) and 23 (0.0856)". A name such as Fiat 128 needs no "row"."""
    shown = [
        names[i] if values is None else f"{names[i]} ({brief(values[i], 3)})"
        for i in rows[:MOST_NAMED]
    ]
    more = [f"{len(rows) - MOST_NAMED:,} more"] if len(rows) > MOST_NAMED else []
    word = "" if names[rows[0]][:1].isalpha() else "row " if len(rows) == 1 else "rows "
    return word + listed(shown + more)


def inflated_terms(adjusted: Mapping[str, float]) -> list[str]:
    """Return the terms whose VIF, for each of their columns, is over the rule of thumb."""
    high = [name for name, root in adjusted.items() if root**2 > HIGH_VIF * (1 + 1e-12)]
    return sorted(high, key=lambda name: -adjusted[name])


def vif_name(df: Mapping[str, int]) -> str:
    """Name the figure that is compared with the rule of thumb."""
    return "VIF" if max(df.values()) == 1 else "GVIF^(1/Df)"


def inflation(vif: Mapping[str, float], df: Mapping[str, int], roots: Mapping[str, float]) -> str:
    """Say which terms overlap with the others, and what that costs."""
    measure = vif_name(df)
    worst, high = max(vif, key=lambda name: roots[name]), inflated_terms(roots)
    if not high:
        largest = brief(roots[worst] ** 2, 3)
        return f"No {measure} is over {HIGH_VIF}. The largest is {largest}, for {worst}."
    terms = listed([f"{name} ({brief(roots[name] ** 2, 3)})" for name in high])
    errors = f"error of {worst} is" if df[worst] == 1 else f"errors of {worst} are about"
    return (
        f"{measure} is over {HIGH_VIF} for {terms}. Overlap makes effects hard to tell apart: the "
        f"standard {errors} {brief(roots[worst], 3)} times as large as with none."
    )


def inflation_notes(design: Design) -> tuple[str, ...]:
    """Say when a VIF does not mean what it usually does."""
    notes = []
    if not design.has_intercept:
        notes.append("with no intercept, VIF measures overlap about zero, and is often large.")
    if any(":" in "".join(term.name.split("`")[::2]) for term in design.terms):
        notes.append(
            "an interaction overlaps with its own main effects, which raises their VIFs and does "
            "no harm; centring numeric predictors lowers them."
        )
    return tuple(notes)


def outliers(names: Sequence[str], t: Column, found: Rows, p: float) -> str:
    """Name the rows that lie too far from the fit for chance, or else the farthest."""
    allowing = f"allowing for {(~np.isnan(t)).sum():,} rows being tested"
    if np.isinf(t).any():
        rows = np.flatnonzero(np.isinf(t))
        which = "any one of " * (len(rows) > 1) + named(names, rows)
        return f"The model fits perfectly without {which}. Check the data there."
    if len(found):
        return (
            f"The studentised residual is too large for chance at {named(names, found, t)}, even "
            f"{allowing} (Bonferroni {p_phrase(p)} for the largest). Check the data there."
        )
    row = named(names, np.nanargmax(abs(t), keepdims=True), t)
    return (
        f"The largest studentised residual is at {row}. Chance could give that, {allowing} "
        f"(Bonferroni {p_phrase(p)})."
    )


def leverages(names: Sequence[str], h: Column, found: Rows, limit: float) -> str:
    """Name the rows of high leverage, and any that the fit is forced through."""
    rule = f"twice the average, 2k/n = {brief(limit, 3)}"
    high, forced = found[h[found] < 1], found[h[found] == 1]
    sentences = []
    if len(forced):
        sentences.append(
            f"h is 1 at {named(names, forced)}: the fit passes through such a row whatever "
            "its response, so no check can tell if it is wrong."
        )
    if len(high):
        sentences.append(
            f"h is over {rule}, at {named(names, high, h)}. Such a row has unusual predictors, "
            "which is no fault, but a mistake in it would pull the fit."
        )
    return " ".join(sentences) or f"No row has a leverage over {rule}."


def influence(names: Sequence[str], d: Column, limit: float) -> str:
    """Say how much the rows that pass the 4/n rule matter."""
    sentences = []
    if len(strong := rows_over(d, 1)):
        sentences.append(
            f"It is over 1 at {named(names, strong)}: leaving out such a row changes the fit "
            "markedly. Fit with and without it, and compare."
        )
    elif len(rows_over(d, limit)):
        sentences.append("Even sound data often has about 1 row in 20 over 4/n. None is over 1.")
    if len(undefined := np.flatnonzero(np.isnan(d))):
        sentences.append(
            f"It is undefined at {named(names, undefined)}, where the leverage is 1: without such "
            "a row, some coefficient could not be estimated."
        )
    return " ".join(sentences)
