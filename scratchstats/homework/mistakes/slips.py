"""Slips of the pen: what a number can turn into when it is copied or keyed in."""

from collections.abc import Iterator
from functools import lru_cache

from scratchstats.display.numbers import significant

Slip = tuple[str, float]  # what happened, and the number that it leaves


@lru_cache(maxsize=4096)
def slips(number: str, misread: bool = False) -> list[Slip]:
    """Return the slips of a number, as it is written. To `misread` is to get one digit wrong.

    >>> sorted(value for _, value in slips("13"))
    [-13.0, 0.13, 1.0, 1.3, 3.0, 31.0, 130.0, 1300.0]
    """
    value = float(number)
    found = [("a sign was lost or changed", -value)]
    found += [
        ("the decimal point was misplaced", float(f"{value * 10.0**k:.12g}"))
        for k in (-2, -1, 1, 2)
    ]
    if "e" not in number:
        found += [
            (what, float(text)) for what, text in _in_digits(number, misread) if text.strip("-.")
        ]
    return [slip for slip in dict.fromkeys(found) if slip[1] != value]


def as_keyed(value: float) -> str:
    """Write a value as it would be keyed in."""
    return significant(value, 6, spare=4)


def _in_digits(number: str, misread: bool) -> Iterator[tuple[str, str]]:
    places = [i for i, character in enumerate(number) if character.isdigit()]
    for i, j in zip(places, places[1:]):
        yield (
            "two digits were swapped",
            number[:i] + number[j] + number[i + 1 : j] + number[i] + number[j + 1 :],
        )
    for i in places:
        yield "a digit was dropped", number[:i] + number[i + 1 :]
        for digit in "0123456789" * misread:
            yield "a digit was misread", number[:i] + digit + number[i + 1 :]
