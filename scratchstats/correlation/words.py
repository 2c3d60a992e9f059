"""What a correlation and its test mean, in words."""

import math

from scratchstats.correlation.ranks import tie_groups
from scratchstats.data.columns import Pairs
from scratchstats.display.numbers import percent
from scratchstats.display.phrases import TINIEST_P, brief, p_phrase
from scratchstats.tracing import Column

MOST_TIE_GROUPS = 10
RELATIONS = {"two-sided": "≠", "greater": ">", "less": "<"}


def as_sentence(note: str) -> str:
    """Start a note with a capital letter."""
    return note[:1].upper() + note[1:]


def strength(r: float, pairs: Pairs, kind: str) -> str:
    """Describe a correlation. The adjectives are a common rule of thumb."""
    if abs(r) < 0.1:
        return f"There is next to no {kind} relation between {pairs.x_label} and {pairs.y_label}."
    limits = (("perfect", 1), ("very strong", 0.9), ("strong", 0.7), ("moderate", 0.4), ("weak", 0))
    size = next(word for word, least in limits if abs(r) >= least)
    sign, moves = ("positive", "rise") if r > 0 else ("negative", "fall")
    return (
        f"This is a {size} {sign} {kind} relation: "
        f"{pairs.y_label} tends to {moves} as {pairs.x_label} rises."
    )


def ranking(highest_first: bool) -> str:
    """Say how values are ranked."""
    end = "highest" if highest_first else "lowest"
    return f"Give rank 1 to the {end} value. Tied values share the average of their places."


def ties(values: Column, ranks: Column, label: str) -> str:
    """List a column's groups of ties, each with its places and their average."""
    tied, sizes = tie_groups(values)
    lines = [f"Ties in {label}:"]
    for value, m in zip(tied[:MOST_TIE_GROUPS], sizes):
        shared = ranks[(values == value).argmax()]
        first, last = round(shared - (m - 1) / 2), round(shared + (m - 1) / 2)
        places = f"{first} {'and' if m == 2 else 'to'} {last}"
        lines.append(
            f"{brief(value, 15)} occurs {m} times, in places {places}, "
            f"so each has rank ({first} + {last}) / 2 = {brief(shared, 15)}."
        )
    if len(tied) > MOST_TIE_GROUPS:
        lines.append(f"There are {len(tied) - MOST_TIE_GROUPS:,} more groups like these.")
    return "\n".join(lines) if len(tied) else ""


def rhos_differ(on_ranks: float, by_d2: float, corrected: float) -> str:
    """Set the three formulas for ρ side by side, unless they agree."""
    values = [brief(rho, 5) for rho in (on_ranks, by_d2, corrected)]
    if math.isclose(on_ranks, by_d2, abs_tol=5e-6) and math.isclose(by_d2, corrected, abs_tol=5e-6):
        return ""
    return (
        "with ties the three formulas for ρ differ. Pearson's r of the ranks, which defines ρ, is "
        "{}; the Σd² formula gives {}; with the correction for ties it gives {}."
    ).format(*values)


def hypotheses(null: float, alternative: str) -> str:
    """State the two hypotheses."""
    value = brief(null, 15)
    return f"H₀: ρ = {value} in the population, against H₁: ρ {RELATIONS[alternative]} {value}."


def is_significant(p: float, level: float) -> bool:
    """Say whether p ≤ α. An exact p can be just 0.1, and in floats 1 − 0.9 is a little less."""
    return p <= round(1 - level, 15)


def verdict(p: float, level: float, null: float, alternative: str, names: str) -> str:
    """State a test's conclusion."""
    if math.isnan(p):
        return "The p-value is undefined, so there is no conclusion."
    differs = {"two-sided": "differs from", "greater": "is above", "less": "is below"}[alternative]
    decision, evidence = ("Do not reject", "there is not enough")
    if is_significant(p, level):
        decision, evidence = ("Reject", "there is")
    return (
        f"{decision} H₀ at the {percent(1 - level)} level ({p_phrase(p)}): {evidence} evidence "
        f"that the correlation between {names} {differs} {brief(null, 15)}."
    )


def critical_value(critical: float, level: float, alternative: str, name: str) -> list[str]:
    """Return a line that gives the critical value, if there is one."""
    sign = {"two-sided": "±", "greater": "", "less": "-"}[alternative]
    line = f"critical {name} at the {percent(1 - level)} level: {sign}{brief(critical)}"
    return [] if math.isnan(critical) else [line]


def interval(lower: float, upper: float, level: float, names: str) -> str:
    """State a confidence interval."""
    if math.isnan(lower + upper):
        return "The interval is undefined."
    digits = next((d for d in range(2, 14) if brief(lower, d) != brief(upper, d)), 2) + 2
    return (
        f"With {percent(level)} confidence, the correlation between {names} in the population "
        f"lies from {brief(lower, digits)} to {brief(upper, digits)}."
    )


def by_table(critical: float, n: int, alternative: str, has_ties: bool) -> str:
    """Give the same test of ρ by the printed table."""
    if math.isnan(critical):
        return f"With {n} untied pairs, not even a perfect ρ would be significant at this level."
    needed = {"two-sided": "|ρ| ≥ ", "greater": "ρ ≥ ", "less": "ρ ≤ −"}[alternative]
    caution = " The table is for untied ranks, so with ties go by the p-value." * has_ties
    return f"By the table for n = {n}, ρ is significant if {needed}{brief(critical)}.{caution}"


def pairings(method: str) -> str:
    """Say where a p-value for ρ comes from."""
    idea = "Under H₀, each of the n! ways of pairing the ranks is equally likely."
    return {
        "exact": f"{idea} N counts the pairings whose correlation ρ′ is as extreme as ours.",
        "series": f"{idea} They are too many to count, so an Edgeworth series gives the share "
        "whose correlation ρ′ is as extreme as ours.",
        "t": "As an approximation, test ρ as if it were Pearson's r.",
    }[method]


def beside_r(ours: float, theirs: float, why: str, level: float, is_exact: bool) -> str:
    """Give R's p-value, if it is not ours."""
    if math.isclose(ours, theirs, rel_tol=1e-4, abs_tol=TINIEST_P):
        return ""
    figure = "p < 2.2e-16" if theirs < 2.2e-16 else f"p = {brief(theirs)}"
    note = f"R prints {figure}, from {why}."
    if is_significant(ours, level) == is_significant(theirs, level):
        return note
    advice = "; trust the exact count" * is_exact
    return f"{note} The verdicts differ at the {percent(1 - level)} level{advice}."


def without_rounding(name: str, estimate: float, p: float, is_spoiled: bool) -> str:
    """Set the unrounded answer beside one that was rounded as it went."""
    warning = " The rounding has spoiled this test: keep more decimals." * is_spoiled
    return f"without rounding, {name} = {brief(estimate, 6)} and {p_phrase(p)}.{warning}"
