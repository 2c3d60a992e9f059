"""Glossary: what homework questions ask for beyond a plain fit."""

from scratchstats.tracing.glossary.quantity import Quantity

ENTRIES: dict[str, Quantity] = {}
