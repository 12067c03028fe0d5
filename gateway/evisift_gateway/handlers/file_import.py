"""ImportFile: a reference file's records and earlier decisions."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Row

from evisift.internal.references import Entry, distinct_id, read_bytes
from evisift.internal.references.identity import derived_id
from evisift.internal.references.markup import without_markup
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AbortedError, ExhaustedError, InvalidInputError
from evisift.internal.session.records import Record
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.exports import WITHDRAWN_NOTE
from evisift_gateway.handlers.imports import add_known_studies, search_of
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import import_name
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import imported_decisions, imports, records
from evisift_gateway.store.imported_decisions import Decider
from evisift_gateway.store.imports import Import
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


class _Upload(NamedTuple):
    tenant: str
    session: Row[Any]
    search: Import
    decider: Decider


class FileImport:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings
        self._slots = threading.Semaphore(_IMPORTS_AT_ONCE)

    def run(self, tenant: str, request: api.ImportFileRequest) -> api.ImportFileResponse:
        checks.text("file_name", request.file_name, limits.TITLE_CHARS)
        checks.required_text("reviewer", request.reviewer or IMPORT_REVIEWER)
        if request.decisions_as_votes and request.ignore_decisions:
            raise checks.invalid("decisions_as_votes", "cannot go with ignore_decisions. Give one of them.")
        search = search_of(request)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)
        if (earlier := self._transactions.replay(receipt, api.ImportFileResponse)) is not None:
            return earlier
        if not self._slots.acquire(blocking=False):
            raise ExhaustedError(f"This gateway is at its limit of {_IMPORTS_AT_ONCE} imports. Try again shortly.")
        try:
            entries, total = _read(request, session.record_count)
            search.file_name, search.digest = request.file_name, hashlib.sha256(request.content).hexdigest()
            search.format, search.skipped_count = total.format, total.skipped_count
            decider = Decider(request.reviewer or IMPORT_REVIEWER, request.decisions_as_votes)
            store = self._teach if search.known_studies else self._store_in_pieces
            response = store(_Upload(tenant, session, search, decider), receipt, entries, total)
        finally:
            self._slots.release()
        self._rankings.prepare(session.key, response.version)
        return response

    def _teach(
        self, upload: _Upload, receipt: Receipt, entries: Sequence[Entry], total: api.ImportFileResponse
    ) -> api.ImportFileResponse:
        studies = [entry.record for entry in entries if entry.decision != "exclude"]
        if excluded := len(entries) - len(studies):
            _warn(
                total, f"Known studies count as relevant, so those that the file excludes ({excluded:,}) were left out."
            )

        def teach(write: SessionWrite) -> api.ImportFileResponse:
            into = imports.resume(write, upload.search)
            total.added_count, _ = add_known_studies(write, into, studies)
            total.unchanged_count = len(studies) - total.added_count
            return _saved(write, into, total)

        return self._transactions.write(upload.tenant, upload.session, receipt, api.ImportFileResponse, teach)

    def _store_in_pieces(
        self, upload: _Upload, receipt: Receipt, entries: Sequence[Entry], total: api.ImportFileResponse
    ) -> api.ImportFileResponse:
        no_receipt = Receipt(upload.tenant, api.ImportFileRequest())
        for start in range(0, max(len(entries), 1), _ENTRIES_PER_WRITE):
            # Only the last piece answers for the request, so a retry completes an import that was cut short.
            is_last = start + _ENTRIES_PER_WRITE >= len(entries)
            total = self._store(
                upload, receipt if is_last else no_receipt, entries[start : start + _ENTRIES_PER_WRITE], total
            )
        return total

    def _store(
        self, upload: _Upload, receipt: Receipt, entries: Sequence[Entry], so_far: api.ImportFileResponse
    ) -> api.ImportFileResponse:
        def choose(view: SessionView) -> tuple[list[Record], _Piece]:
            piece = _sort(view, entries)
            return piece.new, piece

        def finish(write: SessionWrite, appended: Appended, piece: _Piece) -> api.ImportFileResponse:
            into, total = imports.resume(write, upload.search), api.ImportFileResponse()
            if so_far.import_name not in ("", import_name(write.session.name, into.number)):
                raise AbortedError("The import was undone while its file was being stored.", reason="IMPORT_UNDONE")
            imports.bring(write, into, appended.states, appended.positions, {position for position, _ in piece.placed})
            decided, warnings = imported_decisions.cast(
                write, appended.states, into.number, upload.decider, piece.placed
            )
            total.CopyFrom(so_far)
            total.added_count += len(piece.new)
            total.unchanged_count += len(entries) - len(piece.new)
            for counts in (total, into):
                counts.duplicate_count += appended.duplicate_count
                counts.decision_count += decided
            for warning in warnings:
                _warn(total, warning)
            for taken, given in piece.renamed:
                _warn(total, f"The session has another record with the id {taken!r}, so this one is {given!r}.")
            return _saved(write, into, total)

        return self._intake.append(upload.tenant, upload.session, receipt, api.ImportFileResponse, choose, finish)


def _read(request: api.ImportFileRequest, record_count: int) -> tuple[list[Entry], api.ImportFileResponse]:
    """The entries, and the answer before any is stored."""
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
        _warn(total, "The file's marks of duplicates and withdrawn records are not imported. ImportSession keeps them.")
    return [
        replace(entry, decision=None) for entry in read.entries
    ] if request.ignore_decisions else read.entries, total


def _saved(write: SessionWrite, into: Import, total: api.ImportFileResponse) -> api.ImportFileResponse:
    into.warn(total.warnings)
    # With what earlier calls were told, since they are of the same file.
    total.warnings[:] = into.warnings
    imports.save(write, into)
    total.version, total.import_name = write.version, import_name(write.session.name, into.number)
    return total


def _is_same_paper(read: Record, stored: Record) -> bool:
    """Of two records with one id. Formats differ in spacing, and in which details they hold at all."""
    # An id made from the content can only be this record's, even if the stored one was corrected since.
    if read.record_id.endswith(derived_id(read)):
        return True

    def squeezed(record: Record) -> list[str]:
        parts = record.title, record.abstract, record.doi, record.pmid, record.year, "".join(record.authors)
        return ["".join(without_markup(part).casefold().split()) for part in parts]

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


def _warn(total: api.ImportFileResponse, warning: str) -> None:
    if len(total.warnings) < limits.PAGE_SIZE:
        total.warnings.append(warning)
    elif len(total.warnings) == limits.PAGE_SIZE:
        total.warnings.append("There are more warnings than can be listed.")
