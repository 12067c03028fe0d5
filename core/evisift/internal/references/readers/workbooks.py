"""Workbooks. Every visible sheet with a title column is read.

xlsx is read by openpyxl, since python-calamine, which reads .xls and .ods, drops text that Excel took for a formula.
"""

import io
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

from evisift.internal.references.cells import plain_text
from evisift.internal.references.entries import Finding, Notice, Skipped
from evisift.internal.references.readers.archives import Archive, refusing_damage
from evisift.internal.references.readers.decoding import unpacked_limit, unreadable
from evisift.internal.references.readers.tables import HEADER_ROWS, Row, header_strength, no_title_column, read_table

# Old Office files start with this, and so do new ones that have a password.
OLE_SIGN = b"\xd0\xcf\x11\xe0"
_CALAMINE_BYTES = 2**28
SHEET_ROWS = 2**20
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    rows: Iterator[Row]


def read_sheets(sheets: list[Sheet]) -> Iterator[Finding]:
    tops = {sheet: top for sheet in sheets if (top := list(islice(sheet.rows, HEADER_ROWS)))}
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


def xlsx_sheets(content: bytes) -> list[Sheet]:
    Archive(content).check_size()
    with refusing_damage():
        sheets = _workbook(content, results=False).worksheets
        return [Sheet(sheet.title, sheet.sheet_state == "visible", _rows(content, sheet)) for sheet in sheets]


def calamine_sheets(content: bytes) -> list[Sheet]:
    memory = _CALAMINE_BYTES + min(unpacked_limit(len(content)), 40 * len(content))
    command = [sys.executable, "-P", str(Path(__file__).with_name("calamine_child.py")), str(memory)]
    child = subprocess.run(command, input=content, capture_output=True)
    if child.returncode:
        raise unreadable(
            f"is an Office file that is no workbook, is damaged, has a password, or needs over {memory >> 20:,} MiB "
            "of memory. Save it as .xlsx or CSV"
        )
    return [Sheet(name, is_visible, map(tuple, rows)) for name, is_visible, rows in json.loads(child.stdout)]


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
    with refusing_damage():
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
