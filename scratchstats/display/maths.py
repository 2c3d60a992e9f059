"""The shapes that mathematics is laid out in. Each output format draws them its own way."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Letter(NamedTuple):
    """One character of notation, perhaps with a bar or a hat: x, β̂, Σ, a comma."""

    text: str


class Word(NamedTuple):
    """Upright text, such as SSE or a column's name. It is never read as notation."""

    text: str


class Digits(NamedTuple):
    """A number as `display.numbers` writes it: -4.5, 1.49e-12, ∞ or undefined."""

    text: str


class Sign(NamedTuple):
    """An operator or a relation, with space on both sides: +, −, ×, ≥."""

    text: str


class Row(NamedTuple):
    """Several shapes side by side."""

    items: tuple[Maths, ...]


class Subscript(NamedTuple):
    base: Maths
    below: Maths


class Power(NamedTuple):
    base: Maths
    exponent: Maths


class Ratio(NamedTuple):
    """A fraction. In text, a tight one has no spaces round its stroke: 54/11."""

    top: Maths
    bottom: Maths
    tight: bool = False


class Root(NamedTuple):
    inner: Maths


class Brackets(NamedTuple):
    """Round brackets. Some are needed only on one line: a fraction bar or a root does their job."""

    inner: Maths
    one_line_only: bool = False


Maths = Letter | Word | Digits | Sign | Row | Subscript | Power | Ratio | Root | Brackets

_PIECE = re.compile(
    r"_\[(?P<below>(?:[^][]|\[[^]]*])*)]|\^\[(?P<exponent>[^]]*)]| (?P<sign>[-+−×≥≤<>=|]) "
    r"|(?P<word>[A-Za-z]{2,}(?![\u0300-\u036f])| )|(?P<digits>\d+(?:\.\d+)?)|.[\u0300-\u036f]*"
)


def row(*items: Maths) -> Row:
    """Put shapes side by side."""
    return Row(items)


def call(name: str, *arguments: Maths) -> Row:
    """Lay out a function and its arguments: max(a, b)."""
    listed = [part for argument in arguments for part in (Letter(","), Word(" "), argument)]
    return row(notation(name), Brackets(row(*listed[2:])))


@lru_cache(maxsize=1024)
def notation(markup: str) -> Maths:
    """Lay out a symbol of ours, in which _[…] is a subscript and ^[…] a power.

    A run of letters is a word; a backtick between letters keeps them separate. A subscript may have
    one of its own, as in R_[x_[1]].

    >>> notation("β̂_[1]")
    Subscript(base=Letter(text='β̂'), below=Digits(text='1'))
    """
    items: list[Maths] = []
    for piece in _PIECE.finditer(markup):
        if piece["below"]:
            items.append(Subscript(items.pop(), notation(piece["below"])))
        elif piece["exponent"]:
            items.append(Power(items.pop(), notation(piece["exponent"])))
        elif piece.lastgroup:
            shapes: dict[str, type[Sign | Word | Digits]]
            shapes = {"sign": Sign, "word": Word, "digits": Digits}
            items.append(shapes[piece.lastgroup](piece[piece.lastgroup]))
        elif piece[0] != "`":
            items.append(Letter(unicodedata.normalize("NFC", piece[0])))
    return items[0] if len(items) == 1 else Row(tuple(items))
