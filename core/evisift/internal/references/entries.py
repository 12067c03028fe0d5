"""What readers return and writers take."""

from dataclasses import dataclass
from typing import Literal

from evisift.internal.session.records import Record

Decision = Literal["include", "exclude", "maybe"]
Field = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Entry:
    """A record, the line where it starts, and what the file says of its screening."""

    record: Record
    line: int = 0
    decision: Decision | None = None
    note: str = ""
    # These three are read only from files that evisift wrote.
    rank: int | None = None
    score: float | None = None
    duplicate_of: str = ""
    # For writing: each reviewer's vote, where a record takes several. If None, the file has no column for them.
    votes: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that a reader had to assume. Notices with one message become one warning."""

    line: int
    message: str


# What a reader yields.
Finding = Entry | Skipped | Notice


@dataclass(frozen=True, slots=True)
class ReadResult:
    format: str
    entries: list[Entry]
    skipped: list[Skipped]
    warnings: list[str]
