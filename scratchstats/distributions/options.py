"""What a user may choose of any test: its side and its level."""

from scratchstats.data.columns import as_scalar
from scratchstats.errors import StatsError

ALTERNATIVES = ("two-sided", "greater", "less")


def checked_level(level: float) -> float:
    """Return a confidence level, or refuse one that is not a share."""
    if not 0 < as_scalar(level, "the level") < 1:
        raise StatsError(f"the level must lie between 0 and 1, as 0.95 does; {level!r} was given")
    return float(level)
