"""Can the fit be trusted? Leverage, influence and the formal checks, as functions of a fit."""
