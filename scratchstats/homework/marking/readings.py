"""Settle which quantity each answer is about, where a label could mean several, and the order."""

import numpy as np

from scratchstats.homework.givens.question import Question
from scratchstats.homework.marking.answers import Answer
from scratchstats.homework.marking.verdicts import Marker, is_right
from scratchstats.homework.reading.meanings import RIVALS
from scratchstats.homework.rounding.students import paths_to
from scratchstats.homework.routing.book import Book

NEAR = 0.01  # a share of the exact value


def marked(question: Question, book: Book, answers: list[Answer]) -> Marker:
    """Mark the answers, taking a label in another sense only if that is what makes sense of it."""
    answers = _in_order(book, _in_context(question, book, answers))
    marker = Marker(question, book, answers)
    others = {
        answer.label: other
        for place, answer in enumerate(answers)
        if marker.findings[place].verdict == "wrong" and (other := _other(marker, answer, place))
    }
    if others:
        reread = [_taken_as(answer, others.get(answer.label, "")) for answer in answers]
        second = Marker(question, book, _in_order(book, reread))
        if _errors(second) < _errors(marker):
            marker, answers = second, reread
            _call_them_conventions(marker, others)
    for answer in answers:
        is_doubtful = question.vocabulary.has_two_meanings(answer.label) and answer.names[1:]
        if is_doubtful or others.get(answer.label) == answer.name:
            question.readings[answer.label] = question.title(book.term(answer.name))
    return marker


def _in_context(question: Question, book: Book, answers: list[Answer]) -> list[Answer]:
    """Read each label by its company: beside ranks r is ρ, and a second x is a deviation."""
    is_ranking = question.method not in ("", "pearson") or any(
        answer.name in ("rank_x", "rank_y", "d", "sum_d2") for answer in answers
    )
    read: list[Answer] = []
    for answer in answers:
        names = [name for name in answer.names if "rho" in name or "rank" in name]
        if not is_ranking or is_right(book, answer.name, answer.value):
            names = []
        answer = answer._replace(
            names=names or [n for n in answer.names if "rho" not in n] or answer.names
        )
        taken = {*book.given, *(earlier.name for earlier in read)}
        if (answer.name in taken or answer.value.is_column) and not is_right(
            book, answer.name, answer.value
        ):
            fitting = (n for n in answer.names if n not in taken and _is_near(book, n, answer))
            answer = _taken_as(answer, next(fitting, ""))
        read.append(answer)
    return read


def _taken_as(answer: Answer, name: str) -> Answer:
    return answer._replace(names=sorted(answer.names, key=lambda other: other != name))


def _other(marker: Marker, answer: Answer, place: int) -> str | None:
    """Return another meaning that fits a wrong value, unless the working goes on in the first."""
    findings = marker.findings
    is_built_on = any(f.verdict == "carried" for f in findings[place:])
    if is_built_on and answer.name not in ("slope", "intercept"):
        return None
    taken = {
        *marker.book.given,
        *(f.name for f in findings if f.verdict not in ("wrong", "carried")),
    }
    return next(
        (n for n in answer.names[1:] if n not in taken and _is_near(marker.book, n, answer)), None
    )


def _is_near(book: Book, name: str, answer: Answer) -> bool:
    """Say whether a value, or most of a column, is about that of a quantity."""
    exact, value = np.ravel(book.value(name)), answer.value
    if exact.size != np.size(value.value):
        return False
    room = NEAR * abs(exact).max()
    return bool(np.mean(value.overlaps(exact - room, exact + room)) > 0.7)


def _errors(marker: Marker) -> int:
    return sum(finding.verdict in ("wrong", "carried") for finding in marker.findings)


def _call_them_conventions(marker: Marker, others: dict[str, str]) -> None:
    for finding in marker.findings:
        is_reread = others.get(finding.label) == finding.name and finding.name in RIVALS
        if is_reread and finding.verdict == "correct":
            meaning = marker.question.title(marker.book.term(finding.name))
            finding.verdict, finding.remark = "convention", f"right if it means {meaning}"


def _in_order(book: Book, answers: list[Answer]) -> list[Answer]:
    """Keep the order written, except that a step goes before any that is worked from it."""
    routes = [r for r in book.routes if not r.is_backward and not _goes_either_way(r.name, r.needs)]
    forward = Book(book.given, routes)

    def behind(name: str) -> set[str]:
        if name not in forward:
            return set(book.givens_behind(name)) - {name}
        paths = paths_to(name, forward, ()).values()
        return {need for routes in paths for route in routes for need in route.needs}

    waiting, ordered = [(answer, behind(answer.name)) for answer in answers], []
    while waiting:
        names = {answer.name for answer, _ in waiting}
        ready = next((i for i, (_, needs) in enumerate(waiting) if not needs & names), 0)
        ordered.append(waiting.pop(ready)[0])
    return ordered


def _goes_either_way(name: str, needs: tuple[str, ...]) -> bool:
    """Say whether a student is as likely to take a route in reverse."""
    if name == "ss_residual":
        return "ss_regression" in needs
    return name.startswith("slope") and "r" in needs
