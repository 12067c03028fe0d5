"""What readers return and writers take."""

from dataclasses import dataclass
from typing import Literal

from evisift.internal.session.records import Record

Decision = Literal["include", "exclude", "maybe"]
Field = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Vote:
    """`reviewer` is empty where the file names none."""

    reviewer: str
    decision: Decision
    reasons: tuple[str, ...] = ()
    note: str = ""
    adjudicating: bool = False
    machine: bool = False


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
    # Empty where the file gives no more than a label.
    votes: tuple[Vote, ...] = ()

    @property
    def all_votes(self) -> tuple[Vote, ...]:
        """A bare label is one vote with no name."""
        return self.votes or ((Vote("", self.decision, note=self.note),) if self.decision else ())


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
