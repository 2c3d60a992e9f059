"""What the walkthroughs share: how to print prose, tables and working, and where pictures go.

There is no statistics here, so you need not read this file to follow them.
"""

import argparse
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scratchstats import plots
from scratchstats.display.ascii import for_terminal
from scratchstats.display.blocks import Grid
from scratchstats.display.text import render
from scratchstats.tracing.working import Name, Working

WIDTH = 88
SCRIPT = Path(sys.argv[0]).resolve()
NUMBER = SCRIPT.name[:2]

options = argparse.Namespace(pause=False, save=None)


def begin(introduction: str | None) -> None:
    """Read the command line, then print the script's docstring: its title and its question."""
    title, _, question = (introduction or "").partition("\n")
    parser = argparse.ArgumentParser(description=title)
    parser.add_argument("--pause", action="store_true", help="wait for Enter before each part")
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="save the pictures there, and open no window"
    )
    parser.parse_args(namespace=options)
    rule = "═" * WIDTH
    show(f"{rule}\n{title.rstrip('.')}\n{rule}")
    say(question)


def part(title: str) -> None:
    """Start a new part, after a pause if one was asked for."""
    if options.pause:
        try:
            input("[Enter to go on, Ctrl-C to stop] ")
        except KeyboardInterrupt:
            sys.exit("")
        except EOFError:  # nobody is at the keyboard
            options.pause = False
    show("\n" + f"══ {title} ".ljust(WIDTH, "═"))


def say(prose: str) -> None:
    """Print paragraphs, wrapped to fit. An indented one is a formula, and keeps its lines."""
    for paragraph in textwrap.dedent(_with_minus_signs(prose)).strip("\n").split("\n\n"):
        show(paragraph if paragraph.startswith(" ") else _wrapped(paragraph))


def show(result: object) -> None:
    """Print anything as it is, and a blank line."""
    try:
        print(for_terminal(f"{result}\n"), flush=True)
    except BrokenPipeError:  # the reader has left a pager such as less
        os._exit(0)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], decimals: int = 3) -> None:
    """Print rows under a header. The first column names the row."""
    cells = [[f"{c:.{decimals}f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    show(render([Grid(header, [list(map(_with_minus_signs, row)) for row in cells], left=1)]))


def steps(work: Working, first: Name, last: Name) -> None:
    """Print one stretch of a long trace. To see all of it, print(work)."""
    start, end = work.record(first).position, work.record(last).position
    show(Working(work.entries[start : end + 1], {}, work.style))


def panels(rows: int, columns: int) -> tuple[Figure, list[Axes]]:
    """Return a figure with room for several pictures, and the places for them."""
    figure = plots.new_figure(4.8 * columns, 3.9 * rows)
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat)


def draw(figure: Figure, name: str, caption: str) -> None:
    """Say what to look for. Then show the picture in a window, or save it and say where."""
    say("Picture. " + textwrap.dedent(caption).strip())
    path = (options.save or Path("figures")) / f"{NUMBER}_{name}.png"
    if (plots.save if options.save else plots.show_or_save)(figure, path):
        show(f"    Saved as {path}")


def read_next(path: str, what_to_look_for: str) -> None:
    """Name the source file that holds this walkthrough's formulas."""
    part("Read next")
    show(f"    {path}")
    say(what_to_look_for)


def exercises(*questions_and_commands: tuple[str, str]) -> None:
    """Set the exercises, each with the command that marks it, and name the next walkthrough."""
    part("Exercises")
    say("""
        Work each one on paper, then run its command with your answers in place of the _ marks.
        Add --hint to be shown where you went wrong without being told the answer.
    """)
    for letter, (question, command) in zip("abc", questions_and_commands):
        label = f"{int(NUMBER)}{letter}. "
        show(_wrapped(label + _with_minus_signs(question), indent=len(label)))
        show(f"    {command}")
    for following in SCRIPT.parent.glob(f"{int(NUMBER) + 1:02}_*.py"):
        show(f"Next: python {as_typed(following)}")


def as_typed(path: Path) -> str:
    """Write a path as you would type it from the current folder."""
    text = (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
    return f'"{text}"' if " " in text else text


def _wrapped(text: str, indent: int = 0) -> str:
    """Fill the lines, but never break one inside a formula or a `command`."""
    unbroken = r"`.*?`| [=<+−×/~] "
    glued = re.sub(unbroken, lambda found: found[0].replace(" ", "\0"), " ".join(text.split()))
    filled = textwrap.fill(glued, WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)
    return filled.replace("\0", " ")


def _with_minus_signs(text: str) -> str:
    return re.sub(r"(?<![\w-])-(?=\d)", "−", text)
