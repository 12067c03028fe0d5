"""Writes records in the format that is asked for. A new one is a file with a writer, and a line here."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from evisift.internal.references.entries import Entry
from evisift.internal.references.writers.json_lines import write_json_lines
from evisift.internal.references.writers.ris import write_ris
from evisift.internal.references.writers.tables import write_csv
from evisift.internal.references.writers.xlsx import write_xlsx
from evisift.internal.runtime.errors import InvalidInputError

_WRITERS: dict[str, Callable[[Iterable[Entry], BinaryIO], None]] = {
    "csv": write_csv,
    "ris": write_ris,
    "xlsx": write_xlsx,
    "jsonl": write_json_lines,
}


def write_records(format: str, rows: Iterable[Entry], out: BinaryIO) -> None:
    """Goes through `rows` once, and holds one of them in memory at a time."""
    _WRITERS[format](rows, out)


def format_of_path(path: Path | str) -> str:
    for format in _WRITERS:
        if Path(path).suffix.lower() == f".{format}":
            return format
    endings = ", ".join(f".{format}" for format in _WRITERS)
    raise InvalidInputError(f"Cannot tell which format to write to {path}. End its name with one of: {endings}.")
