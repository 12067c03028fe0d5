"""Writes CSV, and lays out the table that xlsx shares with it."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, BinaryIO

from evisift.internal.references.cells import list_cell, split_authors, split_keywords, spreadsheet_text
from evisift.internal.references.entries import Entry
from evisift.internal.references.readers.assembly import packed_fields
from evisift.internal.references.vocabulary import OWN_HEADINGS

Cell = str | int | float | None
COLUMNS = (
    *("record_id", "rank", "score", "label", "notes", "duplicate_of", "title", "abstract", "keywords", "authors"),
    *("year", "journal", "volume", "issue", "pages", "doi", "pmid"),
)
_MOST_EXTRA_COLUMNS = 200


def column_values(row: Entry) -> dict[str, Cell | tuple[str, ...]]:
    screening = {
        "rank": None if row.rank is None else int(row.rank),
        "score": None if row.score is None else float(row.score),
        "label": row.decision,
        "notes": row.note,
        "duplicate_of": row.duplicate_of,
    }
    values = {name: screening[name] if name in screening else getattr(row.record, name) for name in COLUMNS}
    return values if row.votes is None else values | {"votes": row.votes}


class Table:
    """Rows held in a file, since the header depends on all of them.

    An extra field gets a column of its own unless it repeats within a record, or its name would be read as something
    else. Those share the column `extra_fields`.
    """

    def __init__(self, rows: Iterable[Entry], spool: IO[str]) -> None:
        self._spool = spool
        self.row_count = 0
        has_column: dict[str, bool] = {}
        self._needs_shared = self._has_votes = False
        for row in rows:
            seen = set()
            self._has_votes |= row.votes is not None
            for name, _ in row.record.extra_fields:
                if name in seen and name in has_column:
                    has_column[name] = False
                elif name not in has_column and len(has_column) < _MOST_EXTRA_COLUMNS:
                    has_column[name] = _is_plain_heading(name) and not (self._has_votes and name == "votes")
                self._needs_shared |= not has_column.get(name)
                seen.add(name)
            cells = column_values(row) | {
                "keywords": list_cell(row.record.keywords, split_keywords),
                "authors": list_cell(row.record.authors, split_authors),
            }
            spool.write(json.dumps([list(cells.values()), row.record.extra_fields]) + "\n")
            self.row_count += 1
        self._extra_columns = [name for name, has in has_column.items() if has]
        self.headings = [
            *COLUMNS,
            *["votes"] * self._has_votes,
            *self._extra_columns,
            *["extra_fields"] * self._needs_shared,
        ]

    def __iter__(self) -> Iterator[list[Cell]]:
        self._spool.seek(0)
        own = set(self._extra_columns)
        for line in self._spool:
            cells, extras = json.loads(line)
            by_name = dict(extras)
            cells += [by_name.get(name, "") for name in self._extra_columns]
            if self._needs_shared:
                cells.append(packed_fields([(name, value) for name, value in extras if name not in own]))
            yield cells


def _is_plain_heading(name: str) -> bool:
    is_tidy = 0 < len(name) < 100 and name == name.strip() == spreadsheet_text(name) and name.isprintable()
    return is_tidy and not OWN_HEADINGS.role(name) and not name.endswith("(continued)") and ", " not in name


@contextmanager
def spooled_table(rows: Iterable[Entry]) -> Iterator[Table]:
    with TemporaryFile("w+", encoding="ascii") as spool:
        yield Table(rows, spool)


def write_csv(rows: Iterable[Entry], out: BinaryIO) -> None:
    with spooled_table(rows) as table:
        out.write(_csv_line(table.headings))
        for cells in table:
            out.write(_csv_line(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in cells))


def _csv_line(cells: Iterable[Cell]) -> bytes:
    line = io.StringIO()
    # The csv module quotes a CR only while it is part of the line end.
    csv.writer(line, lineterminator="\r\n").writerow(cells)
    return line.getvalue().removesuffix("\r\n").encode() + b"\n"
