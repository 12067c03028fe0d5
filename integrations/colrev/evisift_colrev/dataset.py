"""CoLRev's records, which are the only truth about a prescreen."""

from collections.abc import Collection
from typing import Any

from colrev.constants import Fields, FieldValues, RecordState
from colrev.ops.prescreen import Prescreen
from colrev.record.record import Record as ColrevRecord

from evisift import Decision, Record
from evisift_colrev.terminal import uninterrupted

Entry = dict[str, Any]

# CoLRev has no state for "unread". Like its own automatic exclusions, these records carry a reason.
UNREAD_REASON = "unread after evisift stop"
_PREPARED_STATES = RecordState.get_post_x_states(state=RecordState.md_processed)


class Dataset:
    def __init__(self, operation: Prescreen, entries: dict[str, Entry]) -> None:
        self._operation = operation
        self._manager = operation.review_manager
        self._entries = entries
        # CoLRev hands the same dictionary to each package in turn, and not all of them keep it up to date.
        entries.update(self._manager.dataset.load_records_dict())

    def records(self) -> dict[str, Record]:
        return {key: _record(entry) for key, entry in self._entries.items() if _is_for_people(entry)}

    def decisions(self) -> dict[str, Decision.ValueType]:
        return {
            key: Decision.DECISION_EXCLUDE if _is_excluded(entry) else Decision.DECISION_INCLUDE
            for key, entry in self._entries.items()
            if _is_for_people(entry) and not _is_waiting(entry) and not _is_set_aside(entry)
        }

    def waiting_ids(self) -> list[str]:
        return [key for key, entry in self._entries.items() if _is_waiting(entry)]

    def unprepared_count(self) -> int:
        return sum(entry[Fields.STATUS] not in _PREPARED_STATES for entry in self._entries.values())

    def record(self, record_id: str) -> Record:
        return _record(self._entries[record_id])

    def include_flagged(self) -> None:
        """CoLRev includes these after the last package. The stop has to know of them before."""
        for record_id in self.waiting_ids():
            if self._entries[record_id].get("include_flag") == "1":
                self.decide(record_id, include=True)

    def decide(self, record_id: str, *, include: bool) -> None:
        entry = self._entries[record_id]
        with uninterrupted():
            # A reason left from an earlier exclusion would make this one look automatic.
            entry.pop(Fields.PRESCREEN_EXCLUSION, None)
            self._operation.prescreen(record=ColrevRecord(entry), prescreen_inclusion=include)

    def set_aside_waiting(self) -> None:
        with uninterrupted():
            # Not by CoLRev's prescreen_exclude, which drops fields that a record needs if it comes back.
            for entry in filter(_is_waiting, self._entries.values()):
                ColrevRecord(entry).set_status(RecordState.rev_prescreen_excluded)
                entry[Fields.PRESCREEN_EXCLUSION] = UNREAD_REASON
            self._manager.dataset.save_records_dict(self._entries)

    def bring_back(self, record_ids: Collection[str]) -> int:
        """Let those of the records that were set aside wait again, and count them."""
        returning = [self._entries[key] for key in record_ids if key in self._entries]
        returning = list(filter(_is_set_aside, returning))
        if returning:
            with uninterrupted():
                for entry in returning:
                    ColrevRecord(entry).set_status(RecordState.md_processed)
                    del entry[Fields.PRESCREEN_EXCLUSION]
                self._manager.dataset.save_records_dict(self._entries)
        return len(returning)

    def commit(self, message: str, *, by_person: bool) -> None:
        """Does nothing if nothing has changed."""
        with uninterrupted():
            self._manager.create_commit(msg=message, manual_author=by_person)


def _is_waiting(entry: Entry) -> bool:
    return bool(entry[Fields.STATUS] == RecordState.md_processed)


def _is_excluded(entry: Entry) -> bool:
    return bool(entry[Fields.STATUS] == RecordState.rev_prescreen_excluded)


def _is_set_aside(entry: Entry) -> bool:
    return _is_excluded(entry) and entry.get(Fields.PRESCREEN_EXCLUSION) == UNREAD_REASON


def _is_for_people(entry: Entry) -> bool:
    """An exclusion for a year, a language or a retraction says nothing of relevance, so the model must not learn it."""
    is_out_of_scope = _is_excluded(entry) and entry.get(Fields.PRESCREEN_EXCLUSION, UNREAD_REASON) != UNREAD_REASON
    return entry[Fields.STATUS] in _PREPARED_STATES and not is_out_of_scope


def _record(entry: Entry) -> Record:
    def text(field: str) -> str:
        value = str(entry.get(field, "")).strip()
        return "" if value == FieldValues.UNKNOWN else value

    def parts(field: str, separator: str) -> list[str]:
        return [part.strip() for part in text(field).split(separator) if part.strip()]

    return Record(
        record_id=entry[Fields.ID],
        # The gateway refuses a record without any text.
        title=text(Fields.TITLE) or "(no title)",
        abstract=text(Fields.ABSTRACT),
        keywords=parts(Fields.KEYWORDS, ","),
        authors=parts(Fields.AUTHOR, " and "),
        year=text(Fields.YEAR),
        journal=text(Fields.JOURNAL) or text(Fields.BOOKTITLE),
        doi=text(Fields.DOI),
    )
