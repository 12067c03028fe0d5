"""Checks of a request's fields. Each error names the field and the mend."""

import math
import re
from collections.abc import Iterable, Sequence, Sized
from datetime import date

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.labels import REPORTED
from evisift.internal.session.records import Record
from evisift.v1 import resources_pb2 as resources

_DECISIONS = set(resources.Decision.values()) - {resources.DECISION_UNSPECIFIED}
_SESSION_ID = re.compile(r"[A-Za-z0-9][\w.~:@-]{0,127}", re.ASCII)
_CLOCK_SLACK_MICROS = 24 * 3600 * 10**6


def invalid(field: str, problem: str, reason: str = "") -> InvalidInputError:
    return InvalidInputError(f"{field} {problem}", field=field, reason=reason)


def text(field: str, value: str, limit: int) -> str:
    limits.check(field, len(value), limit, "characters", "Shorten it.")
    if "\0" in value:
        raise invalid(field, "holds a NUL character, which text cannot. Remove it.")
    return value


def required_text(field: str, value: str, limit: int = limits.ID_CHARS) -> str:
    if not text(field, value, limit).strip():
        raise invalid(field, "is empty. Give it a value.", "MISSING_FIELD")
    return value


def name(field: str, value: str) -> str:
    return text(field, value, limits.ID_CHARS)


def chosen_name(session_id: str) -> str | None:
    if session_id and not _SESSION_ID.fullmatch(session_id):
        raise invalid(
            "session_id", "must be 1 to 128 letters, digits or ._~:@- and start with a letter or a digit, or be empty."
        )
    return f"sessions/{session_id}" if session_id else None


def day(field: str, value: str) -> str:
    try:
        return value and date.fromisoformat(value).isoformat()
    except ValueError:
        raise invalid(field, f"is {value[:100]!r}. Give a day as YYYY-MM-DD.") from None


def past_time(field: str, value: Timestamp, now: int) -> int:
    """In microseconds, as `now` is."""
    if not 0 < (micros := value.seconds * 10**6 + value.nanos // 1000) < now + _CLOCK_SLACK_MICROS:
        raise invalid(field, "is before 1970 or in the future. Give the time at which it happened, or leave it out.")
    return micros


def resource_name(field: str, value: str, collection: str) -> str:
    if not required_text(field, value).startswith(f"{collection}/"):
        raise invalid(field, f"must be a name like '{collection}/…', as the Create call returned it, not {value!r}.")
    return value


def batch(field: str, items: Sized, limit: int = limits.BATCH_SIZE) -> None:
    if not len(items):
        raise invalid(field, "is empty. Give at least one.", "MISSING_FIELD")
    limits.check(field, len(items), limit, "entries", "Send them in several requests.")


def ids(field: str, values: Iterable[str]) -> list[str]:
    return [required_text(f"{field}[{index}]", value) for index, value in enumerate(values)]


def count(field: str, value: int, default: int, limit: int = limits.PAGE_SIZE) -> int:
    if not 0 <= value <= limit:
        raise invalid(field, f"is {value:,}. Give 1 to {limit:,}, or leave it out for {default}.", "LIMIT_EXCEEDED")
    return value or default


def seconds(field: str, value: Duration, low: float, high: float) -> float:
    total = value.seconds + value.nanos / 1e9
    if not low <= total <= high:
        raise invalid(field, f"is {total:g} seconds. Give {low:,.0f} to {high:,.0f}.", "LIMIT_EXCEEDED")
    return total


def record(field: str, value: Record) -> None:
    required_text(f"{field}.record_id", value.record_id)
    text(f"{field}.title", value.title, limits.TITLE_CHARS)
    text(f"{field}.abstract", value.abstract, limits.ABSTRACT_CHARS)
    if not value.title.strip() and not value.abstract.strip():
        raise invalid(
            field, f"({value.record_id!r}) has no title and no abstract. Give it one or both.", "EMPTY_RECORD"
        )
    parts = [value.title, value.abstract, *value.keywords, *value.authors, value.year, value.journal, value.volume]
    parts += [value.issue, value.pages, value.doi, value.pmid, *(part for pair in value.extra_fields for part in pair)]
    text(field, "".join(parts), limits.RECORD_CHARS)


def distinct_records(field: str, values: Sequence[Record]) -> None:
    """Check each record. An id may repeat only with the same content."""
    first: dict[str, int] = {}
    for index, value in enumerate(values):
        record(f"{field}[{index}]", value)
        earlier = first.setdefault(value.record_id, index)
        if values[earlier] != value:
            raise invalid(
                f"{field}[{index}].record_id",
                f"{value.record_id!r} is also the id of {field}[{earlier}], which has other content. "
                "Give each record its own id.",
                "RECORD_ID_REPEATED",
            )


def states(values: Iterable[int]) -> set[int]:
    if not (wanted := set(values)) <= set(REPORTED):
        raise invalid("states", f"must be among {', '.join(resources.RecordState.keys()[1:])}.")
    return wanted


def vote(field: str, decision: int, adjudicating: bool, note: str, reasons: Sequence[str], machine: bool) -> None:
    if decision not in _DECISIONS:
        names = ", ".join(resources.Decision.keys()[1:])
        raise invalid(f"{field}.decision", f"is not set to a decision. Give one of {names}.", "MISSING_FIELD")
    if adjudicating and decision in (resources.DECISION_MAYBE, resources.DECISION_SKIP):
        raise invalid(f"{field}.adjudicating", "cannot go with a maybe or a skip. Include, exclude or retract.")
    if adjudicating and machine:
        raise invalid(f"{field}.adjudicating", "cannot go with machine. Only a person settles a record.")
    text(f"{field}.note", note, limits.NOTE_CHARS)
    limits.check(f"{field}.reasons", len(reasons), limits.REASONS_PER_VOTE, "entries", "Give fewer.")
    ids(f"{field}.reasons", reasons)


def score(field: str, value: float, reasons: Sequence[str]) -> None:
    if not math.isfinite(value):
        raise invalid(f"{field}.score", f"is {value}. Give a finite number, or leave the record out.")
    limits.check(f"{field}.reasons", len(reasons), limits.REASONS_PER_VOTE, "entries", "Give fewer.")
    for index, reason in enumerate(reasons):
        text(f"{field}.reasons[{index}]", reason, limits.SCORE_REASON_CHARS)
