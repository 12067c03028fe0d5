"""What every command does around the files that it reads and writes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from evisift.internal.references import Entry, ReadResult, read_file, read_files
from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.terminal import say


def report_reading(result: ReadResult, prefix: str = "") -> None:
    """Tell of every entry that was skipped, and everything that the reader had to assume."""
    for warning in result.warnings:
        say(f"{prefix}{warning}")
    for skipped in result.skipped:
        say(f"{prefix}Skipped line {skipped.line}: {skipped.reason}")


def read_records(files: Sequence[Path]) -> ReadResult:
    """Every command reads alike, so that a record without an id of its own gets the same one from each."""
    result = read_files(files, keep_untitled=True)
    report_reading(result)
    return result


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Called before long work, so that a slip in the name costs nothing."""
    if path.is_dir():
        raise InvalidInputError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise InvalidInputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InvalidInputError(f"Cannot write {path}: permission denied.")
    if path.exists() and any(path.samefile(other) for other in inputs):
        raise InvalidInputError(f"{path} is also an input, and would be overwritten. Name another file to write.")


def check_no_decision_is_lost(path: Path, entries: Sequence[Entry]) -> None:
    """People label a result by hand, and running the same command again must not wipe their work."""
    if not path.is_file():
        return
    try:
        earlier = read_file(path, keep_untitled=True).entries
    except InvalidInputError:
        return
    undecided = {(entry.record.record_id, entry.record.title) for entry in entries if not entry.decision}
    if lost := sum((entry.record.record_id, entry.record.title) in undecided for entry in earlier if entry.decision):
        raise InvalidInputError(
            f"{path} holds decisions that the input lacks ({lost:,}), and would be overwritten. "
            "To keep them, give it as the input and name another file to write. To drop them, delete it."
        )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    target = path.resolve()
    partial = target.with_name(f".evisift-{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
