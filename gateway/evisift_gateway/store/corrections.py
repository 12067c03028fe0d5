"""Replacing the content of records."""

from collections.abc import Mapping

from evisift.internal.session.records import Record
from evisift_gateway.store import pairs, records
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite


def correct(write: SessionWrite, states: RecordStates, given: Mapping[int, Record]) -> int:
    """By position. Returns how many differed. The caller then saves `states`."""
    before = records.by_position(write, given)
    changed = {position: record for position, record in given.items() if record != before[position]}
    states.load(changed)
    records.replace(write, changed)
    for position, record in changed.items():
        states[position].has_abstract = bool(record.abstract.strip())
    # A record corrected into what may be another paper must not stay hidden behind its old group.
    renamed = [position for position in changed if _identity(changed[position]) != _identity(before[position])]
    left = {position: other for position in renamed if (other := states.split(position)) is not None}
    pairs.doubt_again(write, {(max(pair), min(pair)) for pair in left.items()})
    return len(changed)


def _identity(record: Record) -> tuple[str, ...]:
    return tuple(" ".join(part.casefold().split()) for part in (record.title, record.doi, record.pmid))
