"""Spell our notation in ASCII, for a stream that has no Σ."""

import re
import sys
import unicodedata

_SPELLED = {
    **dict(zip("−×′’‘“”⋮·₀₁₂₃₄₅₆₇₈₉", "-*'''\"\":*0123456789")),
    **{"±": "+/-", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "…": "...", "∞": "Inf"},
    **{"←": "<-", "→": "->", "Σ": "sum ", "\u0304": "bar", "\u0302": "hat", "ȳ": "ybar"},
    **{"ŷ": "yhat", "ū": "ubar", "–": "-", "—": "-", "√": "sqrt"},
}
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def in_ascii(text: str) -> str:
    """Return the text with every character outside ASCII spelled out.

    >>> in_ascii("β̂₁ = Σ(x − x̄)² / √10")
    'betahat1 = sum(x - xbar)^2 / sqrt(10)'
    """
    text = re.sub(r"(?<![A-Za-zÀ-ž])[À-žḀ-ỿ](?![A-Za-zÀ-ž])", _with_accent_apart, text)
    text = re.sub(r"√([\w.]+(?:e-\d+)?)", r"√(\1)", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0].translate(_LOWERED), text)
    text = re.sub(r"(?<=[\w)])Σ", " × Σ", text)
    return "".join(map(_spelled, text)).replace("sum (", "sum(")


def for_terminal(text: str) -> str:
    """Return the text as it is if standard output is Unicode, and otherwise in ASCII."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text if encoding.lower().startswith("utf") else in_ascii(text)


def _with_accent_apart(letter: re.Match[str]) -> str:
    """Split the bar or hat off a letter that stands alone, as ē does, so that it can be spelled."""
    apart = unicodedata.normalize("NFD", letter[0])
    return apart if apart[1:] in ("\u0304", "\u0302") else letter[0]


def _spelled(character: str) -> str:
    if character.isascii() or character in _SPELLED:
        return _SPELLED.get(character, character)
    if greek := re.fullmatch(
        r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, "")
    ):
        return greek[2].lower() if greek[1] == "SMALL" else greek[2].title()
    return character.encode("ascii", "backslashreplace").decode()
