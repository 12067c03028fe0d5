"""Reference files: reading what databases export, and writing what reviewers take away."""

from evisift.internal.references.cells import spreadsheet_text
from evisift.internal.references.entries import Decision, Entry, ReadResult, Skipped, Vote
from evisift.internal.references.readers.reading import read_bytes, read_file, read_files
from evisift.internal.references.writers.registry import format_of_path, write_records

__all__ = [
    "Decision",
    "Entry",
    "ReadResult",
    "Skipped",
    "Vote",
    "format_of_path",
    "read_bytes",
    "read_file",
    "read_files",
    "spreadsheet_text",
    "write_records",
]
