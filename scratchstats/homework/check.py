"""Check a student's working against a question."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scratchstats.data.reading import read_text
from scratchstats.errors import StatsError
from scratchstats.homework import workfile
from scratchstats.homework.answers import Answer, read_answer
from scratchstats.homework.book import Book
from scratchstats.homework.diagnosis import diagnose
from scratchstats.homework.marking import Marker, is_right
from scratchstats.homework.options import Line
from scratchstats.homework.question import Question
from scratchstats.homework.report import Report
from scratchstats.homework.students import paths_to
from scratchstats.homework.trust import sorted_out
from scratchstats.tracing import section
from scratchstats.tracing.steps import untraced


def check(
    given: Mapping[str, Any] | None = None,
    work: Mapping[str, Any] | str | os.PathLike[str] = "",
    *,
    hint: bool = False,
) -> Report:
    """Mark each value of `work`, which is a dict, or the text or Path of a work file.

    >>> sums = {"n": 10, "Σx": 65, "Σy": 730, "Σx²": 505, "Σxy": 5150}
    >>> report = check(sums, {"Sxx": "85", "Sxy": "405", "b": "4.76"})
    >>> report.first_error, report["slope"].verdict
    ('s_xx', 'carried')
    """
    if isinstance(work, os.PathLike):
        more, lines = workfile.parse(read_text(work), os.path.dirname(work))
    else:
        more, lines = workfile.parse(work) if isinstance(work, str) else ([], _lines(work))
    return check_lines(_lines(given or {}) + more, lines, hint)


def check_lines(
    given: Sequence[Line], work: Sequence[Line], hint: bool, with_working: bool = False
) -> Report:
    """Mark the lines of working."""
    with untraced(), section():
        question, lines = sorted_out(given, work)
        book, answers = question.book, []
        for line, trusted in lines:
            if trusted:
                answers.append(Answer(line.label, [trusted], question.stated[trusted], True))
            else:
                answer, book = read_answer(question, book, line)
                answers.append(answer)
        if not answers:
            raise StatsError("there is no working to check; add your own values, such as Sxx = 85")
        marker = _marked(question, book, answers)
        for place in range(len(answers)):
            diagnose(marker, place)
        return Report(marker, hint, with_working, is_work_apart=bool(given))


def _lines(values: Mapping[str, Any]) -> list[Line]:
    if not hasattr(values, "items"):
        raise StatsError(f"a dict of names and values is needed, not {type(values).__name__}")
    return [Line(str(label), value) for label, value in values.items()]


def _marked(question: Question, book: Book, answers: list[Answer]) -> Marker:
    """Mark the answers, taking a symbol in its other sense if only that makes sense of it."""
    seen: list[str] = []
    for place, answer in enumerate(answers):  # a second x is a deviation, and a second t another t
        fresh = [name for name in answer.names if name not in seen and name not in book.given]
        is_again = answer.name in seen or answer.name in book.given and answer.label.lower() in "xy"
        if (
            is_again
            and fresh
            and not answer.is_trusted
            and not is_right(book, answer.name, answer.value)
        ):
            answers[place] = (
                answer._replace(names=fresh)
                if _fits(book, fresh[0], answer) or answer.name in book.given
                else answer
            )
        seen.append(answers[place].name)
    marker = Marker(question, book, answers := _in_order(book, answers))
    changed = {
        place: other
        for place, (answer, finding) in enumerate(zip(answers, marker.findings))
        if finding.verdict == "wrong" and (other := _other_meaning(marker, answer, place))
    }
    if changed:
        usual = {answers[place].label: answers[place].name for place in changed}
        answers = [
            a._replace(names=[changed[i], *a.names]) if i in changed else a
            for i, a in enumerate(answers)
        ]
        marker = Marker(question, book, answers := _in_order(book, answers))
        for finding in marker.findings:
            if (
                finding.label in usual
                and finding.verdict == "correct"
                and question.vocabulary.is_disputed(finding.label)
            ):
                finding.verdict = "convention"
                finding.remark = (
                    f"right if {finding.label} means {question.title(book.term(finding.name))}"
                )
    for answer in answers:
        if len(set(answer.names)) > 1 and (
            question.vocabulary.has_two_meanings(answer.label)
            or answer.names[0] in answer.names[1:]
        ):
            question.readings[answer.label] = question.title(book.term(answer.name))
    return marker


def _other_meaning(marker: Marker, answer: Answer, place: int) -> str | None:
    """Return another meaning that fits a wrong value, unless the working goes on in the first."""
    others = [f for f in marker.findings if f is not marker.findings[place]]
    if any(
        f.verdict == "carried"
        and f.blame == place
        and len(marker.question.vocabulary.meanings(f.label)) < 2
        for f in others
    ):
        return None
    if answer.name.startswith("s_") and any(
        f.verdict == "carried" and f.blame == place for f in others
    ):
        return None
    settled = {
        f.name for f in others if f.verdict != "wrong" and f.verdict != "carried"
    } | marker.book.given.keys()
    fitting = (n for n in answer.names[1:] if n not in settled and _fits(marker.book, n, answer))
    return next(fitting, None)


def _fits(book: Book, name: str, answer: Answer) -> bool:
    """Say whether a value is within a little rounding of a quantity."""
    exact, value = np.ravel(book.value(name)), answer.value
    if exact.size != np.size(value.value):
        return False
    return bool(np.mean(value.overlaps(exact - abs(exact) / 100, exact + abs(exact) / 100)) > 0.7)


def _in_order(book: Book, answers: list[Answer]) -> list[Answer]:
    """Keep the order written, except that a step goes before any that is worked from it."""
    forward = Book(
        book.given,
        [r for r in book.routes if not r.is_backward and not _is_either_way(r.name, r.needs)],
    )
    behind = {
        a.name: {
            need
            for routes in paths_to(a.name, forward, ()).values()
            for r in routes
            for need in r.needs
        }
        if a.name in forward
        else set(book.givens_behind(a.name))
        for a in answers
    }
    waiting, ordered = list(answers), []
    while waiting:
        names = {answer.name for answer in waiting}
        ready = (i for i, a in enumerate(waiting) if not behind[a.name] & names - {a.name})
        ordered.append(waiting.pop(next(ready, 0)))
    return ordered


def _is_either_way(name: str, needs: tuple[str, ...]) -> bool:
    """Say whether a route is one that a student is as likely to take in reverse."""
    return (
        name.startswith("slope")
        and "r" in needs
        or name == "ss_residual"
        and "ss_regression" in needs
    )
