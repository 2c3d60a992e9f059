"""12. Checking homework: where did I go wrong?

You have filled a page with working, and the answer cannot be right: it says that five hours of
study earns more than full marks. Which line is to blame, and is the rest of the page any good?
"""

from pathlib import Path

import numpy as np
from lesson import as_typed, begin, draw, exercises, panels, part, read_next, say, show, table

import scratchstats as ss
from scratchstats import plots

begin(__doc__)

FOLDER = Path(__file__).resolve().parent / "exercises"
homework = FOLDER / "revision.txt"


part("By hand")

say("Here is the page, typed into a plain text file: what the question gives, then your working.")
show(homework.read_text("utf-8").strip())

report = ss.check(work=homework)
x, y = np.array([1, 3, 4, 6, 6]), np.array([40, 52, 55, 68, 75])
your_a, your_b = float(report["a"].written.text), float(report["b"].written.text)
at_the_mean = your_a + your_b * ss.mean(x)

say(f"""
    Some checks take only seconds. r must lie from −1 to 1, and Sxx cannot be negative. The slope
    has the sign of Sxy. And the line must pass through the two means, so try that:

        a + b × x̄ = {your_a} + {your_b} × {ss.mean(x):g} = {at_the_mean:.1f}

    That should be ȳ, which is {ss.mean(y):g}. So something is wrong at or before a.
""")

figure, (place,) = panels(1, 1)
plots.line(ss.line(x, y), bands=False, ax=place)
place.plot(x, your_a + your_b * x, color="black", linestyle="--", label="your line")
place.legend()
draw(figure, "slip", "A sketch says more. Your line has the right slope, and the wrong height.")


part("The trace of a mistake")

say("The check command works the question too, and compares each of your lines with its own:")
show(f"    scratchstats check {as_typed(homework)}")
show(report)

say(f"""
    It finds the first wrong step, and tries the usual mistakes to see which gives your very
    number. The prediction is "{report["y_hat"].verdict}": wrong, but rightly worked from your
    own a. So there is one thing to mend, not two. Add --hint to be told only where to look.
""")


part("Real data: a question that gives only totals")

speed, dist = ss.datasets.cars["speed"], ss.datasets.cars["dist"]
totals = {
    "n": len(speed),
    "sum_x": sum(speed),
    "sum_y": sum(dist),
    "sum_xx": sum(speed**2),
    "sum_xy": sum(speed * dist),
}
typed = " ".join(f"{name}={value:g}" for name, value in totals.items())

say(f"""
    When you are stuck, solve writes a model answer from whatever the question gives. These are
    the totals of the stopping distances:

        scratchstats solve {typed} --find a
""")
show(ss.solve(totals, find="a"))

say("Your numbers need not match those to the last digit. Here are four students' intercepts:")
attempts = {
    "kept four decimals": {"b": "3.9324", "a": "-17.58"},
    "rounded the slope early": {"b": "3.9", "a": "-17.08"},
    "turned the slope upside down": {"b": "0.2543", "a": "39.06"},
    "lost a minus sign": {"b": "3.9324", "a": "17.58"},
}
reports = {who: ss.check(totals, work) for who, work in attempts.items()}
table(
    ["a student who", "b", "verdict", "a", "verdict"],
    [
        [who, work["b"], reports[who]["b"].verdict, work["a"], reports[who]["a"].verdict]
        for who, work in attempts.items()
    ],
)


part("What can go wrong")

hours, marks = [2, 3, 4, 5, 6], [50, 55, 62, 66, 72]
with ss.trace(round_to=3) as rounded:
    ss.cor_test(hours, marks)

say(f"""
    Rounding early can do real harm. For the first walkthrough's five students, keep three
    decimals at each step and t comes out as {rounded["t_r"]:.1f}, when it should be
    {ss.cor_test(hours, marks).statistic:.1f}. Keep all your calculator's digits until the end.

    The checker trusts the question as you typed it. Copy the data wrongly into both your working
    and the file, and it will approve. It can also mark only what you write down, so the more
    steps you give it, the closer it can point.

    Read the verdicts, not only the top line. "given" means that a value could not be checked, and
    "rounded" can be generous if you skip steps.

    And it checks arithmetic, not judgement. Whether a line suits the data at all is for you to
    decide, and for that you draw the picture.
""")


read_next(
    "scratchstats/homework/mistakes/misconceptions.py",
    "It lists the mistakes that have names. Read it before an exam, as a list of what not to do.",
)

exercises(
    (
        "The working in this file goes wrong at one step. Run the command as it is, then mend a "
        "copy of the file, and check that until no step is wrong.",
        f"scratchstats check {as_typed(FOLDER / 'ice_cream.txt')} --hint",
    ),
    (
        "A question gives n = 10, Σx = 65, Σy = 730, Σx² = 505 and Σxy = 5150. Fit the line. Then "
        "make a mistake on purpose, and see whether the checker can name it.",
        "scratchstats check n=10 sum_x=65 sum_y=730 sum_xx=505 sum_xy=5150 --work Sxx=_ b=_ a=_",
    ),
)
