"""Simulated students, who show which values right working could lead to."""
