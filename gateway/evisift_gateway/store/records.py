"""The text of a session's records."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, insert, select, update

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session.fingerprints import record_digest
from evisift.internal.session.records import Record
from evisift.internal.store.lookups import SESSION, at_keys, at_positions, keys, with_record
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import RECORDS_BY_ID, STATES_BY_STATE, edits, record_states, records
from evisift_gateway.store.transactions import SessionView, SessionWrite

_ROWS_PER_READ = 1_000
_DETAILS = ("authors", "year", "journal", "volume", "issue", "pages", "doi", "pmid", "extra_fields")
RECORD_ID = func.coalesce(records.c.former_id, records.c.record_id).label("record_id")
_OF_SESSION = records.c.session_id == SESSION
_WITH_IDS = at_keys(records.c.record_id, RECORDS_BY_ID.of())
_POSITIONS = Prepared(select(*records.c["record_id", "position"]).select_from(_WITH_IDS))
_BY_ID = select(records).select_from(_WITH_IDS)
_BY_POSITION = Prepared(select(records).select_from(at_positions(records)))
_NAMES = select(records.c.position, RECORD_ID, records.c.title).select_from(at_positions(records))
_WITH_STATES = select(records, *(column for column in record_states.c if not column.primary_key))
_WITH_STATES_AT = _WITH_STATES.select_from(with_record(at_positions(record_states), record_states, records))
_WITH_STATES_AFTER = (
    _WITH_STATES.select_from(with_record(record_states, record_states, records))
    .where(record_states.c.position > bindparam("after"))
    .order_by(record_states.c.position)
    .limit(bindparam("limit"))
)


def columns(record: Record) -> dict[str, Any]:
    details = {name: value for name in _DETAILS if (value := getattr(record, name))}
    return {"title": record.title, "abstract": record.abstract, "keywords": record.keywords, "details": details}


def from_row(row: Row[Any]) -> Record:
    lists: dict[str, Any] = {
        "authors": tuple(row.details.get("authors", ())),
        "extra_fields": tuple((name, value) for name, value in row.details.get("extra_fields", ())),
    }
    return Record(row.record_id, row.title, row.abstract, tuple(row.keywords), **(row.details | lists))


def append(write: SessionWrite, first_position: int, added: Iterable[Record], removed: Collection[int] = ()) -> None:
    """Only an archive brings records that are `removed` already."""
    shared = {"session_id": write.session.id, "text_version": write.version}
    rows = [
        {**shared, "position": position, "record_id": record.record_id, "former_id": None, **columns(record)}
        for position, record in enumerate(added, first_position)
    ]
    for position in removed:
        row = rows[position - first_position]
        row.update(former_id=row["record_id"], record_id=_unused_id())
        write.count_up("removed_count")
    if rows:
        write.connection.execute(insert(records), rows)
        write.changes.update(record_count=first_position + len(rows), text_version=write.version)


def replace(write: SessionWrite, by_position: dict[int, Record]) -> None:
    rows = [
        {"session": write.session.id, "at": position, "text_version": write.version, **columns(record)}
        for position, record in by_position.items()
    ]
    if rows:
        _note_edits(write, by_position)
        write.connection.execute(update(records).where(_OF_SESSION, records.c.position == bindparam("at")), rows)
        write.changes.update(text_version=write.version, regroup_version=write.version)


def blank(write: SessionWrite, positions: Collection[int]) -> None:
    """Take the text from removed records, and free their ids."""
    shared = {"session": write.session.id, "text_version": write.version}
    rows = [{**shared, "at": at, "record_id": _unused_id(), **columns(Record(""))} for at in positions]
    if rows:
        _note_edits(write, positions)
        statement = update(records).where(_OF_SESSION, records.c.position == bindparam("at"))
        write.connection.execute(statement.values(former_id=records.c.record_id), rows)
        write.changes.update(text_version=write.version, regroup_version=write.version)
        write.count_up("removed_count", len(rows))


def edited_since(view: SessionView, version: int) -> list[int]:
    """The records whose content differs from that at this version, but for the removed ones."""
    later = select(edits).where(edits.c.session_id == view.session.id, edits.c.version > version)
    before = {
        row.position: row.digest_before for row in view.connection.execute(later.order_by(edits.c.version.desc()))
    }
    return [
        row.position for row in _rows_at(view, before) if not row.former_id and _digest(row) != before[row.position]
    ]


def _note_edits(write: SessionWrite, positions: Collection[int]) -> None:
    rows = _rows_at(write, positions)
    write.insert(
        edits, ({"version": write.version, "position": row.position, "digest_before": _digest(row)} for row in rows)
    )


def _rows_at(view: SessionView, positions: Collection[int]) -> Iterator[Row[Any]]:
    wanted = sorted(positions)
    for start in range(0, len(wanted), _ROWS_PER_READ):
        yield from _BY_POSITION.rows(view.connection, keys(view.session.id, wanted[start : start + _ROWS_PER_READ]))


def _digest(row: Row[Any]) -> str:
    return record_digest(from_row(row))


def _unused_id() -> str:
    return secrets.token_hex(16)


def positions_of(view: SessionView, record_ids: Sequence[str], field: str, first_index: int = 0) -> list[int]:
    """The position of each id. `field` names an unknown one in the error, with {} for its index."""
    found = {row[0]: row[1] for row in _POSITIONS.rows(view.connection, keys(view.session.id, record_ids))}
    for index, record_id in enumerate(record_ids, first_index):
        if record_id not in found:
            raise NotFoundError(
                f"{field.format(index)}: {view.session.name} has no record {record_id!r}. Add it with AddRecords.",
                reason="RECORD_NOT_FOUND",
                field=field.format(index),
            )
    return [found[record_id] for record_id in record_ids]


def by_id(view: SessionView, record_ids: Collection[str]) -> dict[str, tuple[int, Record]]:
    rows = view.connection.execute(_BY_ID, keys(view.session.id, record_ids))
    return {row.record_id: (row.position, from_row(row)) for row in rows}


def by_position(view: SessionView, positions: Collection[int]) -> dict[int, Record]:
    return {row.position: from_row(row) for row in _rows_at(view, positions)}


def names(view: SessionView, positions: Collection[int]) -> dict[int, Row[Any]]:
    """The `record_id` and `title` of each position."""
    return {row.position: row for row in view.connection.execute(_NAMES, keys(view.session.id, positions))}


def with_states(
    view: SessionView,
    *,
    after: int = -1,
    limit: int = _ROWS_PER_READ,
    states: Collection[int] = (),
    positions: Collection[int] = (),
    where: Iterable[ColumnElement[bool]] = (),
) -> Sequence[Row[Any]]:
    """Records with their state's columns, by position. An empty filter lets all through."""
    after = min(after, view.session.record_count)
    if positions:
        query = _WITH_STATES_AT.where(*where)
        found = view.connection.execute(query, keys(view.session.id, (at for at in positions if at > after)))
        rows = [row for row in found if not states or row.state in states]
    else:
        # Each state is a range of its own in the index.
        ranges: list[ColumnElement[bool]] = [
            STATES_BY_STATE.of() & (record_states.c.state == state) for state in states
        ]
        query, page = _WITH_STATES_AFTER.where(*where), {"session": view.session.id, "after": after, "limit": limit}
        rows = [
            row
            for each in ranges or [record_states.c.session_id == SESSION]
            for row in view.connection.execute(query.where(each), page)
        ]
    return sorted(rows, key=lambda row: row.position)[:limit]


def scan(view: SessionView, start: int = 0) -> Iterator[Row[Any]]:
    """Every record from `start` on, with its state."""
    for first in range(start, view.session.record_count, _ROWS_PER_READ):
        yield from with_states(view, after=first - 1)
