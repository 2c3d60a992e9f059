"""Each test in a worked answer, in words: the hypotheses, the comparison and the decision."""

import math
from collections.abc import Iterator, Mapping

from scratchstats.display.numbers import percent
from scratchstats.display.phrases import brief, p_phrase
from scratchstats.homework.givens.question import Question
from scratchstats.homework.routing import joins
from scratchstats.homework.routing.book import Book
from scratchstats.tracing.records import Record

SIDES = {  # H₁ in a symbol and in words, and the sign of the critical value
    "two-sided": ("≠", "differs from", "±"),
    "greater": (">", "is above", ""),
    "less": ("<", "is below", "−"),
}
OF_CORRELATION = [  # the statistic, its p-value, the null value and the critical value
    ("r", "p_r", "", "r_critical"),
    ("rho", "p_rho", "", "rho_critical"),
    ("z", "p_z", "null_r", "z_critical"),
]
F_TESTS = {"p_f": "the model explains some variation", "p_f_lack_of_fit": "the model lacks fit"}


def decisions(question: Question, book: Book, steps: Mapping[str, Record]) -> Iterator[str]:
    """Yield a paragraph for each test that the working has."""
    if "alpha" not in book:
        return

    def value(name: str) -> float:
        return float(steps.get(name) or book.exact(name)) if name in book else 0.0

    model = question.model
    for estimate, of in zip(model.estimates, joins.suffixes(model)):
        if f"p{of}" in steps:
            parameter = question.symbol(estimate).replace("\u0302", ""), question.title(estimate)
            numbers = map(value, (f"t{of}", f"p{of}", f"null{of}", "t_critical"))
            yield from _test(question, book, f"t{of}", *parameter, *numbers)
    for names in OF_CORRELATION:
        statistic, p, _, critical = names
        if p in steps or statistic in steps and critical in steps:
            parameter = "ρ", "the correlation in the population"
            yield from _test(question, book, statistic, *parameter, *map(value, names))
    for p, finding in F_TESTS.items():
        if p in steps and not math.isnan(value(p)):
            enough = "evidence" if value(p) <= value("alpha") else "not enough evidence"
            level, chance = percent(value("alpha")), p_phrase(value(p))
            yield f"At the {level} level, the F test gives {enough} that {finding} ({chance})."


def _test(
    question: Question, book: Book, name: str, symbol: str, meaning: str, *numbers: float
) -> Iterator[str]:
    statistic, p, null, critical = numbers
    if math.isnan(statistic + p):
        return
    side, alpha = question.model.alternative, book.value("alpha")
    side = ("less" if statistic < 0 else "greater") if side == "one-sided" else side
    relation, differs, sign = SIDES[side]
    is_beyond = {"±": abs(statistic), "": statistic, "−": -statistic}[sign] >= critical
    is_significant = p <= alpha if name == "rho" and "rank_x" in book else is_beyond
    comparison = f"is {'not ' * (not is_beyond)}beyond the critical value {sign}{brief(critical)}"
    if math.isnan(critical):
        comparison = "has no critical value, with so few pairs"
    elif is_beyond != is_significant:
        comparison += ", but that is for untied ranks, so go by the count of pairings"
    decision = "Reject H₀: there is" if is_significant else "Do not reject H₀: there is not enough"
    yield (
        f"Test H₀: {symbol} = {brief(null)} against H₁: {symbol} {relation} {brief(null)}, at the "
        f"{percent(alpha)} level. {question.symbol(book.term(name))} = {brief(statistic)} "
        f"{comparison} ({p_phrase(p)}). {decision} evidence that {meaning} {differs} {brief(null)}."
    )
