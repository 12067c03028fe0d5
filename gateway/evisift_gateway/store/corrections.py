"""Replacing the content of records."""

from collections.abc import Mapping

from evisift.internal.references.identity import is_same_paper
from evisift.internal.session.records import Record
from evisift_gateway.store import pairs, records
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite


def correct(write: SessionWrite, states: RecordStates, given: Mapping[int, Record]) -> None:
    """Replace the records at these positions. The caller then saves `states`."""
    before = records.by_position(write, given)
    changed = {position: record for position, record in given.items() if record != before[position]}
    states.load(changed)
    records.replace(write, changed)
    for position, record in changed.items():
        states[position].has_abstract = bool(record.abstract.strip())
    # A record corrected into what may be another paper must not stay hidden behind its old group.
    in_doubt = [at for at in changed if not is_same_paper(changed[at], before[at], as_correction=True)]
    left = {position: other for position in in_doubt if (other := states.split(position)) is not None}
    pairs.doubt_again(write, {(max(pair), min(pair)) for pair in left.items()})
