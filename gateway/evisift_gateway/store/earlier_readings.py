"""Records that the first release read from a file, which a reader of today would give other ids."""

import sys
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from evisift.internal.references import Entry
from evisift.internal.references.rereading import Reading, squeezed
from evisift.internal.store.lookups import SESSION, with_record
from evisift.internal.store.schema import record_states
from evisift.internal.store.schema import records as table
from evisift_gateway.store import imports, records
from evisift_gateway.store.transactions import SessionView

_TITLES = (
    select(table.c.position, table.c.title)
    .select_from(with_record(record_states, record_states, table))
    .where(record_states.c.session_id == SESSION, imports.holds(imports.UNSOURCED))
)
# An unknown tag used to run into the title, so a stored one may go on. A shorter title would open too many.
_FEWEST_OPENING_CHARS = 8
_ENTRIES_AT_ONCE = 1_000


def as_stored(view: SessionView, entries: Sequence[Entry]) -> list[Entry]:
    """The entries, with the stored record in place of each that the session has from an earlier reading."""
    found = view.connection.execute(_TITLES, {"session": view.session.id})
    titles, result = sorted((squeezed(title), position) for position, title in found), list(entries)
    claimed: set[int] = set()
    for first in range(0, len(entries) if titles else 0, _ENTRIES_AT_ONCE):
        alike = [
            _opening_with(titles, squeezed(entry.record.title)) for entry in entries[first : first + _ENTRIES_AT_ONCE]
        ]
        stored = records.by_position(view, set().union(*alike) - claimed)
        readings = {position: Reading(record) for position, record in stored.items()}
        for at, positions in enumerate(alike, first):
            if free := [position for position in positions if position not in claimed]:
                reading = Reading(entries[at].record)
                if (same := next((each for each in free if reading.repeats(readings[each])), None)) is not None:
                    claimed.add(same)
                    result[at] = replace(entries[at], record=stored[same])
    return result


def _opening_with(titles: Sequence[tuple[str, int]], title: str) -> list[int]:
    past = title + (chr(sys.maxunicode) if len(title) >= _FEWEST_OPENING_CHARS else "\0")
    return sorted(position for _, position in titles[bisect_left(titles, (title,)) : bisect_left(titles, (past,))])
