"""One glossary gives each quantity its name, symbol, accepted spellings and sentence."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from scratchstats.tracing.glossary.quantity import Quantity

BAR, HAT = "\u0304", "\u0302"


class Term(NamedTuple):
    """A quantity as it is named in one calculation: the mean, of x, is mean_x and x̄."""

    name: str
    symbol: str  # markup, in which {x} and {y} await the question's own letters
    title: str
    quantity: Quantity
    kind: str = ""
    label: str = ""  # the user's own name for the variable or coefficient


@cache
def quantities() -> dict[str, Quantity]:
    """Return every chapter's entries."""
    from scratchstats.tracing.glossary import (
        correlation,
        descriptive,
        diagnostics,
        distributions,
        exercises,
        inference,
        regression,
    )

    chapters = (
        descriptive,
        distributions,
        inference,
        correlation,
        regression,
        diagnostics,
        exercises,
    )
    return {kind: entry for chapter in chapters for kind, entry in chapter.ENTRIES.items()}


def variable(letter: str, label: str = "") -> Term:
    """Return the term for a column of data: x, y, or a numbered one such as x2."""
    symbol = "{" + letter + "}" if letter in ("x", "y") else re.sub(r"(\d+)", r"_[\1]", letter)
    return Term(letter, symbol, letter, Quantity(symbol, letter), "variable", label)


def coefficient(position: int, label: str) -> Term:
    """Return what the steps about one coefficient of a general model are `of`."""
    symbol = f"β{HAT}_[{position}]"
    return Term(f"[{label}]", symbol, label, Quantity(symbol, label), "coef", label)


def term(kind: str, of: Term | None = None, x: Term | None = None, y: Term | None = None) -> Term:
    """Name a quantity, perhaps of another, and perhaps with other columns in place of x and y.

    >>> term("mean", variable("x")).name, term("s_xy", x=variable("u"), y=variable("v")).name
    ('mean_x', 's_uv')
    """
    quantity = quantities()[kind]
    name, symbol, title = kind, quantity.symbol, quantity.title
    if x or y:
        name, symbol = _with_letters(
            name, symbol, {"x": x or variable("x"), "y": y or variable("y")}
        )
    if of is None:
        return Term(name, symbol, title, quantity, kind)
    name += of.name[of.name.index("[") :] if "[" in of.name else f"_{of.name}"
    barred = re.sub(r"^(\{.\}|.)", r"\1" + BAR, of.symbol)
    symbol = symbol.replace("{of}" + BAR, barred).replace("{of}", of.symbol)
    return Term(name, symbol, title.replace("{of}", of.title), quantity, kind, of.label)


def _with_letters(name: str, symbol: str, letters: dict[str, Term]) -> tuple[str, str]:
    are_long = any(re.search(r"_\[", letter.symbol) for letter in letters.values())
    if are_long:  # a subscript can't carry subscripts of its own
        symbol = re.sub(r"_\[(\{.\})`(\{.\})]", r"(\1, \2)", symbol)
    symbol = re.sub(r"\{([xy])\}", lambda found: letters[found[1]].symbol, symbol)
    if found := re.fullmatch(r"(\w+_)([xy]+)", name):
        names = [letters[letter].name for letter in found[2]]
        name = found[1] + ("_" if any("_" in name for name in names) else "").join(names)
    return name, symbol
