"""The end of a worked answer: its results, what they mean, and what to beware of."""

from collections.abc import Iterator, Mapping

import numpy as np

from scratchstats.correlation import words as correlation_words
from scratchstats.correlation.public import routes_compared
from scratchstats.display import maths as m
from scratchstats.display.blocks import Block, Cell, Grid, Paragraph
from scratchstats.display.numbers import percent
from scratchstats.display.phrases import brief, listed, p_phrase
from scratchstats.homework import joins
from scratchstats.homework.book import Book
from scratchstats.homework.question import Question
from scratchstats.regression.words import extrapolation
from scratchstats.tracing import plain
from scratchstats.tracing.equations import shown
from scratchstats.tracing.glossary import Term, term
from scratchstats.tracing.notation import formula
from scratchstats.tracing.records import Record

Steps = Mapping[str, Record]

RELATIONS = {
    "two-sided": ("≠", "differs from"),
    "greater": (">", "is above"),
    "less": ("<", "is below"),
}
INTERVALS = {"_mean": "the mean response", "_prediction": "a new observation", "_r": "ρ"}


def answers(question: Question, book: Book, steps: Steps, found: list[str]) -> list[Block]:
    """Return each result that was asked for, and then the sentences that they allow."""
    rows: list[list[Cell]] = [
        [question.title(step.term), formula(step, question.letters), m.Digits(shown(step))]
        for step in map(steps.__getitem__, found)
        if not step.rank
    ]
    tables = [question.title(steps[name].term) for name in found if steps[name].rank]
    sentences = [
        *[f"See the working above for {listed(tables)}."] * bool(tables),
        *_lines(question, book, steps),
        *_tests(question, book, steps),
        *_intervals(question, book, steps),
        *_outliers(book, steps),
    ]
    return [
        *[Grid(["Quantity", "Symbol", "Value"], rows, left=2)] * bool(rows),
        *map(Paragraph, sentences),
    ]


def notes(question: Question, book: Book, steps: Steps) -> Iterator[str]:
    """Yield what the reader must know about how the question was read, and about the results."""
    yield from question.notes
    yield from question.reading_notes()
    if question.model.alternative == "one-sided":
        yield "the one tail is taken on the side that the data lean to; alternative= names another."
    is_assumed = not question.model.coefficients and not book.known & {"slope", "r", "s_xx", "rho"}
    if (
        is_assumed
        and steps.keys() & {"df", "k"}
        and not question.stated.keys() & {"df", "df_regression"}
    ):
        yield "one predictor is assumed; if there are more, give predictors=."
    if "rho" in steps and "rank_x" in steps:
        yield from filter(None, [routes_compared(plain(steps["rank_x"]), plain(steps["rank_y"]))])
    if "x0" in steps and "x" in book:
        x, x0 = book.value("x"), np.atleast_1d(book.value("x0"))
        if len(outside := x0[(x0 < x.min()) | (x0 > x.max())]):
            yield extrapolation(question.labels.get("x", "x"), outside, x.min(), x.max())


def _lines(question: Question, book: Book, steps: Steps) -> Iterator[str]:
    names = {**question.letters, **question.labels}
    x, y = names["x"], names["y"]
    for letter in "xy":
        if f"rank_{letter}" in steps and letter in steps:
            ties = correlation_words.ties(
                book.value(letter), book.value(f"rank_{letter}"), names[letter]
            )
            yield from filter(None, [ties.replace("\n", " ")])
    lines = [
        ("coded_intercept", "coded_slope", names["v"], names["u"]),
        ("intercept", "slope", y, x),
        ("intercept_of_x", "slope_of_x", x, y),
    ]
    for intercept, slope, response, predictor in lines:
        if intercept in steps and slope in steps and steps[intercept].expression:
            right = _sum({"": plain(steps[intercept]), predictor: plain(steps[slope])})
            yield f"The line of {response} on {predictor} is {response} = {right}."
    estimates = {e.label: steps.get(e.name) for e in question.model.estimates if e.label}
    if estimates and all(step and step.expression for step in estimates.values()):
        right = _sum(
            {name.replace("(Intercept)", ""): float(b or 0) for name, b in estimates.items()}
        )
        yield f"The fitted model is {question.data.design.response if question.data else y} = {right}."
    if "curve_a" in steps and "curve_b" in steps:
        a, b = (brief(plain(steps[name])) for name in ("curve_a", "curve_b"))
        yield f"The curve is {steps['raw_y'].term.label} = {a} × {b}^{x}."


def _sum(terms: dict[str, float]) -> str:
    parts = [
        f"{'−' if value < 0 else '+'} {brief(abs(value))}{' × ' * (len(name) > 1)}{name}"
        for name, value in terms.items()
    ]
    return " ".join(parts).removeprefix("+ ").replace("− ", "−", parts[0][0] == "−")


def _tests(question: Question, book: Book, steps: Steps) -> Iterator[str]:
    """Yield each test: its hypotheses, the comparison, and the conclusion."""
    if "alpha" not in book:
        return
    tests = [
        (f"t{of}", f"p{of}", f"null{of}", "t_critical") for of in joins.suffixes(question.model)
    ]
    tests += [("r", "p_r", "", "r_critical"), ("rho", "p_rho", "", "rho_critical")]
    tests += [("z", "p_z", "null_r", "z_critical")]
    for statistic, p, null, critical in tests:
        is_by_table = critical in steps and statistic in steps and not statistic.startswith("t")
        if p in steps or is_by_table:
            step = steps.get(statistic) or book.exact(statistic)
            value = book.value(null) if null in book else 0
            chance = plain(steps.get(p) or book.exact(p))
            yield from _test(
                question, book, step, value, chance, steps.get(critical) or book.exact(critical)
            )
    level = percent(book.value("alpha"))
    for p, finding in (
        ("p_f", "the model explains some variation"),
        ("p_f_lack_of_fit", "the model lacks fit"),
    ):
        if p in steps and not np.isnan(chance := plain(steps[p])):
            enough = "evidence" if chance <= book.value("alpha") else "not enough evidence"
            yield f"By the F test, at the {level} level there is {enough} that {finding} ({p_phrase(chance)})."


def _test(
    question: Question, book: Book, step: Record, null: float, p: float, limit: Record
) -> Iterator[str]:
    value, critical, side = plain(step), plain(limit), question.model.alternative
    if np.isnan(value + p):
        return
    side = ("less" if value < 0 else "greater") if side == "one-sided" else side
    subject = step.term.subject if step.term.kind == "t" else None
    greek = question.symbol(subject).replace("\u0302", "") if subject else "ρ"
    meaning = _called(question, subject) if subject else "the correlation in the population"
    relation, differs = RELATIONS[side]
    is_beyond = {"two-sided": abs(value), "greater": value, "less": -value}[side] >= critical
    is_significant = (
        p <= book.value("alpha") if "rank_x" in book and step.name == "rho" else is_beyond
    )
    sign = {"two-sided": "±", "greater": "", "less": "−"}[side]
    comparison = (
        f"is {'' if is_beyond else 'not '}beyond the critical value {sign}{brief(critical)}"
    )
    if np.isnan(critical):
        comparison = "has no critical value, with so few pairs"
    elif is_beyond != is_significant:
        comparison += (
            " in the table, which is for untied ranks; the count of pairings says otherwise"
        )
    decision = "Reject H₀: there is" if is_significant else "Do not reject H₀: there is not enough"
    yield (
        f"Test H₀: {greek} = {brief(null)} against H₁: {greek} {relation} {brief(null)}, at the "
        f"{percent(book.value('alpha'))} level. {question.symbol(step)} = {brief(value)} {comparison} "
        f"({p_phrase(p)}). {decision} evidence that {meaning} {differs} {brief(null)}."
    )


def _intervals(question: Question, book: Book, steps: Steps) -> Iterator[str]:
    titles = [_called(question, subject) for subject in question.model.subjects]
    confidence = (
        f"With {percent(book.value('level'))} confidence" if "level" in book else "By this interval"
    )
    for of, what in (*zip(joins.suffixes(question.model), titles), *INTERVALS.items()):
        ends = [steps[name] for name in (f"lower{of}", f"upper{of}") if name in steps]
        if len(ends) == 2 and not ends[0].rank:
            yield f"{confidence}, {what} lies from {brief(plain(ends[0]))} to {brief(plain(ends[1]))}."


def _called(question: Question, subject: Term) -> str:
    return question.title(term("coef", subject) if subject.kind == "coef" else subject)


def _outliers(book: Book, steps: Steps) -> Iterator[str]:
    if "outlier_limit" in steps and "residual" in book:
        rows = np.flatnonzero(abs(book.value("residual")) > plain(steps["outlier_limit"])) + 1
        yield f"Rows whose residual is past 2s: {listed([str(row) for row in rows]) or 'none'}."
