"""Writes xlsx, in which every text is a text cell and never a formula."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from evisift.internal.references.entries import Entry
from evisift.internal.references.readers.tables import CONTINUED
from evisift.internal.references.readers.workbooks import SHEET_ROWS
from evisift.internal.references.writers.tables import Cell, spooled_table

# Excel's limits. A cell holds 32,767 UTF-16 units.
_CELL_UNITS = 32_767
_SHEET_ROWS = SHEET_ROWS - 1
# Characters that XML cannot carry are written as _x000B_, so text that looks like that needs the same.
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_PIECE_PART = re.compile(r"_x[0-9A-F]{4}_|.", re.DOTALL)


def write_xlsx(rows: Iterable[Entry], out: BinaryIO) -> None:
    # Imported here because it takes longer than reading most files.
    from openpyxl import Workbook

    with spooled_table(rows) as table:
        widths = [1] * len(table.headings)
        for cells in table:
            widths = [max(width, len(_pieces(cell))) for width, cell in zip(widths, cells, strict=True)]
        headings = [
            _pieces(heading + CONTINUED * (at > 0))[0]
            for heading, width in zip(table.headings, widths, strict=True)
            for at in range(width)
        ]
        workbook, remaining = Workbook(write_only=True), iter(table)
        for number in range(max(1, math.ceil(table.row_count / _SHEET_ROWS))):
            sheet = workbook.create_sheet(f"records {number + 1}" if number else "records")
            sheet.freeze_panes = "A2"
            sheet.append(headings)
            for cells in islice(remaining, _SHEET_ROWS):
                sheet.append(list(_sheet_cells(sheet, cells, widths)))
        workbook.save(out)


def _sheet_cells(sheet: Any, cells: list[Cell], widths: list[int]) -> Iterator[Any]:
    from openpyxl.cell import WriteOnlyCell

    for cell, width in zip(cells, widths, strict=True):
        pieces = _pieces(cell)
        for piece in pieces:
            if isinstance(piece, str) and piece.startswith(("=", "+", "-", "@", "#")):
                text_cell = WriteOnlyCell(sheet, piece)
                text_cell.data_type = "s"
                # Keeps it text when someone edits the cell.
                text_cell.quotePrefix = True
                yield text_cell
            else:
                yield None if piece == "" else piece
        yield from [None] * (width - len(pieces))


def _pieces(cell: Cell) -> list[Cell]:
    if not isinstance(cell, str):
        return [cell]
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", cell)
    if len(text) <= _CELL_UNITS // 2:
        return [text]
    pieces: list[list[str]] = [[]]
    units = 0
    for part in _PIECE_PART.findall(text):
        size = len(part) + (part > "\uffff")
        if units + size > _CELL_UNITS:
            pieces.append([])
            units = 0
        pieces[-1].append(part)
        units += size
    return ["".join(piece) for piece in pieces]
