"""Every way from some quantities to another: the table of formulas, and the book of routes."""
