"""The cells of an .xlsx sheet, by way of openpyxl, as the text that a CSV file would hold."""

import io
import warnings
import zipfile
from typing import Any

from scratchstats.data.limits import MAX_ROWS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from scratchstats.data.splitting import Row
from scratchstats.errors import StatsError


def read_sheet(
    content: bytes, sheet: str | None, decimal: str | None
) -> tuple[list[Row], list[str]]:
    """Return the rows of the sheet (by default, the first with a table), and notes."""
    try:
        import openpyxl
    except ImportError:
        raise StatsError(
            "reading .xlsx needs openpyxl: run  python -m pip install openpyxl  or save as CSV"
        ) from None
    try:
        with warnings.catch_warnings(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            warnings.simplefilter("ignore")  # about styles and other things that we don't read
            if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise _too_large(f"{MAX_WORKBOOK_BYTES // 10**6} MB unzipped")
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _choose({page.title: page for page in book.worksheets}, sheet, decimal)
    except StatsError:
        raise
    except Exception as error:  # a damaged workbook can fail in any layer of zip, XML or openpyxl
        raise StatsError(f"the file is not a readable .xlsx workbook ({error})") from None


def _choose(
    pages: dict[str, Any], sheet: str | None, decimal: str | None
) -> tuple[list[Row], list[str]]:
    titles = [t for t in pages if sheet is None or t.strip().lower() == str(sheet).strip().lower()]
    if not titles:
        raise StatsError(f"there is no sheet {sheet!r}; the sheets are {', '.join(pages)}")
    for title in titles:
        rows = _rows(pages[title], decimal)
        if len(rows) > 1 and any(
            c[:1].isdigit() for row in rows for c in row.cells if " " not in c
        ):
            break
    note = f"sheet {title!r} was read; --sheet chooses among {', '.join(pages)}."
    return rows, [note] if len(pages) > 1 and sheet is None else []


def _rows(page: Any, decimal: str | None) -> list[Row]:
    page.reset_dimensions()  # some programs record the wrong size
    rows, n_cells = [], 0
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        n_cells += len(values)
        if n_cells > MAX_WORKBOOK_CELLS or line > MAX_ROWS:
            raise _too_large(f"{MAX_WORKBOOK_CELLS:,} cells")
        if any(cells := tuple(_text(value, decimal) for value in values)):
            rows.append(Row(line, cells))
    width = max((len(row.cells) for row in rows), default=0)
    if width * len(rows) > MAX_WORKBOOK_CELLS:
        raise _too_large(f"{MAX_WORKBOOK_CELLS:,} cells")
    return [Row(line, cells + ("",) * (width - len(cells))) for line, cells in rows]


def _text(value: Any, decimal: str | None) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text.replace(".", ",") if decimal == "comma" else text
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")


def _too_large(limit: str) -> StatsError:
    return StatsError(f"the workbook is over the limit of {limit}; save the sheet as CSV")
