"""Reference files: reading what databases export, and writing what reviewers take away."""

from evisift.internal.formats.cells import spreadsheet_text
from evisift.internal.formats.entries import Decision, Entry, ExportRow, ReadResult, Skipped
from evisift.internal.formats.identity import distinct_id
from evisift.internal.formats.reading import read_bytes, read_file, read_files
from evisift.internal.formats.writing import WrittenFormat, format_of_path, write_records

__all__ = [
    "Decision",
    "Entry",
    "ExportRow",
    "ReadResult",
    "Skipped",
    "WrittenFormat",
    "distinct_id",
    "format_of_path",
    "read_bytes",
    "read_file",
    "read_files",
    "spreadsheet_text",
    "write_records",
]
