"""Mistakes made on purpose, to find those that give a student's very number."""
