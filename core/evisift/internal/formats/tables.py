"""Rows of cells, from CSV or a spreadsheet: finding the header, and reading the rows under it."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice

from evisift.internal.errors import InvalidInputError
from evisift.internal.formats.assembly import assemble
from evisift.internal.formats.cells import plain_text, split_authors, split_keywords
from evisift.internal.formats.decoding import unreadable
from evisift.internal.formats.entries import Field, Finding, Notice, Skipped
from evisift.internal.formats.values import is_placeholder
from evisift.internal.formats.vocabulary import HEADINGS, Vocabulary, heading_key, vocabulary_of

Row = tuple[int, list[str]]
# How far down the header may be.
HEADER_ROWS = 100
# Ends the heading of a column that holds what did not fit in the column before it.
CONTINUED = " (continued)"
_SPLITTERS = {"authors": split_authors, "keywords": split_keywords}
_RULE = re.compile(r"[-=_*#~]{3}")


def header_strength(cells: list[str]) -> int:
    """How many parts of a record the cells name; 0 without a title."""
    roles = {HEADINGS.role(plain_text(cell)) for cell in cells if len(cell) < 100} - {""}
    return len(roles) if "title" in roles else 0


def no_title_column(rows: list[list[str]]) -> InvalidInputError:
    likeliest = max(rows, key=lambda row: (sum(bool(HEADINGS.role(c[:100])) for c in row), len(row)), default=[])
    found = ", ".join(repr(cell[:40]) for cell in likeliest[:30] if cell.strip()) or "none"
    return InvalidInputError(
        f"has no title column. Columns found: {found}. Head the column of titles 'title'.", reason="NO_TITLE_COLUMN"
    )


def read_table(rows: Iterable[Row | Skipped], *, on_grid: bool = False) -> Iterator[Finding]:
    """`on_grid` is for a spreadsheet, whose columns cannot shift, so that the length of a row means nothing."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_ROWS))
    candidates = [[] if isinstance(row, Skipped) else row[1] for row in top]
    strengths = [header_strength(cells) for cells in candidates]
    if not any(strengths):
        raise no_title_column(candidates)
    # The first real header. "Title: my search" in the rows above it names one part only.
    at = next(at for at, strength in enumerate(strengths) if strength >= min(2, max(strengths)))
    if strengths[at] == 1 and header_strength([cells[0] for cells in candidates[at:] if cells]) > 3:
        raise unreadable("has its fields in rows, with their names down the first column. Export it by column")
    header = _Header(candidates[at], on_grid)
    for row in top[:at]:
        if not isinstance(row, Skipped) and sum(map(bool, row[1])) > max(2, len(header.headings) / 2):
            yield Notice(row[0], "A row above the header was not read")
    for row in chain(top[at + 1 :], rows):
        if isinstance(row, Skipped):
            yield row
        elif any(map(str.strip, row[1])):
            yield from header.read(*row)


def split_lists(fields: Iterable[Field], vocabulary: Vocabulary, roles: Container[str] = _SPLITTERS) -> list[Field]:
    """One field for each author and keyword."""
    split: list[Field] = []
    for name, text in fields:
        if (role := vocabulary.role(name)) in roles:
            split += [] if is_placeholder(text) else [(name, value) for value in _SPLITTERS[role](text)]
        else:
            split.append((name, text))
    return split


def check_unambiguous(headings: list[str], vocabulary: Vocabulary) -> None:
    for role in ("title", "abstract", "record_id", "label"):
        named = [heading for heading in headings if vocabulary.role(heading) == role]
        best = min(named, key=lambda heading: vocabulary.meaning(heading) or (), default="")
        if sum(heading_key(heading) == heading_key(best) for heading in named) > 1:
            raise InvalidInputError(
                f"has more than one {best[:40]!r} column. Columns found: "
                f"{', '.join(repr(heading[:40]) for heading in headings[:30])}. Rename all but one.",
                reason="AMBIGUOUS_FILE",
            )


class _Header:
    def __init__(self, cells: list[str], on_grid: bool) -> None:
        self._on_grid = on_grid
        self._padded = any(cell != cell.strip(" ") for cell in cells)
        self._keys = self._row_keys(cells)
        self.headings = [plain_text(cell).strip() or f"column {at}" for at, cell in enumerate(cells, 1)]
        self._vocabulary = vocabulary_of(self.headings)
        check_unambiguous(self.headings, self._vocabulary)

    @staticmethod
    def _row_keys(cells: list[str]) -> list[str]:
        return [key for cell in cells if (key := cell.strip('\ufeff" ').lower())]

    def read(self, line: int, cells: list[str]) -> Iterator[Finding]:
        width = len(self.headings)
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) == len(self._keys) and self._row_keys(filled) == self._keys:
            return
        if self._is_divider(cells, filled):
            yield Skipped(line, f"It is a divider or a remark, not a record ({filled[0][:80]!r}).")
        elif not self._on_grid and any(map(str.strip, cells[width:])):
            yield Skipped(
                line,
                f"It has {len(cells)} cells and the header {width}, so its columns cannot be told apart "
                f"({filled[0][:80]!r}). Put quotes around cells that hold the delimiter.",
            )
        else:
            yield from assemble(line, split_lists(self._fields(cells), self._vocabulary), self._vocabulary)

    def _is_divider(self, cells: list[str], filled: list[str]) -> bool:
        if len(cells) == 1 and len(self.headings) > 2 and not self._on_grid:
            return True
        if len(filled) == 1 and _RULE.match(filled[0]):
            return True
        return all(_RULE.match(cell) and not any(map(str.isalnum, cell)) for cell in filled)

    def _fields(self, cells: list[str]) -> list[Field]:
        fields: list[Field] = []
        for heading, cell in zip(self.headings, cells, strict=False):
            if fields and heading == fields[-1][0] + CONTINUED:
                fields[-1] = (fields[-1][0], fields[-1][1] + cell)
            else:
                fields.append((heading, cell.strip() if self._padded else cell))
        width = len(self.headings)
        return fields + [(f"column {at}", cell) for at, cell in enumerate(cells[width:], width + 1)]
