"""Random samples of the unread records, and how far each has been screened."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from sqlalchemy import Row, insert, select

from evisift.internal.session import labels
from evisift.internal.session.labels import State
from evisift.internal.store.lookups import at_positions, keys
from evisift.internal.store.schema import record_states, samples
from evisift_gateway.store.transactions import SessionView, SessionWrite

_STATES = select(*record_states.c["position", "state", "duplicate_of", "standing"]).select_from(
    at_positions(record_states)
)


class Screening(NamedTuple):
    # The records that stand for the sampled ones and have no label, in the order drawn.
    unlabelled: list[int]
    relevant: int
    # Withdrawn without a label.
    dropped: int


class WaitingSamples:
    """The records that stand for sampled ones and are still to be read, in the order drawn."""

    def __init__(self, drawn: Sequence[int] = (), piloted: Sequence[int] = ()) -> None:
        # For each record of a pilot round that is in the pool: the one that stands for it, and who has voted on that.
        self._pilot: dict[int, tuple[int, set[str]] | None] = dict.fromkeys(piloted)
        self._places = {position: place for place, position in enumerate(dict.fromkeys(drawn))}
        # The place of each, and its position.
        self._waiting: list[tuple[int, int]] = []

    @classmethod
    def read(cls, view: SessionView) -> Self:
        stored = every(view)
        drawn, piloted = (
            [at for each in stored if each.pilot == pilot for at in each.positions] for pilot in (False, True)
        )
        waiting = cls(drawn, piloted)
        waiting.note(_with_originals(view, drawn + piloted))
        return waiting

    def note(self, rows: Mapping[int, Row[Any]]) -> None:
        """Take in rows of record_states. A write saves whole groups, so a duplicate's original is among them."""
        for place, position in sorted((self._places[at], at) for at in rows if at in self._places):
            del self._waiting[bisect_left(self._waiting, (place,)) : bisect_left(self._waiting, (place + 1,))]
            if labels.OPEN.holds(rows[original := _original(rows[position])].state):
                insort(self._waiting, (place, original))
        for position in (at for at in rows if at in self._pilot):
            row = rows[_original(rows[position])]
            voters = {vote.reviewer for vote in labels.by_people(labels.stored_votes(row.standing))}
            self._pilot[position] = (row.position, voters) if labels.POOLED.holds(row.state) else None

    def pilot_for(self, reviewer: str) -> Iterator[int]:
        """Whatever the others have voted, and even if that has settled them."""
        return (position for position, voters in filter(None, self._pilot.values()) if reviewer not in voters)

    def in_order(self) -> Iterator[int]:
        return (position for _, position in self._waiting)


def add(write: SessionWrite, drawn: Sequence[dict[str, Any]]) -> Sequence[Row[Any]]:
    numbered = enumerate(drawn, write.count_up("sample_count", len(drawn)) + 1)
    rows = [{**columns, "session_id": write.session.id, "number": number} for number, columns in numbered]
    return write.connection.execute(insert(samples).returning(samples), rows).all()


def every(view: SessionView) -> Sequence[Row[Any]]:
    return view.rows(samples) if view.session.sample_count else []


def screening(view: SessionView, sample: Row[Any]) -> Screening:
    """A sampled record that has since become a duplicate has the label of the one that stands for it."""
    rows = _with_originals(view, sample.positions)
    originals = [_original(rows[at]) for at in sample.positions]
    settled = [_settled(rows[at], view.session.votes_per_record) for at in originals]
    open_ = [at for at, state in zip(originals, settled, strict=True) if labels.UNLABELLED.holds(state)]
    unlabelled = [at for at in open_ if labels.POOLED.holds(rows[at].state)]
    return Screening(list(dict.fromkeys(unlabelled)), settled.count(State.INCLUDED), len(open_) - len(unlabelled))


def _settled(row: Row[Any], votes_needed: int) -> State:
    if labels.POOLED.holds(row.state):
        return State(row.state)
    return labels.settle(labels.stored_votes(row.standing), votes_needed)


def _original(row: Row[Any]) -> int:
    return int(row.position if row.duplicate_of is None else row.duplicate_of)


def _with_originals(view: SessionView, positions: Sequence[int]) -> dict[int, Row[Any]]:
    rows = _states(view, positions)
    return rows | _states(view, [at for at in map(_original, rows.values()) if at not in rows])


def _states(view: SessionView, positions: Sequence[int]) -> dict[int, Row[Any]]:
    rows = view.connection.execute(_STATES, keys(view.session.id, positions)) if positions else ()
    return {row.position: row for row in rows}
