"""CSV, TSV and other delimited text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from evisift.internal.references.cells import plain_text
from evisift.internal.references.entries import Finding, Notice, Skipped
from evisift.internal.references.readers.decoding import FILE_BYTES, check_count, unreadable
from evisift.internal.references.readers.tables import HEADER_ROWS, Row, header_strength, no_title_column, read_table
from evisift.internal.references.vocabulary import OWN_HEADINGS, WEB_OF_SCIENCE, vocabulary_of
from evisift.internal.runtime import limits

_DELIMITERS = ",\t;|"
_HEAD_CHARS = 2**18
# Each broken quote makes the reader go back. It gives up after the work of this many passes over the file.
_PASSES = 20
# In a table this narrow, every line of an abstract may have as many commas as a row by chance.
_FEW_COLUMNS = 4
_SWALLOWED = "A quoted cell runs over lines that look like rows. Check that a stray quote has not joined them"
# The second branch is the end of a cell that holds a line break.
_QUOTED = re.compile(r'^"|^[^\t\n]*"\t|^\w*\t"|\t"""|"""\t|\t"[^"\t\n]*""', re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

# The default is shorter than the longest abstract allowed. The setting applies to the whole process.
csv.field_size_limit(FILE_BYTES)


class Layout:
    """A table's delimiter and header line: the pair that gives the best header near the top of the text."""

    def __init__(self, text: str) -> None:
        lines = text[:_HEAD_CHARS].split("\n")[:HEADER_ROWS]
        readings = [
            (header_strength(cells), -at, delimiter, cells)
            for at, line in enumerate(lines)
            for delimiter in _DELIMITERS
            if (cells := _loose_cells(line, delimiter, padded=True))
        ]
        self.candidates = [reading[3] for reading in readings]
        best = max(readings, key=lambda r: (min(r[0], 2), r[1], r[0], len(r[3])), default=(0, 0, ",", []))
        self.strength, self.delimiter, self.width = best[0], best[2], len(best[3])
        self.header_line = 1 - best[1]
        self.padded = f"{self.delimiter} " in lines[-best[1]]
        self.is_ours = vocabulary_of(best[3]) is OWN_HEADINGS
        # Web of Science quotes no cell, but a spreadsheet that has saved its file again does.
        is_wos = self.delimiter == "\t" and vocabulary_of(best[3]) is WEB_OF_SCIENCE
        self.quoting: Literal[0, 3] = csv.QUOTE_NONE if is_wos and not _QUOTED.search(text) else csv.QUOTE_MINIMAL

    def whole_row(self, line: str) -> list[str]:
        """The line's cells, ignoring quotes, if there are as many as in the header. A row may end in a delimiter."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return cells[: self.width] if len(cells) >= self.width and not any(cells[self.width :]) else []

    def are_rows(self, lines: list[str], cells: list[str]) -> bool:
        """Whether lines that were parsed as one row look like separate rows. Some programs drop trailing tabs."""
        if all(map(self.whole_row, lines)):
            return True
        if self.delimiter != "\t" or self.width <= _FEW_COLUMNS or not all("\t" in line.strip() for line in lines):
            return False
        return any("\n" in cell and cell.count("\t") >= self.width // 2 for cell in cells)


def read_delimited(text: str, layout: Layout) -> Iterator[Finding]:
    if not layout.strength:
        raise no_title_column(layout.candidates)
    if text.count("\n") > limits.RECORDS_PER_SESSION:
        with suppress(csv.Error):
            rows = csv.reader((line[0] for line in _LINE.finditer(text)), delimiter=layout.delimiter)
            filled = filter(any, islice(rows, layout.header_line, None))
            check_count(sum(1 for _ in islice(filled, limits.RECORDS_PER_SESSION + 1)))
    notices: list[Notice] = []
    yield from read_table(_rows(_LINE.findall(text), layout, notices))
    yield from notices


def _rows(lines: list[str], layout: Layout, notices: list[Notice]) -> Iterator[Row | Skipped]:
    """Reads strictly, so that a quote left open costs its own row and does not swallow the next ones."""
    for at, line in enumerate(islice(lines, layout.header_line - 1), 1):
        yield at, _loose_cells(line, layout.delimiter, layout.padded)
    done, budget = layout.header_line - 1, _PASSES * len(lines)
    while done < len(lines):
        first = done
        remaining = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(
            remaining, delimiter=layout.delimiter, skipinitialspace=layout.padded, quoting=layout.quoting, strict=True
        )
        with suppress(csv.Error):
            for cells in reader:
                spanned = lines[done : first + reader.line_num]
                looks_swallowed = len(spanned) > 1 and not layout.is_ours and layout.are_rows(spanned, cells)
                # Text seldom holds tabs, so these are the rows of a file that quotes nothing.
                if looks_swallowed and layout.delimiter == "\t" and layout.width > 1:
                    yield from enumerate((line.rstrip("\r\n").split("\t") for line in spanned), done + 1)
                else:
                    if looks_swallowed and layout.width > _FEW_COLUMNS:
                        notices.append(Notice(done + 1, _SWALLOWED))
                    yield done + 1, _plain(cells, layout)
                done = first + reader.line_num
            return
        budget -= first + reader.line_num - done
        if budget < 0:
            raise unreadable(f"has too many quotes that are never closed, one on line {done + 1}. Export it again")
        done += 1
        if cells := _mended(lines[done - 1], layout):
            notices.append(Notice(done, "A row has a stray quote, and was read as it stands"))
            yield done, _plain(cells, layout)
        else:
            yield Skipped(done, f"It has a quote that is not closed or not doubled ({lines[done - 1][:80]!r}).")


def _plain(cells: list[str], layout: Layout) -> list[str]:
    if layout.width == 1 and len(cells) > 1:
        return [layout.delimiter.join(cells)]
    return [plain_text(cell) for cell in _rejoined(cells, layout)]


def _rejoined(cells: list[str], layout: Layout) -> list[str]:
    """A bare `="a, b"` is one cell, although the csv module splits it."""
    if len(cells) <= layout.width:
        return cells
    groups: list[list[str]] = []
    is_open = False
    for cell in cells:
        if is_open:
            groups[-1].append(cell)
        else:
            groups.append([cell])
        is_open = (is_open or cell.startswith('="')) and is_open == (cell.count('"') % 2 == 0)
    return [layout.delimiter.join(group) for group in groups]


def _mended(line: str, layout: Layout) -> list[str]:
    """The first reading of one line that gives as many cells as the header has."""
    line, delimiter = line.rstrip("\r\n"), layout.delimiter
    readings = [layout.whole_row(line), _loose_cells(line, delimiter, layout.padded)]
    if line.startswith('"') and line.endswith('"'):
        readings.insert(0, [cell.replace('""', '"') for cell in line[1:-1].split(f'"{delimiter}"')])
    return next((cells for cells in readings if len(cells) == layout.width), [])


def _loose_cells(line: str, delimiter: str, padded: bool) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=padded), [])
    except csv.Error:
        return []
