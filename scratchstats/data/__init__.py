"""Columns and tables, numbers as people type them, files, and the bundled data sets."""
