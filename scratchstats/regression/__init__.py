"""Least squares: the straight line, the general linear model, and what follows from a fit."""
