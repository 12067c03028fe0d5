"""Writes records in the format that is asked for."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO, Literal

from evisift.internal.errors import InvalidInputError
from evisift.internal.formats.entries import ExportRow
from evisift.internal.formats.json_lines import write_json_lines
from evisift.internal.formats.ris_writer import write_ris
from evisift.internal.formats.table_writer import write_csv
from evisift.internal.formats.xlsx_writer import write_xlsx

WrittenFormat = Literal["csv", "ris", "xlsx", "jsonl"]

_WRITERS: dict[WrittenFormat, Callable[[Iterable[ExportRow], BinaryIO], None]] = {
    "csv": write_csv,
    "ris": write_ris,
    "xlsx": write_xlsx,
    "jsonl": write_json_lines,
}


def write_records(format: WrittenFormat, rows: Iterable[ExportRow], out: BinaryIO) -> None:
    """Goes through `rows` once, and holds one of them in memory at a time."""
    _WRITERS[format](rows, out)


def format_of_path(path: Path | str) -> WrittenFormat:
    for format in _WRITERS:
        if Path(path).suffix.lower() == f".{format}":
            return format
    endings = ", ".join(f".{format}" for format in _WRITERS)
    raise InvalidInputError(f"Cannot tell which format to write to {path}. End its name with one of: {endings}.")
