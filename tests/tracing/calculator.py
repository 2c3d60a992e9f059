"""A calculator that is keyed with printed text. It shares no code with the trace.

It works to 50 digits. Its keys for tail areas and critical values stand for the tables at the back
of a book, and use the distributions, which are tested against R.
"""

import math
import re
from decimal import Context, Decimal, localcontext

import scratchstats as ss

PI = Decimal("3.14159265358979323846264338327950288419716939937510")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?|∞"


def _in_floats(function):
    return lambda *arguments: Decimal(function(*map(float, arguments)))


KEYS = {
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log₁₀": Decimal.log10,
    "min": min,
    "sign": lambda value: value.compare(0),
    "tanh": _in_floats(math.tanh),
    "atanh": lambda r: ((1 + r).ln() - (1 - r).ln()) / 2,
    "arcsin": _in_floats(math.asin),
    "erfc": _in_floats(math.erfc),
    "lnΓ": _in_floats(math.lgamma),
    "lnB": _in_floats(lambda a, b: math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)),
    "t": _in_floats(lambda area, df: ss.StudentT(df).isf(area)),
    "F": _in_floats(lambda area, df1, df2: ss.FisherF(df1, df2).isf(area)),
    "z": _in_floats(lambda area: ss.Normal().isf(area)),
}
CURVES = {"T": ss.StudentT, "F": ss.FisherF, "χ²": ss.ChiSquare, "Z": ss.Normal}


class NoSuchKey(Exception):
    """The text has a symbol in it, so it is a formula and not a substitution."""


def keyed_in(text):
    """Return what the calculator shows. As on any calculator, 1 / 0 is infinite and 0 / 0 NaN."""
    with localcontext(Context(prec=50, traps=[])):
        keys = _Keys(text)
        value = keys.sum()
        keys.need("$")
        return value


def is_a_number(text):
    return bool(re.fullmatch(f"−?(?:{_NUMBER})|undefined", text))


def agrees(keyed, printed):
    """Say whether a value is the printed one, to one unit of its last digit."""
    if printed == "undefined":
        return keyed.is_nan()
    result = keyed_in(printed)
    if keyed.is_nan() or not result.is_finite():
        return keyed == result
    last_digit = Decimal(printed.lstrip("−")).as_tuple().exponent
    return abs(keyed - result) <= Decimal(10) ** last_digit


class _Keys:
    """Recursive descent, with the usual order of operations."""

    def __init__(self, text):
        self.rest = text

    def take(self, pattern):
        if found := re.match(f" *({pattern})", self.rest):
            self.rest = self.rest[found.end() :]
            return found[1] or True

    def need(self, pattern):
        if not (found := self.take(pattern)):
            raise NoSuchKey(self.rest)
        return found

    def sum(self):
        value = self.product()
        while sign := self.take("[+−]"):
            value = value + self.product() if sign == "+" else value - self.product()
        return value

    def product(self):
        value = self.prefixed()
        while sign := self.take("[×/]|(?=π)"):
            value = value / self.prefixed() if sign == "/" else value * self.prefixed()
        return value

    def prefixed(self):
        if sign := self.take("[−√]"):
            return -self.prefixed() if sign == "−" else self.prefixed().sqrt()
        value = self.atom()
        if power := self.take("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+"):
            return value ** int(power.translate(_RAISED))
        if self.take("!"):
            return Decimal(math.factorial(int(value)))
        return value ** self.prefixed() if self.take(r"\^") else value

    def atom(self):
        if number := self.take(f"{_NUMBER}|undefined"):
            return Decimal({"∞": "Infinity", "undefined": "NaN"}.get(number, number))
        if self.take("π"):
            return PI
        if self.take(r"P\("):
            return self.tail_area()
        if opener := self.take("[(|]"):
            value = self.sum()
            self.need(r"\)" if opener == "(" else r"\|")
            return value if opener == "(" else abs(value)
        return KEYS[self.need(f"(?:{'|'.join(KEYS)})(?=\\()")](*self.arguments())

    def arguments(self):
        found = []
        while self.take("[(,]"):
            found.append(self.sum())
        if found:
            self.need(r"\)")
        return found

    def tail_area(self):
        curve = CURVES[self.need("|".join(CURVES))](*map(float, self.arguments()))
        self.need("≥")
        value = float(self.sum())
        self.need(r"\)")
        return Decimal(value if math.isnan(value) else curve.sf(value))
