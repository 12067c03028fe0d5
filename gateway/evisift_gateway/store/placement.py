"""Decides, for each incoming record, whether the session has it already or it is new."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from evisift.internal.references import Entry
from evisift.internal.references.identity import distinct_id, is_same_paper
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AlreadyExistsError
from evisift.internal.session.records import Record
from evisift_gateway.store import imports, records
from evisift_gateway.store.corrections import is_replaced
from evisift_gateway.store.transactions import SessionView


class IfIdTaken(Enum):
    """What to do with a record whose id the session has, with other content."""

    REFUSE = auto()
    REPLACE = auto()
    # Keep the stored record, and add this one under another id if it is another paper.
    # Two exports that both number their rows from 1 hold different papers, and neither may be dropped.
    RENAME = auto()


@dataclass
class Placement:
    # Every entry, with the position that its record has or will have.
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    # The records to append and the ones to overwrite, by position.
    new: dict[int, Record] = field(default_factory=dict)
    replaced: dict[int, Record] = field(default_factory=dict)
    # For stored records that stay as they are: the same paper, as a file has it.
    variants: dict[int, Record] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def place(view: SessionView, entries: Sequence[Entry], if_id_taken: IfIdTaken, source: str) -> Placement:
    placement, next_position = Placement(), view.session.record_count
    known = records.by_id(view, {entry.record.record_id for entry in entries})
    for entry in entries:
        record = entry.record
        while if_id_taken is IfIdTaken.RENAME and (taken := known.get(record.record_id)):
            if is_same_paper(record, taken[1]):
                break
            record = replace(record, record_id=distinct_id(record))
            known |= records.by_id(view, [record.record_id])
        position, stored = known.setdefault(record.record_id, (next_position, record))
        if position == next_position:
            placement.new[position] = record
            next_position += 1
            if record is not entry.record:
                placement.warnings.append(
                    f"The session has another record with the id {entry.record.record_id!r}, "
                    f"so this one is {record.record_id!r}."
                )
        elif stored != record and if_id_taken is IfIdTaken.REPLACE:
            placement.replaced[position] = record
        elif stored != record and if_id_taken is IfIdTaken.REFUSE:
            raise _id_taken(f"records[{entry.line}].record_id", record.record_id)
        elif stored != record and position not in placement.new:
            placement.variants[position] = record
        placement.entries.append((position, entry))
    if source and placement.replaced:
        _refuse_other_papers(view, placement, dict(known.values()), source)
    limits.check("session", next_position, limits.RECORDS_PER_SESSION, "records", "Split the review.")
    return placement


def _refuse_other_papers(view: SessionView, placement: Placement, stored: Mapping[int, Record], source: str) -> None:
    """Two sources may number their records alike. One must not put its papers under the other's votes."""
    brought_by = imports.brought_by(view, placement.replaced)
    own = {each.number for each in imports.stored(view) if each.source == source}
    for position, entry in placement.entries:
        if position in placement.replaced and own.isdisjoint(brought_by[position]):
            old, new = stored[position], entry.record
            shares_an_id = any(one and one == other for one, other in ((old.doi, new.doi), (old.pmid, new.pmid)))
            if not shares_an_id and is_replaced(old.title or old.abstract, new.title or new.abstract):
                field = f"records[{entry.line}].record_id"
                raise AlreadyExistsError(
                    f"{field}: {new.record_id!r} is another paper, which {source!r} did not bring. "
                    "Give this record another id, or replace that one with UpdateRecords.",
                    reason="RECORD_ID_TAKEN",
                    field=field,
                )


def _id_taken(field: str, record_id: str) -> AlreadyExistsError:
    return AlreadyExistsError(
        f"{field}: the session already has {record_id!r}, with other content. "
        "Correct it with UpdateRecords or update_existing, or give this record another id.",
        reason="RECORD_ID_TAKEN",
        field=field,
    )
