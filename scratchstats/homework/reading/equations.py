"""Read the equations that questions and answers are written in: 8x − 10y + 66 = 0."""

import re
from fractions import Fraction

from scratchstats.data.numbers import parse_number, quoted
from scratchstats.errors import StatsError

_NUMBER = r"\d[\d.,]*(?:/\d+)?(?:e-?\d+)?|\.\d+"
_TERM = rf"([-+]|^)([-+]?)({_NUMBER})?[*×·]?([^\W\d][\w\u0300-\u036f.]*)?"


def linear_terms(text: str) -> dict[str, str] | None:
    """Return each variable's coefficient as written, with "" for the constant's variable.

    >>> linear_terms("42.06 − 4.76x"), linear_terms("2 + 3")
    ({'': '42.06', 'x': '-4.76'}, None)
    """
    text = re.sub(r"\s", "", text).replace("−", "-").replace("–", "-")
    if re.search(r"\([^()]*[^-+(e][-+]", text):  # a bracketed sum, which has to be multiplied out
        return None
    text = re.sub("[()]", "", text)
    terms, place = {}, 0
    while place < len(text):
        term = re.compile(_TERM).match(text, place)
        if not term or not (term[3] or term[4]) or (term[4] or "") in terms:
            return None
        terms[term[4] or ""] = "-" * ((term[1] + term[2]).count("-") % 2) + (term[3] or "1")
        place = term.end()
    return terms or None


def straight_line(text: str, x: str, y: str) -> list[Fraction]:
    """Return A, B and C of a line, once it is arranged as Ax + By + C = 0."""
    sides = [linear_terms(side) for side in text.lower().split("=")]
    left, right = (*sides, None)[:2]
    if len(sides) != 2 or not left or not right or {*left, *right} - {x, y, ""}:
        raise StatsError(f"{quoted(text)} is not a line like 8{x} - 10{y} + 66 = 0")
    return [
        parse_number(left.get(name, "0")).value - parse_number(right.get(name, "0")).value
        for name in (x, y, "")
    ]


def coding(text: str) -> tuple[str, str, str] | None:
    """Return the variable, the origin and the unit of a coding.

    >>> coding("(x − 190)/10"), coding("s + 20")
    (('x', '190', '10'), ('s', '-20', '1'))
    """
    text = re.sub(r"\s", "", text).replace("−", "-")
    shifted = rf"([a-zA-Z])(?:([-+])({_NUMBER}))?"
    match = re.fullmatch(rf"(?:(\()|(?!.*[-+].*/)){shifted}(?(1)\))(?:/({_NUMBER}))?", text)
    if not match or not (match[4] or match[5]):
        return None
    return match[2].lower(), "-" * (match[3] == "+") + (match[4] or "0"), match[5] or "1"
