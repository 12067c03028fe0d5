"""Replacing the content of records."""

from collections.abc import Mapping

from evisift.internal.references.identity import is_same_paper
from evisift.internal.session.records import Record
from evisift.internal.text.terms import words
from evisift_gateway.store import pairs, records
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite

# A title or an abstract that keeps fewer of its words than this has been replaced, and not corrected.
_KEPT_SHARE = 0.7


def correct(write: SessionWrite, states: RecordStates, given: Mapping[int, Record]) -> None:
    """Replace the records at these positions. The caller then saves `states`."""
    before = records.by_position(write, given)
    changed = {position: record for position, record in given.items() if record != before[position]}
    states.load(changed)
    records.replace(write, changed)
    for position, record in changed.items():
        states[position].has_abstract = bool(record.abstract.strip())
        states[position].text_number += _reads_differently(before[position], record)
    # A record corrected into what may be another paper must not stay hidden behind its old group.
    in_doubt = [at for at in changed if not is_same_paper(changed[at], before[at], as_correction=True)]
    left = {position: other for position in in_doubt if (other := states.split(position)) is not None}
    pairs.doubt_again(write, {(max(pair), min(pair)) for pair in left.items()})


def _reads_differently(before: Record, after: Record) -> bool:
    """Whether the votes on the old text say nothing of the new."""
    pairs = (before.title, after.title), (before.abstract, after.abstract)
    sets = ((set(words(old)), set(words(new))) for old, new in pairs)
    return any(new and len(old & new) < _KEPT_SHARE * len(old) for old, new in sets)
