"""Imports, and which records each one brought."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, func, literal, select, union_all, update

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.store.lookups import SESSION, any_row, at_positions, keys
from evisift.internal.store.schema import import_records, imports, record_states
from evisift_gateway.requests.messages import import_name
from evisift_gateway.store.states import every_duplicate
from evisift_gateway.store.transactions import SessionView, SessionWrite

# The records that came with no source. This import has no row: `record_states.unsourced` marks its records.
UNSOURCED = 0


@dataclass
class Import:
    number: int = UNSOURCED
    create_time: int = 0
    source: str = ""
    search_date: str = ""
    file_name: str = ""
    format: str = ""
    digest: str = ""
    known_studies: bool = False
    record_count: int = 0
    decision_count: int = 0
    skipped_count: int = 0
    warnings: list[str] = field(default_factory=list)
    unfinished: bool = False

    def warn(self, warnings: Iterable[str]) -> list[str]:
        """Add the warnings that are new, up to a page of them, and return them all."""
        self.warnings = list(dict.fromkeys([*self.warnings, *warnings]))
        if len(self.warnings) > limits.PAGE_SIZE:
            self.warnings[limits.PAGE_SIZE :] = ["There are more warnings than can be listed."]
        return self.warnings


def stored(view: SessionView, *where: ColumnElement[bool]) -> list[Import]:
    query = select(*imports.c[tuple(Import.__annotations__)]).where(imports.c.session_id == view.session.id)
    return [Import(*row) for row in view.connection.execute(query.where(*where).order_by(imports.c.number))]


def every(view: SessionView) -> list[Import]:
    of_session = record_states.c.session_id == view.session.id
    count = view.connection.execute(select(func.count()).where(of_session, record_states.c.unsourced)).scalar_one()
    unsourced = Import(create_time=view.session.create_time, record_count=count)
    return [unsourced] * bool(count) + stored(view)


def with_counts(view: SessionView, listed: Iterable[Import]) -> Iterator[dict[str, Any]]:
    """The fields of each, and the two counts that depend on the other imports and on the groups.

    A record counts as added by the first import that holds it, and a group's first record as no duplicate.
    """
    links = union_all(
        select(*import_records.c["position", "import_number"]).where(import_records.c.session_id == SESSION),
        select(record_states.c.position, literal(UNSOURCED)).where(
            record_states.c.session_id == SESSION, record_states.c.unsourced
        ),
    ).subquery()
    first = select(func.min(links.c.import_number).label("number")).group_by(links.c.position).subquery()
    counted = select(first.c.number, func.count()).group_by(first.c.number)
    added = Counter({row[0]: row[1] for row in view.connection.execute(counted, {"session": view.session.id})})
    originals = every_duplicate(view)
    groups: dict[int, list[int]] = defaultdict(list)
    for position, numbers in brought_by(view, {*originals, *originals.values()}).items():
        groups[originals.get(position, position)].append(numbers[0])
    duplicates = Counter(number for numbers in groups.values() for number in sorted(numbers)[1:])
    for each in listed:
        added_count = each.record_count if each.known_studies else added[each.number]
        yield asdict(each) | {"added_count": added_count, "duplicate_count": duplicates[each.number]}


def named(view: SessionView, wanted: str, field: str) -> Import:
    for each in every(view):
        if import_name(view.session.name, each.number) == wanted:
            return each
    raise NotFoundError(
        f"{field}: there is no import {wanted!r}. ListImports gives the names.", reason="IMPORT_NOT_FOUND", field=field
    )


def resume(write: SessionWrite, wanted: Import) -> Import:
    """The session's import of this file or search, or else a new one. The caller then saves it."""
    if wanted == Import():
        return Import(UNSOURCED)
    # A file is known by its bytes, and a series of AddRecords by its search.
    identity = ("known_studies", "digest", *(() if wanted.digest else ("source", "search_date")))
    for each in stored(write, *(imports.c[column] == getattr(wanted, column) for column in identity)):
        if each.source and wanted.source not in ("", each.source):
            each.warn([f"The file was sent again, so its source is now {wanted.source!r} and not {each.source!r}."])
        each.source, each.search_date = wanted.source or each.source, wanted.search_date or each.search_date
        return each
    new = replace(wanted, number=write.count_up("import_count") + 1, create_time=write.now)
    write.insert(imports, [asdict(new)])
    return new


def save(write: SessionWrite, changed: Import) -> None:
    if changed.number != UNSOURCED:
        row = update(imports).filter_by(session_id=write.session.id, number=changed.number)
        write.connection.execute(row.values(asdict(changed)))


def count_unfinished(write: SessionWrite) -> None:
    write.changes["unfinished_import_count"] = len(stored(write, imports.c.unfinished))


def bring(write: SessionWrite, into: Import, positions: Collection[int]) -> None:
    """Count these records in the import, once however often they come."""
    if into.number != UNSOURCED:
        brought = brought_by(write, positions)
        fresh = {position: [into.number] for position in positions if into.number not in brought[position]}
        link(write, fresh)
        into.record_count += len(fresh)


def link(write: SessionWrite, numbers: Mapping[int, Sequence[int]]) -> None:
    rows = ({"position": at, "import_number": each} for at in numbers for each in numbers[at] if each != UNSOURCED)
    write.insert(import_records, rows)


def brought_by(view: SessionView, positions: Collection[int] | None = None) -> dict[int, list[int]]:
    """The numbers of the imports that brought each record, rising. Without `positions`, of every record."""
    found: dict[int, list[int]] = defaultdict(list)
    unsourced = select(record_states.c.position, literal(UNSOURCED)).where(record_states.c.unsourced)
    for table, query in (
        (record_states, unsourced),
        (import_records, select(*import_records.c["position", "import_number"])),
    ):
        asked = (
            query.where(table.c.session_id == SESSION) if positions is None else query.select_from(at_positions(table))
        )
        for position, number in sorted(view.connection.execute(asked, keys(view.session.id, positions or ()))):
            found[position].append(number)
    return found


def holds(number: int) -> ColumnElement[bool]:
    """A condition on record_states: this import brought the record."""
    if number == UNSOURCED:
        return record_states.c.unsourced.is_(True)
    same = (import_records.c[column] == record_states.c[column] for column in ("session_id", "position"))
    return any_row(*same, import_records.c.import_number == number)


def remove(write: SessionWrite, number: int) -> None:
    write.delete(imports, number=number)
    write.delete(import_records, import_number=number)
    count_unfinished(write)
