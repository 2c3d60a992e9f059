"""Any text as LaTeX that plain pdflatex sets in its standard fonts."""

import re
import unicodedata
from functools import reduce

from scratchstats.display.tex import ACCENTS, SYMBOLS

_LONGEST_WORD = 20  # a longer one may be broken anywhere

_IN_TEXT = {
    **{special: "\\" + special for special in "%&#_"},
    **{special: f"{{{special}}}" for special in "[]*"},  # or \\ takes them as its options
    **{"^": r"\^{}", "`": r"\`{}", '"': r"\texttt{\char34}", "⁄": "/", "‐": "-", "‒": "--"},
    **{"–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "¡": "!`", "¿": "?`"},
    **{
        entry[0]: rf"{{\{entry[1:]}}}"
        for entry in re.split(" ", "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi £pounds €texteuro ¥textyen")
    },
}
# Where each letter is in wncyr, the Cyrillic font that comes with amssymb.
CYRILLIC = {
    **dict(zip("АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ", range(65, 91))),
    **dict(zip("абцдефгхијклмнопчрстувщшыз", range(97, 123))),
    **dict(zip("ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя", range(32))),
    **{"Ь": 94, "Ъ": 95, "ь": 126, "ъ": 127},
}
_LOOK_ALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΧοЇї", "ABEZHIKMNOPTXoÏï")  # TeX has no others for these
_OVER = zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv")
_TEXT_ACCENTS = {
    **{mark: rf"\{command}{{%s}}" for mark, command in _OVER},
    **{"\u0323": r"\d{%s}", "\u0326": r"\textcommabelow{%s}", "\u0327": r"\c{%s}"},
    "\u0328": r"%s\llap{\reflectbox{\c{}}}",  # the standard fonts have no ogonek
}


def escaped(text: str) -> str:
    r"""Return LaTeX that shows this text, with its code in place of a character that it lacks.

    >>> print(escaped("50% of β̂₁ ≤ Zoë's 中"))
    50\% of $\hat{\beta}$\textsubscript{1} $\leq$ Zo\"{e}'s {[}U+4E2D{]}
    """
    return " ".join(map(_word, re.split(r"\s", unicodedata.normalize("NFC", text))))


def _word(word: str) -> str:
    characters = [_character(c) for c in re.findall(r".[\u0300-\u036f]*", word)]
    is_long = len(word) > _LONGEST_WORD or sum("U+" in c for c in characters) > 1
    characters = ["{-}" if c == "-" and "--" in word else c for c in characters]  # not a dash
    return (r"\allowbreak{}" if is_long else "").join(characters)


def _character(character: str) -> str:
    """Write one character, together with any marks that sit on it."""
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    if character in SYMBOLS:
        return f"${SYMBOLS[character]}$"
    if character.isascii():
        return character if character.isprintable() else " "
    if character in CYRILLIC:
        return rf"\wncyr{{{CYRILLIC[character]}}}"
    parts = unicodedata.normalize("NFD", character.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
    letter, mark = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and set(mark) <= set(_TEXT_ACCENTS):
        return reduce(lambda under, one: _TEXT_ACCENTS[one] % under, reversed(mark), letter)
    if letter in SYMBOLS and mark in ACCENTS:
        return rf"$\{ACCENTS[mark]}{{{SYMBOLS[letter]}}}$"
    if (simpler := unicodedata.normalize("NFKC", character)) != character:  # ², ₁, ½, µ
        kind = unicodedata.decomposition(character[0]).partition(" ")[0]
        script = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}.get(kind, "")
        return f"{script}{{{escaped(simpler)}}}"
    return "".join(
        _character(part) if part.isascii() else f"{{[}}U+{ord(part):04X}{{]}}" for part in character
    )
