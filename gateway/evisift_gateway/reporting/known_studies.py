"""Which of the known studies a search found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Row

from evisift.internal.references.duplicates.citation import citation_of
from evisift.internal.references.duplicates.text import words
from evisift.internal.references.duplicates.verdict import Verdict, compare, contradict
from evisift.internal.runtime import deadlines
from evisift.internal.session import labels
from evisift.internal.session.records import Record
from evisift_gateway.store import records
from evisift_gateway.store.transactions import SessionView


def found_in_searches(view: SessionView, studies: Sequence[Record]) -> dict[int, Row[Any]]:
    """By a study's index, the record that is the same paper, with its state. One of the pool goes before any other."""
    wanted: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, study in enumerate(studies):
        for mark in _marks(study):
            wanted[mark].append(index)
    found: dict[int, Row[Any]] = {}
    for row in deadlines.in_time(records.scan(view) if studies else ()):
        record = records.from_row(row)
        for mark in () if row.removed else _marks(record):
            for index in wanted.get(mark, ()):
                is_better = index not in found or not labels.POOLED.holds(found[index].state)
                if is_better and _is_same(studies[index], record, has_same_title=mark[0] == "title"):
                    found[index] = row
    return found


def _marks(record: Record) -> Iterator[tuple[str, str]]:
    marks = {"title": words(record.title).replace(" ", ""), "doi": record.doi.lower(), "pmid": record.pmid}
    return ((kind, mark) for kind, mark in marks.items() if mark)


def _is_same(study: Record, record: Record, *, has_same_title: bool) -> bool:
    """People often give no more than a title, which is not enough to group two records, but is enough here."""
    pair = citation_of(study), citation_of(record)
    return not contradict(*pair) if has_same_title else compare(*pair) > Verdict.POSSIBLE
