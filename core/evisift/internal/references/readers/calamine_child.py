"""Prints the sheets of the .xls or .ods workbook on standard input as JSON. Its argument is a limit on memory.

It runs as a process of its own, because calamine holds every sheet as a full grid. A few cells far apart, or one that
is repeated a billion times, can take any amount of memory, and Rust then ends the process.
"""

import io
import json
import resource
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def main() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]), int(sys.argv[1])))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for index, about in enumerate(workbook.sheets_metadata):
        grid = workbook.get_sheet_by_index(index).to_python(skip_empty_area=False)
        rows = ([cell if isinstance(cell, str) else str(cell).removesuffix(".0") for cell in cells] for cells in grid)
        filled = [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
        sheets.append((about.name, about.visible == SheetVisibleEnum.Visible, filled))
    print(json.dumps(sheets))


if __name__ == "__main__":
    main()
