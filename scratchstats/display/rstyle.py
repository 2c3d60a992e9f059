"""Write numbers as R prints them, so that our summaries can be read beside R's."""

import math
from collections.abc import Iterable

SMALLEST_P = 2.220446049250313e-16  # R prints no p-value below the precision of a float
STARS_LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"


def r_column(values: Iterable[float], digits: int = 7) -> list[str]:
    """Write numbers in one format: the narrowest that gives each its significant digits.

    >>> r_column([-17.579095, 3.932409], digits=4), r_column([1e5]), r_column([123500, math.nan])
    (['-17.579', '3.932'], ['1e+05'], ['123500', 'NA'])
    """
    numbers = [float(value) + 0.0 for value in values]  # adding zero turns -0.0 into 0.0
    needs = [_digits_and_exponent(number, digits) for number in numbers if math.isfinite(number)]
    most = max((count for count, _ in needs), default=1)
    decimals = max((max(count - 1 - exponent, 0) for count, exponent in needs), default=0)
    whole = max((max(exponent + 1, 1) for _, exponent in needs), default=1)
    is_fixed = whole + decimals + bool(decimals) <= most + (most > 1) + 4
    style = f".{decimals}f" if is_fixed else f".{most - 1}e"
    return [format(number, style) if math.isfinite(number) else _word(number) for number in numbers]


def r_number(value: float, digits: int = 7) -> str:
    """Write one number."""
    return r_column([value], digits)[0]


def r_pvalues(values: Iterable[float], digits: int = 4) -> list[str]:
    """Write p-values, the ordinary ones in one format and the tiny ones in another.

    >>> r_pvalues([0.012319, 1.4898e-12, 1e-30], digits=3)
    ['0.0123', '1.49e-12', '< 2e-16']
    """
    ps = list(values)
    ordinary = iter(r_column([p for p in ps if not p < 1e-4], digits))
    tiny = iter(r_column([p for p in ps if SMALLEST_P <= p < 1e-4], digits))
    cells = ["" if p < SMALLEST_P else next(tiny if p < 1e-4 else ordinary) for p in ps]
    is_wide = max(map(len, cells), default=0) > 6
    floor = "< 2.2e-16" if digits > 3 else "< 2e-16" if is_wide else "<2e-16"
    return [cell or floor for cell in cells]


def r_p_phrase(p: float, digits: int = 4) -> str:
    """Write "= 0.0123" or "< 2.2e-16", to follow the words "p-value"."""
    (text,) = r_pvalues([p], digits)
    return "is undefined" if math.isnan(p) else text if text[0] == "<" else f"= {text}"


def stars(p: float) -> str:
    """Return R's mark of significance, three characters wide."""
    marks = (("***", 0.001), ("** ", 0.01), ("*  ", 0.05), (".  ", 0.1))
    return next((mark for mark, limit in marks if p < limit), "   ")


def _digits_and_exponent(number: float, digits: int) -> tuple[int, int]:
    mantissa, exponent = f"{abs(number):.{digits - 1}e}".split("e")
    return max(len(mantissa.replace(".", "").rstrip("0")), 1), int(exponent)


def _word(number: float) -> str:
    return "NA" if math.isnan(number) else "Inf" if number > 0 else "-Inf"
