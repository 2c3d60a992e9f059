"""Means, spreads, sums of squares and quantiles: what every later formula is built from."""
