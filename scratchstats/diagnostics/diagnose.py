"""`diagnose`: every check of a fit, and what each one found."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from scratchstats.diagnostics import findings
from scratchstats.diagnostics.findings import LOOK, NOT_CHECKED, Finding
from scratchstats.diagnostics.requirements import require_fit
from scratchstats.display.blocks import Block, Grid, Heading, Paragraph, note_blocks
from scratchstats.display.displayable import Displayable
from scratchstats.display.phrases import listed
from scratchstats.errors import StatsError
from scratchstats.regression.fit import Fit

CHECKS: dict[str, Callable[[Fit], Finding]] = {
    "normality": findings.normality,
    "constant variance": findings.constant_variance,
    "independence": findings.independence,
    "collinearity": findings.collinearity,
    "leverage": findings.leverage,
    "outliers": findings.outliers,
    "influence": findings.influential,
}
CAUTION = (
    "None of these checks looks for a curve, and with few rows each can miss a real fault. "
    "Look at the plot of residuals against fitted values too."
)


class Diagnosis(Displayable, Mapping[str, Finding]):
    """The findings, by the name of their check."""

    def __init__(self, fit: Fit, found: dict[str, Finding]) -> None:
        self.formula, self._found = fit.formula, found
        self.concerns = [name for name, finding in found.items() if finding.verdict == LOOK]
        theirs = [note for f in found.values() for note in getattr(f.result, "notes", ())]
        self.notes = (*fit.design.notes, *theirs)

    def __getitem__(self, name: str) -> Finding:
        return self._found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def blocks(self) -> list[Block]:
        table = [(name, finding.verdict, finding.figures) for name, finding in self.items()]
        return [
            Heading(f"Diagnostics for {self.formula}"),
            Grid(["Check", "Verdict", "Measure"], table, left=3),
            *self._explanations(),
            Paragraph(CAUTION),
            *note_blocks(self.notes),
        ]

    def data(self) -> dict[str, Any]:
        return {name: _as_data(finding) for name, finding in self.items()}

    def _explanations(self) -> list[Block]:
        """Return a paragraph for each finding. Checks that fail for one reason share theirs."""
        checks: dict[str, list[str]] = {}
        for name, finding in self.items():
            checks.setdefault(finding.text, []).append(name)
        return [Paragraph(f"{listed(by).capitalize()}. {text}") for text, by in checks.items()]


def diagnose(fit: Fit) -> Diagnosis:
    """Check a fit's assumptions and its unusual rows. A check that can't apply says why."""
    require_fit(fit).working()
    return Diagnosis(fit, {name: _attempt(check, fit) for name, check in CHECKS.items()})


def _attempt(check: Callable[[Fit], Finding], fit: Fit) -> Finding:
    try:
        return check(fit)
    except StatsError as refusal:
        return Finding(NOT_CHECKED, "", f"Not checked: {refusal}.")


def _as_data(finding: Finding) -> dict[str, Any]:
    """Return a finding for JSON. A value for every row would swamp it, so that is left out."""
    result = finding.result if isinstance(finding.result, Displayable) else None
    return finding._replace(result=result)._asdict()
