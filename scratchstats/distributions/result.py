"""The one shape that every hypothesis test's result has."""

from typing import Any

from scratchstats.display.blocks import Block, Heading, Lines, Paragraph, note_blocks
from scratchstats.display.displayable import Displayable
from scratchstats.display.rstyle import r_number, r_p_phrase


class HypothesisTest(Displayable):
    """A statistic and its p-value, printed as R prints them and then explained in words."""

    method: str  # the test's name
    data_name: str
    statistic_name: str
    statistic: float
    df: float | None = None
    pvalue: float

    @property
    def notes(self) -> tuple[str, ...]:
        return ()

    def details(self) -> list[str]:
        """Return any lines that follow the statistic."""
        return []

    def conclusion(self) -> str:
        """Say what the test found."""
        raise NotImplementedError

    def blocks(self) -> list[Block]:
        df = "" if self.df is None else f"df = {r_number(self.df, 15)}, "
        statistic = f"{self.statistic_name} = {r_number(self.statistic, 5)}"
        figures = f"{statistic}, {df}p-value {r_p_phrase(self.pvalue)}"
        lines = Lines([f"data:  {self.data_name}", figures, *self.details()])
        return [Heading(self.method), lines, Paragraph(self.conclusion()), *note_blocks(self.notes)]

    def data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("method", "statistic", "df", "pvalue")}
