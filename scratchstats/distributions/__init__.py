"""The normal, t, F and χ² distributions, and R's stream of random numbers."""
