"""Writes CSV, and lays out the table that xlsx shares with it."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, BinaryIO

from evisift.internal.references.cells import list_cell, split_authors, split_keywords, spreadsheet_text
from evisift.internal.references.entries import Entry
from evisift.internal.references.readers import votes
from evisift.internal.references.readers.draft import packed_fields
from evisift.internal.references.vocabulary import OWN_HEADINGS

Cell = str | int | float | None
COLUMNS = (
    *("record_id", "rank", "score", "label", "notes", "duplicate_of", "title", "abstract", "keywords", "authors"),
    *("year", "journal", "volume", "issue", "pages", "doi", "pmid"),
)
_MOST_EXTRA_COLUMNS = 200
# ASReview reads its labels from the column `included`, and takes only these.
_INCLUDED: dict[str | None, int] = {"include": 1, "exclude": 0}
# It refuses the first three of these headings, and the others would show that it had saved the file.
_ASREVIEW_HEADING = re.compile(r"group_id|dataset_id|dataset_row|asreview_.*", re.IGNORECASE)


def column_values(row: Entry) -> dict[str, Cell | tuple[str, ...]]:
    screening = {
        "rank": None if row.rank is None else int(row.rank),
        "score": None if row.score is None else float(row.score),
        "label": row.decision,
        "notes": row.note,
        "duplicate_of": row.duplicate_of,
    }
    return {name: screening[name] if name in screening else getattr(row.record, name) for name in COLUMNS}


class Table:
    """Rows held in a file, since the header depends on all of them.

    An extra field gets a column of its own unless it repeats within a record, or its name would be read as something
    else. Those share the column `extra_fields`.
    """

    def __init__(self, rows: Iterable[Entry], spool: IO[str]) -> None:
        self._spool = spool
        self.row_count = 0
        has_column: dict[str, bool] = {}
        # ASReview reads headings in lower case, and refuses two that are then the same.
        spellings: dict[str, str] = {}
        self._needs_shared = has_labels = has_details = False
        for row in rows:
            seen = set()
            for name, _ in row.record.extra_fields:
                if name in seen and name in has_column:
                    has_column[name] = False
                elif name not in has_column and len(has_column) < _MOST_EXTRA_COLUMNS:
                    has_column[name] = _is_plain_heading(name) and spellings.setdefault(name.lower(), name) == name
                self._needs_shared |= not has_column.get(name)
                seen.add(name)
            cells = column_values(row) | {
                "keywords": list_cell(row.record.keywords, split_keywords),
                "authors": list_cell(row.record.authors, split_authors),
                "votes": votes.summary(row.votes),
            }
            optional = {"vote_details": votes.details(row.votes), "included": _INCLUDED.get(row.decision)}
            has_details |= bool(optional["vote_details"])
            has_labels |= bool(row.decision)
            spool.write(json.dumps([list(cells.values()), row.record.extra_fields, optional]) + "\n")
            self.row_count += 1
        self._optional_columns = ["vote_details"] * has_details + ["included"] * has_labels
        self._extra_columns = [name for name, has in has_column.items() if has]
        self.headings = [
            # ASReview refuses a table that has a column `duplicate_of`.
            *("duplicate_of_id" if name == "duplicate_of" else name for name in COLUMNS),
            "votes",
            *self._optional_columns,
            *self._extra_columns,
            *["extra_fields"] * self._needs_shared,
        ]

    def __iter__(self) -> Iterator[list[Cell]]:
        self._spool.seek(0)
        own = set(self._extra_columns)
        for line in self._spool:
            cells, extras, optional = json.loads(line)
            by_name = dict(extras)
            cells += [optional[name] for name in self._optional_columns]
            cells += [by_name.get(name, "") for name in self._extra_columns]
            if self._needs_shared:
                cells.append(packed_fields([(name, value) for name, value in extras if name not in own]))
            yield cells


def _is_plain_heading(name: str) -> bool:
    is_tidy = 0 < len(name) < 100 and name == name.strip() == spreadsheet_text(name) and name.isprintable()
    is_taken = OWN_HEADINGS.role(name) or _ASREVIEW_HEADING.fullmatch(name)
    return is_tidy and not is_taken and not name.endswith("(continued)") and ", " not in name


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
