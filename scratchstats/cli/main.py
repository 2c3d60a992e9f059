"""Pick the command, run it, and print its result or the reason that there is none.

Each command is a module with EXAMPLES, add_arguments(parser) and run(args). Only the one that is
asked for is imported.
"""

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from scratchstats.display.ascii import for_terminal
from scratchstats.errors import StatsError

COMMANDS = {
    "cor": "correlation: Pearson's r or Spearman's rho, its test, or a matrix",
    "lm": "fit a straight line or any linear model",
    "describe": "summarise each column of a table",
    "dist": "tail areas, critical values and printed tables",
    "solve": "work a question from whatever it gives",
    "check": "find the first wrong step in your own working",
    "plot": "draw a picture",
    "report": "write the whole workflow as one web page",
}
WRITERS = ("plot", "report")  # these make a file, and so take no --trace
FORMATS = ("text", "markdown", "latex", "html", "json")
EXAMPLES = """\
scratchstats cor --x 2,3,4,5,6 --y 50,55,62,66,72 --trace
scratchstats lm "dist ~ speed" cars --trace
scratchstats solve n=10 sum_x=65 sum_y=730 sum_xx=505 sum_xy=5150
scratchstats check work.txt
scratchstats COMMAND --help
"""
DONE, FOUND_AN_ERROR, REFUSED, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    if argv is None:
        _tune_the_process()
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except StatsError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse("there is not enough memory for data of this size")
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has all that it wants, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except OSError as error:
        return _refuse(str(error))


def _tune_the_process() -> None:
    """Spare a short run the start of numpy's threads, and sweeps for garbage among the imports."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _run(argv: Sequence[str]) -> int:
    # argparse would take -1,2,3 for an option; with a true minus sign it is a value.
    words = [re.sub(r"^-(?=[\d.])", "−", word) for word in argv]
    parser = _parser(words[0] if words else "")
    if not words:
        parser.print_help()
        return REFUSED
    args = parser.parse_args(words)

    from scratchstats.cli.answer import answer
    from scratchstats.cli.progress import showing_progress

    with showing_progress():
        result = answer(args)
        text = repr(result) if args.format == "text" else getattr(result, f"to_{args.format}")()
    if args.format != "text" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding="utf-8", errors="replace"
        )  # a file's format, not a screen's
    print(text, flush=True)
    return FOUND_AN_ERROR if result.found_an_error else DONE


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scratchstats",
        description="Correlation and linear regression, with the working shown.",
        epilog=_examples(EXAMPLES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=parser.formatter_class
        )
        if name == chosen:
            module = import_module(f"scratchstats.cli.{name}")
            module.add_arguments(command)
            command.epilog = _examples(module.EXAMPLES)
            command.set_defaults(
                run=module.run, trace=False, round=None, all_rows=False, format="text"
            )
            if name not in WRITERS:
                _add_output_arguments(command)
    return parser


def _add_output_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--trace", action="store_true", help="show the working")
    group.add_argument("--why", metavar="NAME", help="show only the steps that lead to this value")
    group.add_argument("--round", type=int, metavar="N", help="round each step to N decimals")
    group.add_argument("--all-rows", action="store_true", help="print long working tables in full")
    group.add_argument("--format", choices=FORMATS, type=str.lower, default="text")


def _examples(lines: str) -> str:
    return for_terminal(
        "examples:\n" + "".join(f"  {line}\n" for line in lines.strip().splitlines())
    )


def _refuse(reason: str) -> int:
    print(for_terminal(f"scratchstats: {reason}"), file=sys.stderr)
    return REFUSED
