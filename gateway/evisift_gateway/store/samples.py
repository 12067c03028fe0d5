"""Random samples of the unread records, and how far each has been screened."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, insert, select

from evisift.internal.session import labels
from evisift.internal.session.labels import State
from evisift.internal.store.lookups import at_positions, keys
from evisift.internal.store.schema import record_states, samples
from evisift_gateway.store.transactions import SessionView, SessionWrite

_STATES = select(*record_states.c["position", "state", "duplicate_of", "standing", "origins"]).select_from(
    at_positions(record_states)
)


class Screening(NamedTuple):
    # The records that stand for the sampled ones and have no label, in the order drawn.
    unlabelled: list[int]
    relevant: int
    # Withdrawn without a label.
    dropped: int


def add(write: SessionWrite, drawn: Sequence[dict[str, Any]]) -> Sequence[Row[Any]]:
    numbered = enumerate(drawn, write.count_up("sample_count", len(drawn)) + 1)
    rows = [{**columns, "session_id": write.session.id, "number": number} for number, columns in numbered]
    return write.connection.execute(insert(samples).returning(samples), rows).all()


def every(view: SessionView) -> Sequence[Row[Any]]:
    if not view.session.sample_count:
        return []
    query = select(samples).where(samples.c.session_id == view.session.id).order_by(samples.c.number)
    return view.connection.execute(query).all()


def screening(view: SessionView, sample: Row[Any]) -> Screening:
    """A sampled record that has since become a duplicate has the label of the one that stands for it."""
    rows = _states(view, sample.positions)
    originals = [at if rows[at].duplicate_of is None else rows[at].duplicate_of for at in sample.positions]
    rows |= _states(view, [at for at in originals if at not in rows])
    settled = [_settled(rows[at], view.session.votes_per_record) for at in originals]
    open_ = [at for at, state in zip(originals, settled, strict=True) if labels.UNLABELLED.holds(state)]
    unlabelled = [at for at in open_ if labels.POOLED.holds(rows[at].state)]
    return Screening(list(dict.fromkeys(unlabelled)), settled.count(State.INCLUDED), len(open_) - len(unlabelled))


def _settled(row: Row[Any], votes_needed: int) -> State:
    if labels.POOLED.holds(row.state):
        return State(row.state)
    return labels.settle(labels.stored_votes(row.standing, row.origins), votes_needed)


def _states(view: SessionView, positions: Sequence[int]) -> dict[int, Row[Any]]:
    rows = view.connection.execute(_STATES, keys(view.session.id, positions)) if positions else ()
    return {row.position: row for row in rows}
