"""Pairs of records that may be one paper, and pairs that a person said are two. Each is (later, earlier) position."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Row, Table, bindparam, delete, select

from evisift.internal.store.schema import distinct_pairs, doubtful_pairs, record_states
from evisift_gateway.store.transactions import SessionView

Pair = tuple[int, int]


def add_doubtful(view: SessionView, pairs: Collection[Pair]) -> None:
    """They must be new."""
    view.insert(doubtful_pairs, map(_columns, dict.fromkeys(pairs)))


def doubt_again(view: SessionView, pairs: Collection[Pair]) -> None:
    for table in (doubtful_pairs, distinct_pairs):
        _delete(view, table, pairs)
    add_doubtful(view, pairs)


def keep_apart(view: SessionView, pair: Pair, was_grouped: bool) -> None:
    for table in (doubtful_pairs, distinct_pairs):
        _delete(view, table, [pair])
    view.insert(distinct_pairs, [{**_columns(pair), "was_grouped": was_grouped}])


def unmark(view: SessionView, one_group: int, other_group: int) -> Sequence[Row[Any]]:
    """Forget that these two groups were kept apart, and return the pairs that said so."""
    marks = [row for row in distinct(view) if _groups(row) == {one_group, other_group}]
    _delete(view, distinct_pairs, [(row.position, row.original) for row in marks])
    return marks


def split_from(view: SessionView, group: int) -> list[int]:
    """The records that someone split from this group."""
    marks = (row for row in distinct(view) if row.was_grouped and group in _groups(row) and len(_groups(row)) == 2)
    return [row.original if row.one_group == group else row.position for row in marks]


def end_doubts(view: SessionView, pairs: Collection[Pair]) -> set[Pair]:
    """Returns those of the pairs that were still in doubt."""
    found = {*map(_ordered, pairs)} & {(row.position, row.original) for row in doubtful(view)} if pairs else set()
    _delete(view, doubtful_pairs, found)
    return found


def doubtful(view: SessionView) -> Sequence[Row[Any]]:
    return _with_groups(view, doubtful_pairs)


def distinct(view: SessionView) -> Sequence[Row[Any]]:
    return _with_groups(view, distinct_pairs)


def undecided(view: SessionView) -> list[Pair]:
    """One doubtful pair for any two groups that nobody has merged or kept apart."""
    return _one_for_two_groups(doubtful(view), {_groups(row) for row in distinct(view)})


def kept_apart(view: SessionView) -> list[Pair]:
    return _one_for_two_groups(distinct(view), set())


def hand_over(view: SessionView, heirs: Mapping[int, int | None]) -> None:
    """For records that are being removed: each one's pairs pass to the member of its group that stays, if one does."""
    for table in (doubtful_pairs, distinct_pairs):
        rows = {(row.position, row.original): row for row in _with_groups(view, table)}
        moving = [pair for pair in rows if not heirs.keys().isdisjoint(pair)]
        passed = {}
        for pair in moving:
            one, other = (heirs.get(position, position) for position in pair)
            if one is not None and other is not None and one != other and _ordered((one, other)) not in rows:
                kept = {column.name: rows[pair]._mapping[column] for column in table.c}
                passed[_ordered((one, other))] = kept | _columns((one, other))
        _delete(view, table, moving)
        view.insert(table, passed.values())


def _columns(pair: Pair) -> dict[str, int]:
    return {"position": max(pair), "original": min(pair)}


def _ordered(pair: Pair) -> Pair:
    return max(pair), min(pair)


def _groups(row: Row[Any]) -> frozenset[int]:
    return frozenset((row.one_group, row.other_group))


def _one_for_two_groups(rows: Iterable[Row[Any]], decided: set[frozenset[int]]) -> list[Pair]:
    first: dict[frozenset[int], Pair] = {}
    for row in rows:
        if len(groups := _groups(row)) == 2 and groups not in decided:
            first.setdefault(groups, (row.position, row.original))
    return list(first.values())


def _with_groups(view: SessionView, table: Table) -> Sequence[Row[Any]]:
    groups = (
        select(record_states.c.group_id)
        .where(record_states.c.session_id == view.session.id, record_states.c.position == position)
        .scalar_subquery()
        .label(name)
        for name, position in (("one_group", table.c.position), ("other_group", table.c.original))
    )
    query = select(table, *groups).where(table.c.session_id == view.session.id)
    return view.connection.execute(query.order_by(table.c.position, table.c.original)).all()


def _delete(view: SessionView, table: Table, pairs: Collection[Pair]) -> None:
    if pairs:
        named = table.c.position == bindparam("later"), table.c.original == bindparam("earlier")
        statement = delete(table).where(table.c.session_id == view.session.id, *named)
        view.connection.execute(statement, [{"later": max(pair), "earlier": min(pair)} for pair in pairs])
