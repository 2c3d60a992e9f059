"""Mathematics as MathML, which browsers set by themselves."""

import unicodedata
from html import escape

from scratchstats.display import blocks as b
from scratchstats.display import maths as m
from scratchstats.display.typesetting import is_tall, stacked

# An overline, not a macron: in some fonts Chromium sets a macron touching its letter.
_ACCENTS = {"\u0304": "‾", "\u0302": "ˆ", "\u0303": "˜"}


def element(shape: m.Maths) -> str:
    """Return one MathML element for a stacked shape.

    >>> element(m.Root(m.Digits("2")))
    '<msqrt><mn>2</mn></msqrt>'
    """
    match shape:
        case m.Letter(text):
            return _letter(text)
        case m.Word(text):  # MathML would trim ordinary spaces
            return f'<mi mathvariant="normal">{escape(text).replace(" ", "&#160;")}</mi>'
        case m.Digits(text):
            return f"<mn>{escape(text)}</mn>"
        case m.Sign(text):
            return f'<mo form="infix" stretchy="false">{escape(text)}</mo>'
        case m.Row(items):
            return _around("mrow", *items)
        case m.Power(m.Subscript(base, below), above) | m.Subscript(m.Power(base, above), below):
            return _around("msubsup", base, below, above)
        case m.Subscript(base, below):
            return _around("msub", base, below)
        case m.Power(base, exponent):
            return _around("msup", base, exponent)
        case m.Ratio(top, bottom):
            return _around("mfrac", top, bottom)
        case m.Root(inner):
            return _around("msqrt", inner)
        case m.Brackets(inner):
            bracket = "<mo>" if is_tall(inner) else '<mo stretchy="false">'
            return f"<mrow>{bracket}(</mo>{element(inner)}{bracket})</mo></mrow>"


def matrix(block: b.Matrix) -> str:
    """Return a matrix's array in square brackets."""

    def entry(cell: b.Cell, j: int) -> str:
        rule = ' class="ruled"' if j == block.rule_before else ""
        return (
            f"<mtd{rule}>{element(m.Word(cell) if isinstance(cell, str) else stacked(cell))}</mtd>"
        )

    rows = ("".join(entry(cell, j) for j, cell in enumerate(row)) for row in block.rows)
    table = "".join(f"<mtr>{row}</mtr>" for row in rows)
    return f'<mrow><mo>[</mo><mtable columnalign="right">{table}</mtable><mo>]</mo></mrow>'


def _around(tag: str, *shapes: m.Maths) -> str:
    return f"<{tag}>{''.join(map(element, shapes))}</{tag}>"


def _letter(text: str) -> str:
    letter, mark = (parts := unicodedata.normalize("NFD", text))[:1], parts[1:]
    if mark in _ACCENTS:
        accent = f'<mo stretchy="false">{_ACCENTS[mark]}</mo>'
        return f'<mover accent="true">{_letter(letter)}{accent}</mover>'
    if text == "Σ":
        return '<mo largeop="false" lspace="0.1em" rspace="0.1em">∑</mo>'
    if text.isalpha():
        return f"<mi>{text}</mi>"
    if text == "′":
        return "<msup><mrow></mrow><mo>′</mo></msup>"
    return f'<mo stretchy="false" lspace="0" rspace="0">{escape(text)}</mo>'
