"""Users' names in a picture: kept as text, cut to fit, and set in a font that has their letters."""

import textwrap
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

# matplotlib's own font has Latin, Greek and Cyrillic. These, where installed, add other scripts.
_OTHER_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Tamil", "Noto Sans Thai"),
    *("Arial Unicode MS", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
)
_FONTS = ["DejaVu Sans", *filter(set(fontManager.get_font_names()).__contains__, _OTHER_FONTS)]

AS_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False, "fontfamily": _FONTS}


def wrapped(text: str, width: int) -> str:
    """Break each of the text's lines at this width, into at most three."""
    lines = map(_drawable, text.split("\n")[:3])
    return "\n".join(textwrap.fill(line, width, max_lines=3, placeholder=" …") for line in lines)


def shortened(name: str, width: int) -> str:
    """Cut the middle out of a long name, since names often differ only at their ends.

    >>> shortened("temperature_in_2024", 11)
    'tempe…_2024'
    """
    name, half = _drawable(name), (width - 1) // 2
    return name if len(name) <= width else f"{name[:half]}…{name[-half:]}"


def _drawable(text: str) -> str:
    """Put its code in place of a character that no font has: empty boxes would all look alike."""
    return "".join(c if _can_draw(c) else f"[U+{ord(c):04X}]" for c in " ".join(text.split()))


def _can_draw(character: str) -> bool:
    fonts = (get_font(findfont(FontProperties(family=[name]))) for name in _FONTS)
    return " " <= character <= "~" or any(font.get_char_index(ord(character)) for font in fonts)
