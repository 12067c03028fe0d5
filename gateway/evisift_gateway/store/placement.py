"""Decides, for each incoming record, whether the session has it already or it is new."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from evisift.internal.references import Entry
from evisift.internal.references.identity import distinct_id, is_same_paper
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AlreadyExistsError
from evisift.internal.session.records import Record
from evisift_gateway.store import records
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
    warnings: list[str] = field(default_factory=list)


def place(view: SessionView, entries: Sequence[Entry], if_id_taken: IfIdTaken) -> Placement:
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
        placement.entries.append((position, entry))
    limits.check("session", next_position, limits.RECORDS_PER_SESSION, "records", "Split the review.")
    return placement


def _id_taken(field: str, record_id: str) -> AlreadyExistsError:
    return AlreadyExistsError(
        f"{field}: the session already has {record_id!r}, with other content. "
        "Correct it with UpdateRecords or update_existing, or give this record another id.",
        reason="RECORD_ID_TAKEN",
        field=field,
    )
