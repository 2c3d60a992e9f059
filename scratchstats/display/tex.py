"""Mathematics in TeX, in the commands that pdflatex, MathJax and KaTeX all know."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scratchstats.display import blocks as b
from scratchstats.display import maths as m
from scratchstats.display.typesetting import (
    PAGE_WIDTH,
    is_tall,
    matrix_width,
    packed,
    stacked,
    terms,
    width,
)

_COMMANDS = """
    αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi
    ρrho ςvarsigma σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi
    ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ∑sum ∏prod ∫int √surd ∞infty ×times ÷div ±pm ∓mp ·cdot
    ⋅cdot ≤leq ≥geq ≠neq ≈approx ∼sim ≡equiv ∝propto ∈in ∂partial ←leftarrow →rightarrow
    ↔leftrightarrow ⇒Rightarrow ↑uparrow ↓downarrow …ldots ⋯cdots ⋮vdots †dagger •bullet ✓checkmark
    ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert |vert \\backslash ~sim *ast
"""
SYMBOLS = {
    **{entry[0]: "\\" + entry[1:] for entry in _COMMANDS.split()},
    **{"−": "-", "′": "{}'", "°": r"{}^{\circ}", "✗": r"\times", "<": "<", ">": ">"},
    **{special: "\\" + special for special in "{}$%&#_"},
}
ACCENTS = {"\u0304": "bar", "\u0302": "hat", "\u0303": "tilde", "\u0301": "acute", "\u0308": "ddot"}

_EQUALS = m.Sign("=")
_WIDEST_LEFT_SIDE = 24


class Writer(NamedTuple):
    """Writes shapes as TeX. Formats differ only in how they keep a `word` from being commands."""

    word: Callable[[str], str]

    def cell(self, cell: b.Cell) -> str:
        """Return TeX for mathematics mode."""
        if isinstance(cell, str):
            return r"\vdots" if cell == b.GAP else self.word(cell)
        return self._shape(stacked(cell)).strip()

    def equation(self, block: b.Equation | b.Matrix) -> list[str]:
        """Return an equation's lines, each with an & to align on."""
        left, *others = block.sides or [m.row()]
        margin = width(stacked(left))
        if margin > _WIDEST_LEFT_SIDE or not (others or isinstance(block, b.Matrix)):
            start, margin, sides = "", 0, [left]
        else:
            start, sides = self.cell(left), []
        room = PAGE_WIDTH - margin
        pieces = [
            piece
            for side in (*sides, *(m.row(_EQUALS, side) for side in others))
            for piece in self._pieces(side, room)
        ]
        if isinstance(block, b.Matrix):
            pieces.append((f"= {self._matrix(block)}", matrix_width(block) + width(_EQUALS)))
        elif block.remark:
            pieces += self._remark(block.remark, room)
        texts, sizes = zip(*pieces)
        first, *rest = ("&" + " ".join(texts[line]) for line in packed(sizes, room))
        return [f"{start} {first}".strip(), *rest]

    def _pieces(self, side: m.Maths, room: float) -> list[tuple[str, float]]:
        """Return a side whole, with its width; or if it is too long for a line, in lines."""
        parts = terms(stacked(side))
        lines = [m.row(*parts[line]) for line in packed([width(p) for p in parts], room - 4)]
        first, *rest = (self._shape(line).strip() for line in lines)
        if not rest:
            return [(first, width(lines[0]))]
        return [(first, room), *((rf"\quad {{}} {text}", room) for text in rest)]

    def _remark(self, remark: str, room: float) -> list[tuple[str, float]]:
        words = remark.split(" ")
        lines = [" ".join(words[run]) for run in packed([width(w) + 1 for w in words], room - 4)]
        return [(rf"\qquad {self.word(line)}", width(line) + 4) for line in lines]

    def _matrix(self, matrix: b.Matrix) -> str:
        count = len(matrix.rows[0])
        columns = "".join("|r" if j == matrix.rule_before else "r" for j in range(count))
        rows = r" \\ ".join(" & ".join(map(self.cell, row)) for row in matrix.rows)
        return rf"\left[\begin{{array}}{{{columns}}} {rows} \end{{array}}\right]"

    def _shape(self, shape: m.Maths) -> str:
        match shape:
            case m.Letter(text):
                return self._letter(text)
            case m.Word(text):
                return self.word(text)
            case m.Digits(text):
                return text
            case m.Sign(text):
                return r" \mid " if text == "|" else f" {self._letter(text).strip()} "
            case m.Row(items):
                return _joined([self._shape(item) for item in items])
            case m.Subscript(base, below):
                return f"{self._base(base, shape)}_{{{self._shape(below)}}}"
            case m.Power(base, exponent):
                return f"{self._base(base, shape)}^{{{self._shape(exponent)}}}"
            case m.Ratio(top, bottom):
                return rf"\frac{{{self._shape(top)}}}{{{self._shape(bottom)}}}"
            case m.Root(inner):
                return rf"\sqrt{{{self._shape(inner)}}}"
            case m.Brackets(inner):
                text = self._shape(inner)
                return rf"\left({text}\right)" if is_tall(inner) else f"({text})"

    def _base(self, base: m.Maths, whole: m.Maths) -> str:
        """Write what carries a script, in braces where TeX might meet two scripts of one kind."""
        text = self._shape(base)
        is_other_kind = isinstance(base, m.Subscript | m.Power) and type(base) is not type(whole)
        if is_other_kind and not isinstance(base[0], m.Subscript | m.Power):
            return text
        return text if text and not re.search(r"[_^']", text) else f"{{{text}}}"

    def _letter(self, text: str) -> str:
        letter, mark = (parts := unicodedata.normalize("NFD", text))[:1], parts[1:]
        if mark in ACCENTS:
            return rf"\{ACCENTS[mark]}{{{self._letter(letter)}}}"
        if text == "Σ":
            return r"\sum"
        if re.fullmatch(r"[A-Za-z0-9+=(),.;:!/\[\]'-]", text):
            return text
        return SYMBOLS.get(text) or self.word(text)


def _joined(parts: Sequence[str]) -> str:
    """Join pieces of TeX, keeping a command such as \\sum apart from a letter that follows it."""
    spaced = (
        part + " " * bool(re.search(r"(\\[A-Za-z]+|<)$", part) and after[:1].isalpha())
        for part, after in zip(parts, [*parts[1:], ""])
    )
    return "".join(spaced).replace(r"\vert-", r"\vert{-}")  # |−2| is not a subtraction
