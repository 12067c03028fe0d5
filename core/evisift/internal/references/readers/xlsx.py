"""Excel workbooks. Every visible sheet with a title column is read.

python-calamine would not do: it drops text that Excel took for a formula, and holds a sparse sheet as a full grid.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from evisift.internal.references.cells import plain_text
from evisift.internal.references.entries import Finding, Notice, Skipped
from evisift.internal.references.readers.decoding import unpacked_limit, unpacks_too_far, unreadable
from evisift.internal.references.readers.tables import HEADER_ROWS, Row, header_strength, no_title_column, read_table
from evisift.internal.runtime.errors import InvalidInputError

SHEET_ROWS = 2**20
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    rows: Iterator[Row]


def read_xlsx(content: bytes) -> Iterator[Finding]:
    tops = {sheet: top for sheet in sheets_of(content) if (top := list(islice(sheet.rows, HEADER_ROWS)))}
    tables = [sheet for sheet, top in tops.items() if any(header_strength(cells) for _, cells in top)]
    if not tables:
        raise no_title_column([cells for top in tops.values() for _, cells in top])
    for sheet, top in tops.items():
        if sheet not in tables:
            yield Notice(1, f"The sheet {sheet.name!r} has no title column, and was not read")
        elif not sheet.is_visible and any(other.is_visible for other in tables):
            yield Notice(1, f"The sheet {sheet.name!r} is hidden, and was not read")
        else:
            if len(tables) > 1:
                yield Notice(1, f"The sheet {sheet.name!r} was read, as one of several with a title column")
            for finding in read_table(chain(top, sheet.rows), on_grid=True):
                if isinstance(finding, Skipped) and len(tables) > 1:
                    finding = Skipped(finding.line, f"Sheet {sheet.name!r}: {finding.reason}")
                yield finding


def sheets_of(content: bytes) -> list[Sheet]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile never unpacks more than a member's stated size.
        if sum(member.file_size for member in archive.infolist()) > (limit := unpacked_limit(len(content))):
            raise unpacks_too_far(limit)
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in archive.namelist()):
            raise unreadable("is a zip archive, but not an Excel workbook. Unpack it, or save it as .xlsx or CSV")
        sheets = _workbook(content, results=False).worksheets
        return [Sheet(sheet.title, sheet.sheet_state == "visible", _rows(content, sheet)) for sheet in sheets]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """openpyxl has no error class for a damaged workbook, and may raise any."""
    try:
        yield
    except InvalidInputError:
        raise
    except Exception:
        raise unreadable("is a workbook or archive that is damaged. Save it again as .xlsx or CSV") from None


def _workbook(content: bytes, *, results: bool) -> Any:
    # Imported here because it takes longer than reading most files. With defusedxml, it refuses XML entities.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
    # Some programs state a size smaller than the sheet's, which would hide the other rows.
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()
    return workbook


def _rows(content: bytes, sheet: Any) -> Iterator[Row]:
    # openpyxl gives either formulas or their results, so a sheet with a formula is opened a second time.
    saved_results = None
    with _refusing_damage():
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > SHEET_ROWS:
                raise unreadable(f"has a sheet of more than {SHEET_ROWS:,} rows. Save it again as .xlsx or CSV")
            if not saved_results and any(cell.data_type == "f" for cell in cells):
                saved_results = _workbook(content, results=True)[sheet.title].iter_rows(number, values_only=True)
            results = next(saved_results) if saved_results else repeat(None)
            if any(texts := list(map(_text, cells, results))):
                yield number, texts


def _text(cell: Any, result: object) -> str:
    value = cell.value
    # Text that starts with = becomes a formula by accident, and then has an error for a result, or none.
    if cell.data_type == "f" and not (isinstance(value, str) and (result is None or str(result).startswith("#"))):
        value = result
    if isinstance(value, str):
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        return plain_text(text) if text.startswith('="') and not cell.style_array.quotePrefix else text
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).removesuffix(".0")
