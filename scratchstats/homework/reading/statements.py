"""Pick the labels and values out of one line of text, however it is phrased."""

import re

from scratchstats.homework.reading.equations import linear_terms
from scratchstats.homework.reading.idioms import Statement, statements_in_idiom
from scratchstats.homework.reading.options import Line, option_of

_COMMENT = r"(?:^|\s)(?:#(?![A-Z/]+[0!?]|N/A)|//).*"  # but not a spreadsheet's #DIV/0!
_MARKUP = r"\*\*(?=\D|$)|\$"
_BULLET = (
    r"[-*•>∴]|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,2}\.|step \d+[:.]?|so|then|hence|therefore"
)
_BETWEEN_STATEMENTS = (
    r"(?<=[\d%)\]])(?:[,;]|\sand\s|\s\s|\t)[\s,;]*(?:and\s)?(?=[^\W\d][^=,;]{0,40}=)"
)
_STARTS_A_NUMBER = r"[-−+\[(<]?\s*\.?\d"
_NULL = r"(?:ρ|rho|(b|β|beta)\W?[_₁1]*|slope)\s*[=≤≥<>]+\s*(\S+)"


def undecorated(line: str) -> str:
    """Return a line without its comment, its bullet, or a spreadsheet's quotes and commas."""
    line = re.sub(f"{_COMMENT}|{_MARKUP}", "", line).strip().rstrip(",;\t ").strip('"')
    return re.sub(rf"^(?:{_BULLET})\s+(?=[^\s=:])", "", line, flags=re.IGNORECASE)


def statements_in(line: str) -> list[Statement] | None:
    """Return what a line states, or None if it is a sentence, a heading or a row of a table.

    >>> statements_in("n = 10, Σx = 65"), statements_in("Slope: 4.9"), statements_in("2 50 4")
    ([('n', '10'), ('Σx', '65')], [('Slope', '4.9')], None)
    """
    if (stated := statements_in_idiom(line)) is not None:
        return stated
    label, colon, rest = (part.strip() for part in line.partition(":"))
    if colon and Line(label, "").key == "h0" and re.search("[=≤≥]", rest):
        return _null_hypothesis(rest)
    if (
        colon
        and rest
        and not re.search(r"[=(\[]", label)
        and not re.fullmatch(r"(?i)Σ|totals?", label)
    ):
        if option_of(Line(label, rest)) or "=" not in rest and re.match(_STARTS_A_NUMBER, rest):
            return [(label, rest)]
        if "=" in rest:  # what came before the colon only introduces it
            return statements_in(rest.replace(":", " "))
    if re.search("[=≈]", line):
        return [_equation(part) for part in re.split(_BETWEEN_STATEMENTS, line)]
    in_words = re.fullmatch(
        rf"(?i)(p[^<>]{{0,12}}?)\s*([<>≤≥].*)|(.*\S) is ({_STARTS_A_NUMBER}.*)", line
    )
    return in_words and [(in_words[1] or in_words[3], in_words[2] or in_words[4])]


def _equation(text: str) -> Statement:
    """Split at the first equals sign. A straight line, such as 8x − 10y = 66, has no label."""
    label, value = (part.strip() for part in (*re.split("[=≈]", text, maxsplit=1), "")[:2])
    terms = linear_terms(label) or {}
    letters = [name for name in terms if len(name) == 1]
    is_straight_line = (
        letters == ["x", "y"] or letters == ["y", "x"] or len(letters) == 2 and "" in terms
    )
    return ("", text) if is_straight_line else (label, value)


def _null_hypothesis(text: str) -> list[Statement]:
    """Return the null value, unless it is the usual 0."""
    null = re.fullmatch(_NULL, text, re.IGNORECASE)
    if not null or not null[2].strip("0.,"):
        return []
    return [("null_r" if text[0].lower() in "ρr" else "null b1", null[2])]
