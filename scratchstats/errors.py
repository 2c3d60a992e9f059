"""The one kind of error that scratchstats raises on purpose."""

from collections.abc import Iterable


class StatsError(ValueError):
    """A refusal: the message names the cause and, where there is one, the way out."""


def one_of(choice: str, choices: Iterable[str], what: str) -> str:
    """Return the choice as it is spelled among the choices, or refuse it by listing them."""
    spelled = str(choice).lower().replace(".", "-").replace("_", "-")
    if spelled not in choices:
        raise StatsError(f"{what} must be one of {', '.join(map(repr, choices))}, not {choice!r}")
    return spelled


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or nothing if none is near.

    >>> did_you_mean("sped", ["speed", "dist"])
    " Did you mean 'speed'?"
    """
    from difflib import get_close_matches

    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, list(known), n=1))
