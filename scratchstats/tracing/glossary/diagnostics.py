"""Glossary: diagnostics."""

from scratchstats.tracing.glossary.quantity import Quantity

ENTRIES: dict[str, Quantity] = {}
