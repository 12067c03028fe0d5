"""Rows of cells, from CSV or a spreadsheet: finding the header, and reading the rows under it."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice

from evisift.internal.references.cells import plain_text, split_authors, split_keywords
from evisift.internal.references.entries import Field, Finding, Notice, Skipped
from evisift.internal.references.markup import without_markup
from evisift.internal.references.readers import abstrackr
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.decoding import unreadable
from evisift.internal.references.readers.values import is_placeholder
from evisift.internal.references.vocabulary import HEADINGS, Vocabulary, heading_key, vocabulary_of
from evisift.internal.runtime.errors import InvalidInputError

Row = tuple[int, list[str]]
# The header must be within this many rows of the top.
HEADER_ROWS = 100
# Ends the heading of a column that holds what did not fit in the column before it.
CONTINUED = " (continued)"
_SPLITTERS = {"authors": split_authors, "keywords": split_keywords}
_NO_ABSTRACTS = "The header names no column of abstracts. If there is one, head it 'abstract'"
_WHOLE_FLOAT = re.compile(r"\d+\.0")
_TOTALS = ("total", "totals", "grand total", "sum")
_FIGURE = re.compile(r"=.*|[\d\s.,%+-]+")
_RULE = re.compile(r"[-=_*#~]{3}")


def header_strength(cells: list[str]) -> int:
    """How many parts of a record the cells name; 0 without a title."""
    roles = {HEADINGS.role(cell) for cell in cells} - {""}
    if "title" not in roles:
        return 0
    # "Title:, Naps, Date:, 2024" describes the search.
    labels = [cell.endswith(":") for cell in cells if cell]
    return 1 if labels[0] and not all(labels) else len(roles)


def no_title_column(rows: list[list[str]]) -> InvalidInputError:
    likeliest = max(
        rows, key=lambda row: (len(row) > 1, sum(bool(HEADINGS.role(c)) for c in row), len(row)), default=[]
    )
    found = ", ".join(repr(cell[:40]) for cell in likeliest[:30] if cell.strip()) or "none"
    return InvalidInputError(
        f"has no title column. Columns found: {found}. Head the column of titles 'title' or, "
        "if this is not a table, export the references as RIS.",
        reason="NO_TITLE_COLUMN",
    )


def read_table(rows: Iterable[Row | Skipped], *, on_grid: bool = False) -> Iterator[Finding]:
    """`on_grid` is for a spreadsheet, whose columns cannot shift, so that the length of a row means nothing."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_ROWS))
    candidates = [[] if isinstance(row, Skipped) else row[1] for row in top]
    lines = [row.line if isinstance(row, Skipped) else row[0] for row in top]
    strengths = [header_strength(cells) for cells in candidates]
    if not any(strengths):
        raise no_title_column(candidates)
    # A row above the header may name a title, but not more.
    at = next(at for at, strength in enumerate(strengths) if strength >= min(2, max(strengths)))
    if strengths[at] == 1 and _are_field_names([cells[0] for cells in candidates[at:] if cells]):
        raise unreadable("has its fields in rows, with their names down the first column. Export it as RIS")
    header = _Header(candidates[at], on_grid)
    if not header.has_abstracts:
        yield Notice(lines[at], _NO_ABSTRACTS)
    for line, cells in zip(lines[:at], candidates, strict=False):
        if sum(map(bool, cells)) > max(2, len(header.headings) / 2):
            yield Notice(line, "A row above the header was not read")
    for row in chain(top[at + 1 :], rows):
        if isinstance(row, Skipped):
            yield row
        elif header.is_followed_by(row[1]):
            header = _Header(row[1], on_grid)
            yield Notice(row[0], "A second header was found, and the rows under it were read by it")
        elif any(map(str.strip, row[1])):
            yield from header.read(*row)


def _are_field_names(column: list[str]) -> bool:
    """Whether a column lists field names. One is not enough, since a paper may be titled "Summary"."""
    roles = [HEADINGS.role(cell) for cell in column]
    others = set(roles) - {"", "title"}
    return len(others) > 1 or (bool(others) and roles.count("title") > 1)


def split_lists(fields: Iterable[Field], vocabulary: Vocabulary, roles: Container[str] = _SPLITTERS) -> list[Field]:
    """One field for each author and keyword."""
    split: list[Field] = []
    for name, text in fields:
        if (role := vocabulary.role(name)) in roles:
            if vocabulary.verbatim or not is_placeholder(text):
                split += [(name, value) for value in _SPLITTERS[role](_list_text(name, text, vocabulary))]
        else:
            split.append((name, text))
    return split


def _list_text(name: str, text: str, vocabulary: Vocabulary) -> str:
    if not vocabulary.has_markup:
        return text
    # An entity ends in a semicolon. OpenAlex, whose headings are dotted, separates list items with |.
    text = "\n".join(map(without_markup, text.split("\n")))
    return text.replace("|", ";") + ";" if "." in name else text


def check_unambiguous(headings: list[str], vocabulary: Vocabulary) -> None:
    for role in ("title", "abstract", "record_id", "label", "asreview_label"):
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
        self._is_abstrackrs = not self._vocabulary.verbatim and abstrackr.is_header(self.headings)
        self._saved_by_asreview = any(heading.startswith("asreview_") for heading in self.headings)
        self.has_abstracts = any(self._vocabulary.role(heading) == "abstract" for heading in self.headings)

    @staticmethod
    def _row_keys(cells: list[str]) -> list[str]:
        return [key for cell in cells if (key := cell.strip('\ufeff" ').lower())]

    def is_followed_by(self, cells: list[str]) -> bool:
        """Whether a row is the header of another table, as where two exports were joined."""
        if self._vocabulary.verbatim or max(map(len, cells), default=0) > 100 or any(map(str.isdecimal, cells)):
            return False
        return header_strength(cells) >= 3 and self._row_keys(cells) != self._keys

    def read(self, line: int, cells: list[str]) -> Iterator[Finding]:
        width = len(self.headings)
        filled = [cell for cell in cells if cell.strip()]
        if filled == [abstrackr.UNLABELLED] or (
            len(filled) == len(self._keys) and self._row_keys(filled) == self._keys
        ):
            return
        if self._is_divider(cells, filled):
            yield Skipped(line, f"It is a divider, a total or a remark, not a record ({filled[0][:80]!r}).")
        elif not self._on_grid and any(map(str.strip, cells[width:])):
            yield Skipped(
                line,
                f"It has {len(cells)} cells and the header {width}, so its columns cannot be told apart "
                f"({filled[0][:80]!r}). Put quotes around cells that hold the delimiter.",
            )
        else:
            fields = self._fields(cells)
            if self._is_abstrackrs:
                fields, are_known = abstrackr.with_votes(fields)
                if not are_known:
                    yield Notice(line, abstrackr.UNKNOWN_MARK)
            yield from assemble(line, split_lists(fields, self._vocabulary), self._vocabulary)

    def _is_divider(self, cells: list[str], filled: list[str]) -> bool:
        if self._vocabulary.verbatim and len(filled) > 1:
            return False
        if filled[0].strip(": ").lower() in _TOTALS and all(map(_FIGURE.fullmatch, filled[1:])):
            return True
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
        if self._saved_by_asreview:
            # Its pandas writes 2020 as 2020.0 in a column that has an empty cell.
            fields = [(name, text[:-2] if _WHOLE_FLOAT.fullmatch(text) else text) for name, text in fields]
        width = len(self.headings)
        return fields + [(f"column {at}", cell) for at, cell in enumerate(cells[width:], width + 1)]
