"""Glossary: regression."""

from scratchstats.tracing.glossary.quantity import Quantity

ENTRIES: dict[str, Quantity] = {}
