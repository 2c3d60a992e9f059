"""The one kind of error that scratchstats raises on purpose."""

from collections.abc import Iterable


class StatsError(ValueError):
    """A refusal: the message names the cause and, where there is one, the way out."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or nothing if none is near.

    >>> did_you_mean("sped", ["speed", "dist"])
    " Did you mean 'speed'?"
    """
    from difflib import get_close_matches

    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, list(known), n=1))
