"""A table of outside scores: the columns `record_id` and `score`, among any others."""

import csv
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path

from evisift.internal.references.cells import plain_text
from evisift.internal.references.readers.decoding import check_size, decode, gunzipped, unreadable
from evisift.internal.references.readers.tables import HEADER_ROWS, Row
from evisift.internal.references.readers.values import is_placeholder
from evisift.internal.references.readers.workbooks import xlsx_sheets
from evisift.internal.references.vocabulary import heading_key
from evisift.internal.runtime.errors import InvalidInputError

_COLUMNS = "recordid", "score"
# Stands for a row with a broken quote. Decoding removes NULs, so no real cell is this.
_BROKEN = "\0"
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")
_DELIMITERS = ",\t;|"


def read_scores(path: Path) -> dict[str, float]:
    """Each record id's score. A row with an empty score leaves its record unscored."""
    try:
        check_size(path.stat().st_size)
        for rows in _readings(gunzipped(path.read_bytes())):
            for _, (_, cells) in zip(range(HEADER_ROWS), rows, strict=False):
                keys = [heading_key(plain_text(cell)) for cell in cells]
                if all(keys.count(column) == 1 for column in _COLUMNS):
                    return _scores(rows, keys)
        raise unreadable("needs one column headed 'record_id' and one headed 'score'")
    except InvalidInputError as error:
        raise InvalidInputError(f"{path} {str(error).lstrip()}", reason=error.reason) from None


def _readings(content: bytes) -> Iterator[Iterator[Row]]:
    if content.startswith(b"PK\x03\x04"):
        yield from (sheet.rows for sheet in xlsx_sheets(content) if sheet.is_visible)
        return
    text, _ = decode(content)
    yield from (_rows(text, delimiter) for delimiter in _DELIMITERS)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # A quote that is left open would swallow the next rows. Under the wrong delimiter, the header is never found.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from ((reader.line_num, [plain_text(cell) for cell in cells]) for cells in reader)
    except csv.Error:
        yield reader.line_num, [_BROKEN]


def _scores(rows: Iterator[Row], keys: list[str]) -> dict[str, float]:
    scores: dict[str, float] = {}
    with_comma: dict[str, int] = {}
    for line, cells in rows:
        if cells == [_BROKEN]:
            raise unreadable(f"has a quote that is not closed or not doubled, by line {line}")
        record_id, text = ("".join(cells[keys.index(column) :][:1]).strip() for column in _COLUMNS)
        if not text or is_placeholder(text) or text == "NaN" or (heading_key(record_id), heading_key(text)) == _COLUMNS:
            continue
        if "," in text:
            with_comma.setdefault(text, line)
        try:
            score = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            score = math.nan
        if not math.isfinite(score):
            raise unreadable(f"has the score {text[:40]!r} on line {line}. Give a number, or leave it empty")
        if any(map(str.strip, cells[len(keys) :])):
            raise unreadable(f"has more cells on line {line} than its header. Put quotes around those with a comma")
        if scores.setdefault(record_id, score) != score:
            raise unreadable(f"gives {record_id!r} a second score on line {line}. Give each source its own file")
    if with_comma and all(map(_THOUSANDS.fullmatch, with_comma)):
        text, line = next(iter(with_comma.items()))
        raise unreadable(f"has {text!r} on line {line}, whose comma may mark decimals or thousands. Write it without")
    return scores
