"""Excel workbooks. Every visible sheet with a title column is read."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice
from typing import Any

from evisift.internal.references.cells import plain_text
from evisift.internal.references.entries import Finding, Notice, Skipped
from evisift.internal.references.readers.decoding import unpacked_limit, unpacks_too_far, unreadable
from evisift.internal.references.readers.tables import HEADER_ROWS, Row, header_strength, no_title_column, read_table
from evisift.internal.runtime.errors import InvalidInputError

SHEET_ROWS = 2**20
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


def read_xlsx(content: bytes) -> Iterator[Finding]:
    _check_archive(content)
    workbook = _workbook(content, results=False)
    sheets = []
    untitled: list[tuple[str, list[list[str]]]] = []
    for sheet in workbook.worksheets:
        rows = _rows(sheet, _Results(content, sheet.title))
        top = list(islice(rows, HEADER_ROWS))
        if any(header_strength(cells) for _, cells in top):
            sheets.append((sheet, chain(top, rows)))
        elif top:
            untitled.append((sheet.title, [cells for _, cells in top]))
    if not sheets:
        raise no_title_column([cells for _, top_cells in untitled for cells in top_cells])
    yield from (Notice(1, f"The sheet {name!r} has no title column, and was not read") for name, _ in untitled)
    any_visible = any(sheet.sheet_state == "visible" for sheet, _ in sheets)
    for sheet, table in sheets:
        if any_visible and sheet.sheet_state != "visible":
            yield Notice(1, f"The sheet {sheet.title!r} is hidden, and was not read")
        elif len(sheets) == 1:
            yield from read_table(table, on_grid=True)
        else:
            yield Notice(1, f"The sheet {sheet.title!r} was read, as one of several with a title column")
            for finding in read_table(table, on_grid=True):
                if isinstance(finding, Skipped):
                    finding = Skipped(finding.line, f"Sheet {sheet.title!r}: {finding.reason}")
                yield finding


def sheet_rows(content: bytes) -> Iterator[Iterator[Row]]:
    """Of each visible sheet."""
    _check_archive(content)
    visible = (sheet for sheet in _workbook(content, results=False).worksheets if sheet.sheet_state == "visible")
    return (_rows(sheet, _Results(content, sheet.title)) for sheet in visible)


@contextmanager
def _openpyxl() -> Iterator[None]:
    """It has no error of its own for a damaged workbook: any may come."""
    try:
        yield
    except InvalidInputError:
        raise
    except Exception:
        raise unreadable("is a workbook or archive that is damaged. Save it again as .xlsx or CSV") from None


def _check_archive(content: bytes) -> None:
    with _openpyxl(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile never unpacks more than a member's stated size.
        if sum(member.file_size for member in archive.infolist()) > (limit := unpacked_limit(len(content))):
            raise unpacks_too_far(limit)
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in archive.namelist()):
            raise unreadable("is a zip archive, but not an Excel workbook. Unpack it, or save it as .xlsx or CSV")


def _workbook(content: bytes, *, results: bool) -> Any:
    # Imported here because it takes longer than reading most files. With defusedxml, it refuses XML entities.
    from openpyxl import load_workbook

    with _openpyxl(), warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs state a size smaller than the sheet's, which would hide the other rows.
    sheet.reset_dimensions()
    with _openpyxl():
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > SHEET_ROWS:
                raise unreadable(f"has a sheet of more than {SHEET_ROWS:,} rows. Save it again as .xlsx or CSV")
            yield number, cells


class _Results:
    """What a sheet's formulas last gave. It takes a second pass, so starts only when a formula turns up."""

    def __init__(self, content: bytes, sheet_title: str) -> None:
        self._content, self._sheet_title = content, sheet_title
        self._rows: Iterator[tuple[int, Any]] | None = None
        self._row: tuple[int, Any] = 0, ()

    def at(self, row: int, column: int) -> object:
        self._rows = self._rows or _numbered_rows(_workbook(self._content, results=True)[self._sheet_title])
        while self._row[0] < row:
            self._row = next(self._rows)
        return self._row[1][column].value


def _rows(sheet: Any, results: _Results) -> Iterator[Row]:
    with _openpyxl():
        for number, cells in _numbered_rows(sheet):
            texts = ["" if cell.value is None else _text(cell, number, at, results) for at, cell in enumerate(cells)]
            if any(texts):
                yield number, texts


def _text(cell: Any, row: int, column: int, results: _Results) -> str:
    value = cell.value
    if cell.data_type == "f":
        # Text that starts with = becomes a formula by accident, and then has an error for a result, or none.
        result = results.at(row, column)
        if not isinstance(value, str) or not (result is None or str(result).startswith("#")):
            value = result
    if isinstance(value, str):
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        return plain_text(text) if text.startswith('="') and not cell.style_array.quotePrefix else text
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).removesuffix(".0")
