"""Glossary: influence, and the formal checks of a fit."""

from scratchstats.tracing.glossary.quantity import NOT_NEGATIVE, Quantity

ENTRIES = {
    "rstandard": Quantity(
        "SRES",
        "the standardised residuals",
        "Divide each residual by its own standard error.",
        "standardised standardized standardisedresiduals standardizedresiduals",
        totalled=False,
    ),
    "rstudent": Quantity(
        "TRES",
        "the externally studentised residuals",
        "Rescale each by the s of the fit that leaves its row out.",
        "studentised studentized",
        totalled=False,
    ),
    "cooks_distance": Quantity(
        "D",
        "Cook's distances",
        "Cook's distance is large only when a row has both a large residual and some leverage.",
        "cook cooks cooksd cookd",
        NOT_NEGATIVE,
        totalled=False,
    ),
    "cook_threshold": Quantity("limit", "the 4/n rule's limit", spellings="4/n"),
}
