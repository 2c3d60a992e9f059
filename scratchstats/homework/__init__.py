"""`solve` works a question from whatever it gives. `check` finds the first wrong step in working.

Neither has a formula of its own. `rules` lists the package's formulas; run once, each leaves a
record, which is a *route* to one quantity from some others. A `book` holds the routes and what the
question gives. To solve is to follow the shortest routes, and to check is to follow all of them,
with the student's numbers, with rounding, and with mistakes.
"""
