"""Glossary: distributions."""

from scratchstats.tracing.glossary.quantity import Quantity

ENTRIES: dict[str, Quantity] = {}
