"""Grouping and splitting records by hand."""

from collections.abc import Sequence
from itertools import product

from evisift.internal.session import labels
from evisift.internal.session.records import Record
from evisift.internal.text.terms import words
from evisift_gateway.store import pairs, records
from evisift_gateway.store.corrections import KEPT_SHARE
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import SessionWrite


def group(write: SessionWrite, states: RecordStates, position: int, into: int, whole_group: bool) -> list[int]:
    """Returns the records that moved."""
    if not whole_group:
        states.split(position)
        states[position].former_group = None
        # The marks are looked up by group, so the store must know of the split.
        states.save()
    pairs.unmark(write, states[position].group_id, states[into].group_id)
    moving, staying = (states.groups()[states[at].group_id] for at in (position, into))
    if moving == staying:
        return []
    for side, members in enumerate((moving, staying)):
        for member in members if len(members) > 1 else ():
            member.former_group = member.former_group or 2 * write.version + side
    _mark_unread_texts(write, moving, staying)
    states.merge(position, into)
    return sorted(member.position for member in moving)


def ungroup(states: RecordStates, moved: Sequence[int]) -> None:
    """Unlike a split, it does not say that they are another paper."""
    for position in moved:
        states.split(position)
    for position in moved:
        states.merge(position, min(moved))


def split_off(write: SessionWrite, states: RecordStates, position: int) -> None:
    """It is kept apart from the record that it was listed with, and joins any of its former group that have left."""
    record = states[position]
    if (left := states.split(position)) is None:
        return
    listed_with = record.duplicate_of
    states.save()
    other = states[next(at for at in (listed_with, states[left].duplicate_of, left) if at is not None)]
    if record.former_group == other.former_group:
        record.former_group = None
    elif record.former_group:
        gone = pairs.split_from(write, other.group_id)
        states.load(gone)
        if mates := [at for at in gone if states[at].former_group == record.former_group]:
            states.merge(position, min(mates))
    pairs.keep_apart(write, (position, other.position), was_grouped=True)


def _mark_unread_texts(write: SessionWrite, one: Sequence[RecordState], other: Sequence[RecordState]) -> None:
    """So that an erratum that was excluded does not take its unread paper out of the queue."""
    texts = records.by_position(write, [member.position for member in (*one, *other)])
    for unread, side in ((one, other), (other, one)):
        read = [member.position for member in side if labels.deciding(member.standing, 1)]
        if not read or any(labels.by_people(member.standing) for member in unread):
            continue
        if not any(_covers(texts[at], texts[member.position]) for at, member in product(read, unread)):
            min(unread, key=lambda member: (member.withdrawn, not member.has_abstract, member.position)).unlike = read[
                0
            ]


def _covers(read: Record, unread: Record) -> bool:
    if not unread.abstract.strip():
        # Whoever groups it has read all that there is.
        return True
    if not read.abstract.strip() and set(words(read.title)) == set(words(unread.title)):
        # The stop has its own rule for a title that was read without its abstract.
        return True
    seen, wanted = (set(words(f"{each.title} {each.abstract}")) for each in (read, unread))
    return len(seen & wanted) >= KEPT_SHARE * len(wanted)
