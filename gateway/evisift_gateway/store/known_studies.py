"""Relevant studies that no search found. They teach the model, and are no part of the pool."""

from collections.abc import Iterator, Sequence

from sqlalchemy import select

from evisift.internal.runtime import limits
from evisift.internal.session.records import Record
from evisift.internal.store.schema import known_studies
from evisift_gateway.store import records
from evisift_gateway.store.transactions import SessionView, SessionWrite


def every(view: SessionView) -> Iterator[tuple[int, Record]]:
    """The session's known studies, each after the number of its import."""
    rows = view.connection.execute(select(known_studies).where(known_studies.c.session_id == view.session.id))
    return ((row.import_number, records.from_row(row)) for row in sorted(rows, key=lambda row: row[:3]))


def of_import(view: SessionView, number: int) -> dict[str, Record]:
    return {study.record_id: study for brought_by, study in every(view) if brought_by == number}


def add(write: SessionWrite, number: int, studies: Sequence[Record]) -> tuple[int, int]:
    """A study replaces one of the import's that has its id. Returns how many were new, and how many differed."""
    before = of_import(write, number)
    after = before | {study.record_id: study for study in studies}
    if after != before:
        replace(write, number, list(after.values()))
    return len(after) - len(before), sum(after[record_id] != study for record_id, study in before.items())


def replace(write: SessionWrite, number: int, studies: Sequence[Record]) -> None:
    """Make these the only known studies of that import."""
    count = len(studies) + sum(brought_by != number for brought_by, _ in every(write))
    limits.check("known_studies", count, limits.KNOWN_STUDIES, "studies in all", "Keep those that matter most.")
    write.delete(known_studies, import_number=number)
    rows = ({"import_number": number, "record_id": study.record_id, **records.columns(study)} for study in studies)
    write.insert(known_studies, rows)
    write.changes["known_version"] = write.version
