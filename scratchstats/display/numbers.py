"""Write numbers as a person working by hand would.

Halves round away from zero, on the decimal value: 2.675 becomes 2.68, although the nearest float is
a shade below 2.675. A rounded value keeps its trailing zeros, so 0.997530 says "six digits" and
0.75 says "exactly".
"""

import math
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Real = float | Fraction | Decimal

DIGITS = 6
UNDEFINED = "undefined"

_LONG = Context(prec=70)
_BY_HAND = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)


def as_decimal(value: Real) -> Decimal:
    """Return the decimal that a number stands for: for a float, the one that was typed."""
    if isinstance(value, Fraction):
        return _LONG.divide(value.numerator, value.denominator)
    return value if isinstance(value, Decimal) else Decimal(repr(float(value)))


def rounded(value: Real, decimals: int) -> Decimal:
    """Round a finite number to so many decimal places.

    >>> print(rounded(2.675, 2), rounded(-0.4125, 3))
    2.68 -0.413
    """
    return _BY_HAND.quantize(as_decimal(value), Decimal(f"1e{-decimals}"))


def fixed(value: Real, decimals: int) -> str:
    """Write a number with so many decimal places."""
    if not is_finite(value):
        return _in_words(value)
    number = rounded(value, decimals)
    return f"{number if number else number.copy_abs():f}"


def significant(value: Real, digits: int = DIGITS, spare: int = 0) -> str:
    """Write a number to so many digits, or in full if `spare` more digits make it exact.

    >>> significant(0.75), significant(0.99753), significant(0.9975301), significant(1.49e-12, 2)
    ('0.75', '0.99753', '0.997530', '1.5e-12')
    """
    if not is_finite(value):
        return _in_words(value)
    number = as_decimal(value).normalize(_BY_HAND)
    if not number:
        return "0"
    is_moderate = -5 < number.adjusted() < 15
    if len(number.as_tuple().digits) > digits + spare:
        leading = rounded(number, digits - 1 - number.adjusted()).adjusted()  # 9.99 may become 10
        decimals = digits - 1 - leading
        number = rounded(number, max(decimals, 0) if is_moderate else decimals)
    return f"{number:f}" if is_moderate else f"{number:e}".replace("e+", "e")


def short_fraction(value: Real) -> Fraction | None:
    """Return the value if it is a short fraction that no decimal can show exactly, as 54/11 is."""
    is_short = isinstance(value, Fraction) and value.denominator < 1000 and abs(value) < 1000
    if isinstance(value, Fraction) and is_short and 10**10 % value.denominator:
        return value if abs(value.numerator) < 10_000 else None
    return None


def aligned(values: Sequence[Real], digits: int = DIGITS) -> list[str]:
    """Write a column with one number of decimals: enough for `digits` of its largest entry.

    >>> aligned([1.5, -20, 0.25])
    ['1.50', '-20.00', '0.25']
    """
    sizes = [as_decimal(value).normalize(_BY_HAND) for value in values if is_finite(value)]
    largest = max((size.adjusted() for size in sizes if size), default=0)
    if not -5 < largest < 15:
        return [significant(value, digits) for value in values]
    exact = max((-int(size.as_tuple().exponent) for size in sizes), default=0)
    enough = max(digits - 1 - largest, 1)
    decimals = max(exact, 0) if exact <= max(enough + 1, 4) else enough
    return [fixed(value, decimals) for value in values]


def percent(share: float, digits: int = DIGITS) -> str:
    """Write a share as a percentage: 0.975 is 97.5%."""
    return f"{100 * share:.{digits}g}%"


def is_finite(value: Real) -> bool:
    """Say whether the value is an ordinary number, however large."""
    if isinstance(value, Decimal):
        return value.is_finite()
    return isinstance(value, Fraction) or math.isfinite(value)


def _in_words(value: Real) -> str:
    return UNDEFINED if math.isnan(value) else "∞" if value > 0 else "-∞"
