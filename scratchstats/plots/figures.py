"""Make, save and show figures. pyplot keeps no hold on them, so there is nothing to close."""

import io
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

from matplotlib.figure import Figure

from scratchstats.errors import StatsError, one_of
from scratchstats.tracing.steps import untraced

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
DOTS_PER_INCH = 150

Function = TypeVar("Function", bound=Callable[..., Any])


class Picture(Figure):
    """A Figure that can show itself, in a notebook or a window."""

    def show(self, warn: bool = True) -> None:
        show(self)

    def _repr_png_(self) -> bytes:
        return image(self, "png", dots_per_inch=100)


def unrecorded(draw: Function) -> Function:
    """Keep the sums behind a picture out of any trace that is open."""
    return cast(Function, untraced()(draw))


def new_figure(width: float = 6.4, height: float = 4.6) -> Figure:
    """Return an empty figure of this size in inches."""
    return Picture(figsize=(width, height), layout="constrained", facecolor="white")


def image(figure: Figure, kind: str = "png", dots_per_inch: int = DOTS_PER_INCH) -> bytes:
    """Return the contents of a file of this kind, such as "png" or ".svg"."""
    kind = one_of(kind.removeprefix("."), FORMATS, "the ending of a picture's file name")
    contents = io.BytesIO()
    figure.savefig(contents, format=kind, dpi=dots_per_inch)
    return contents.getvalue()


def save(figure: Figure, path: str | PathLike[str]) -> Path:
    """Write the figure in the format that the name ends with, and return the path."""
    path = Path(path)
    contents = image(figure, path.suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    except OSError as error:
        raise StatsError(f"cannot write {path}: {error.strerror}") from None
    return path


def show(figure: Figure) -> None:
    """Show the figure in a window, and wait until that is closed."""
    if not _shown(figure):
        raise StatsError("no window can be opened here; save the picture to a file instead")


def show_or_save(figure: Figure, path: str | PathLike[str]) -> Path | None:
    """Show the figure in a window and return None; if there is none, save it and return where."""
    return None if _shown(figure) else save(figure, path)


def _shown(figure: Figure) -> bool:
    from matplotlib import pyplot

    if figure.canvas.manager is None or isinstance(figure, Picture):
        pyplot.figure(FigureClass=lambda **_: figure)  # type: ignore[arg-type]  # lend it to pyplot
    has_window = figure.canvas.required_interactive_framework is not None
    if has_window:
        pyplot.show(block=True)
    pyplot.close(figure)
    return has_window
