"""ImportFile: a reference file's records and earlier decisions."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from evisift.internal.references import Entry, distinct_id, read_bytes
from evisift.internal.references.identity import derived_id
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import ExhaustedError, InvalidInputError
from evisift.internal.session.records import Record
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.exports import WITHDRAWN_NOTE
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import decision_from
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import records, votes
from evisift_gateway.store.intake import Appended, Intake
from evisift_gateway.store.transactions import Receipt, SessionView, SessionWrite, Transactions

IMPORT_REVIEWER = "import"
# A file is stored in pieces, because SQLite has one writer and other sessions' votes must get in between.
_ENTRIES_PER_WRITE = 1_000
# Each import holds its whole file in memory.
_IMPORTS_AT_ONCE = 4


@dataclass
class _Piece:
    """Some entries, sorted against what the session already has."""

    new: list[Record] = field(default_factory=list)
    # Each entry with the position that it has or will have.
    placed: list[tuple[int, Entry]] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)


class FileImport:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings
        self._slots = threading.Semaphore(_IMPORTS_AT_ONCE)

    def run(self, tenant: str, request: api.ImportFileRequest) -> api.ImportFileResponse:
        checks.text("file_name", request.file_name, limits.TITLE_CHARS)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)
        if (earlier := self._transactions.replay(receipt, api.ImportFileResponse)) is not None:
            return earlier
        if not self._slots.acquire(blocking=False):
            raise ExhaustedError(f"This gateway is at its limit of {_IMPORTS_AT_ONCE} imports. Try again shortly.")
        try:
            response = self._import(tenant, request, receipt, session.record_count)
        finally:
            self._slots.release()
        self._rankings.prepare(request.session, response.version)
        return response

    def _import(
        self, tenant: str, request: api.ImportFileRequest, receipt: Receipt, record_count: int
    ) -> api.ImportFileResponse:
        try:
            read = read_bytes(request.content, request.file_name or "the file")
        except InvalidInputError as error:
            raise InvalidInputError(f"content: {error}", reason=error.reason, field="content") from None
        limits.check("session", record_count + len(read.entries), limits.RECORDS_PER_SESSION, "records", "Split it.")
        total = api.ImportFileResponse(
            format=read.format,
            skipped_count=len(read.skipped),
            skipped=[api.SkippedEntry(line=each.line, reason=each.reason) for each in read.skipped[: limits.PAGE_SIZE]],
            warnings=read.warnings[: limits.PAGE_SIZE],
        )
        if any(entry.duplicate_of or entry.note.startswith(WITHDRAWN_NOTE) for entry in read.entries):
            _warn(
                total,
                "The file's marks of duplicates and withdrawn records are not imported. ImportSession keeps them.",
            )
        entries = (
            [replace(entry, decision=None) for entry in read.entries] if request.ignore_decisions else read.entries
        )
        no_receipt = Receipt(tenant, api.ImportFileRequest())
        for start in range(0, max(len(entries), 1), _ENTRIES_PER_WRITE):
            # Only the last piece answers for the request, so a retry completes an import that was cut short.
            is_last = start + _ENTRIES_PER_WRITE >= len(entries)
            piece = entries[start : start + _ENTRIES_PER_WRITE]
            total = self._store(tenant, request.session, receipt if is_last else no_receipt, piece, total)
        return total

    def _store(
        self, tenant: str, name: str, receipt: Receipt, entries: Sequence[Entry], so_far: api.ImportFileResponse
    ) -> api.ImportFileResponse:
        def choose(view: SessionView) -> tuple[list[Record], _Piece]:
            piece = _sort(view, entries)
            return piece.new, piece

        def finish(write: SessionWrite, appended: Appended, piece: _Piece) -> api.ImportFileResponse:
            total = api.ImportFileResponse()
            total.CopyFrom(so_far)
            total.version = write.version
            total.added_count += len(piece.new)
            total.unchanged_count += len(entries) - len(piece.new)
            total.duplicate_count += appended.duplicate_count
            _import_decisions(write, appended, piece, total)
            for taken, given in piece.renamed:
                _warn(total, f"The session has another record with the id {taken!r}, so this one is {given!r}.")
            return total

        return self._intake.append(tenant, name, receipt, api.ImportFileResponse, choose, finish)


def _is_same_paper(read: Record, stored: Record) -> bool:
    """Of two records with one id. Formats differ in spacing, and in which details they hold at all."""
    # An id made from the content can only be this record's, even if the stored one was corrected since.
    if read.record_id.endswith(derived_id(read)):
        return True

    def squeezed(record: Record) -> list[str]:
        parts = record.title, record.abstract, record.doi, record.pmid, record.year, "".join(record.authors)
        return ["".join(part.casefold().split()) for part in parts]

    ours, theirs = squeezed(read), squeezed(stored)
    return ours[:2] == theirs[:2] and all(len({one, other} - {""}) < 2 for one, other in zip(ours, theirs, strict=True))


def _sort(view: SessionView, entries: Sequence[Entry]) -> _Piece:
    piece, positions = _Piece(), count(view.session.record_count)
    known = records.by_id(view, [entry.record.record_id for entry in entries])
    for entry in entries:
        record = entry.record
        # Two exports that both number their rows from 1 hold different papers. Neither may be dropped.
        while record.record_id in known and not _is_same_paper(record, known[record.record_id][1]):
            record = replace(record, record_id=distinct_id(record))
            known |= records.by_id(view, [record.record_id])
        if record.record_id not in known:
            known[record.record_id] = next(positions), record
            piece.new.append(record)
            if record is not entry.record:
                piece.renamed.append((entry.record.record_id, record.record_id))
        piece.placed.append((known[record.record_id][0], entry))
    return piece


def _import_decisions(write: SessionWrite, appended: Appended, piece: _Piece, total: api.ImportFileResponse) -> None:
    decided = [(position, entry, decision_from(entry.decision)) for position, entry in piece.placed if entry.decision]
    appended.states.load([position for position, _, _ in decided])
    added = []
    for position, entry, decision in decided:
        record = appended.states[position]
        if not record.read_order:
            is_final, note = decision != resources.DECISION_MAYBE, entry.note[: limits.NOTE_CHARS]
            added.append(votes.NewVote(position, IMPORT_REVIEWER, decision, is_final, note))
        elif all(vote.decision != decision for vote in record.standing):
            _warn(total, f"Line {entry.line}: the record was already voted on, so '{entry.decision}' was left out.")
    votes.append(write, appended.states, added)
    total.decision_count += len(added)


def _warn(total: api.ImportFileResponse, warning: str) -> None:
    if len(total.warnings) < limits.PAGE_SIZE:
        total.warnings.append(warning)
    elif len(total.warnings) == limits.PAGE_SIZE:
        total.warnings.append("There are more warnings than can be listed.")
