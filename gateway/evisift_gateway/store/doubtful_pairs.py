"""Pairs of records that may be one paper, each as (later position, earlier position)."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, delete, insert, select, tuple_

from evisift.internal.store.schema import doubtful_pairs, record_states
from evisift_gateway.store.transactions import SessionView

_PAIR = doubtful_pairs.c.position, doubtful_pairs.c.original


def add(view: SessionView, pairs: Collection[tuple[int, int]]) -> None:
    rows = [{"session_id": view.session.id, "position": later, "original": earlier} for later, earlier in set(pairs)]
    if rows:
        view.connection.execute(insert(doubtful_pairs), rows)


def dismiss(view: SessionView, one: int, other: int) -> None:
    pair = max(one, other), min(one, other)
    view.connection.execute(
        delete(doubtful_pairs).where(doubtful_pairs.c.session_id == view.session.id, tuple_(*_PAIR) == pair)
    )


def every(view: SessionView) -> Sequence[tuple[int, int]]:
    query = select(*_PAIR).where(doubtful_pairs.c.session_id == view.session.id).order_by(*_PAIR)
    return [(later, earlier) for later, earlier in view.connection.execute(query)]


def undecided(view: SessionView, after: tuple[int, int], limit: int) -> Sequence[tuple[int, int]]:
    """The pairs past `after` that have not been grouped since."""

    def group_of(position: ColumnElement[int]) -> ColumnElement[int]:
        of_record = (record_states.c.session_id == view.session.id) & (record_states.c.position == position)
        return select(record_states.c.group_id).where(of_record).scalar_subquery()

    query = select(*_PAIR).where(
        doubtful_pairs.c.session_id == view.session.id, tuple_(*_PAIR) > after, group_of(_PAIR[0]) != group_of(_PAIR[1])
    )
    return [(later, earlier) for later, earlier in view.connection.execute(query.order_by(*_PAIR).limit(limit))]
