"""Correlation and linear regression from scratch."""
