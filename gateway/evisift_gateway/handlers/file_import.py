"""ImportFile: a reference file's records and earlier decisions."""

import hashlib
import threading
from dataclasses import replace

from evisift.internal.references import Entry, read_bytes
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import ExhaustedError, InvalidInputError
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.exports import WITHDRAWN_NOTE
from evisift_gateway.handlers.imports import search_of
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import DECISION_WORDS
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store.intake import Intake, Upload
from evisift_gateway.store.placement import IfIdTaken
from evisift_gateway.store.transactions import Receipt, Transactions

# A file is stored in pieces, because SQLite has one writer and other sessions' votes must get in between.
_ENTRIES_PER_WRITE = 1_000
# Each import holds its whole file in memory.
_IMPORTS_AT_ONCE = 4


class FileImport:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings
        self._slots = threading.Semaphore(_IMPORTS_AT_ONCE)

    def run(self, tenant: str, request: api.ImportFileRequest) -> api.ImportFileResponse:
        checks.text("file_name", request.file_name, limits.TITLE_CHARS)
        if request.reviewer:
            checks.required_text("reviewer", request.reviewer)
        if request.decision and request.decision not in DECISION_WORDS:
            raise checks.invalid("decision", "must be include, exclude or maybe, or be left out.")
        search = search_of(request)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)
        if (earlier := self._transactions.stored_response(receipt, api.ImportFileResponse)) is not None:
            return earlier
        if not self._slots.acquire(blocking=False):
            raise ExhaustedError(f"This gateway is at its limit of {_IMPORTS_AT_ONCE} imports. Try again shortly.")
        try:
            entries, totals = _read(request, session.record_count)
            search.file_name, search.digest = request.file_name, hashlib.sha256(request.content).hexdigest()
            search.format, search.skipped_count = totals.format, totals.skipped_count
            upload = Upload(
                tenant, session, search, IfIdTaken.RENAME, request.reviewer, bool(request.reviewer or request.decision)
            )
            *pieces, last_piece = [entries] if search.known_studies else _pieces(entries)
            for piece in pieces:
                totals = self._intake.store(
                    upload._replace(is_last_piece=False), piece, Receipt(tenant, api.ImportFileRequest()), totals
                )
            # Only the last piece has the request's receipt, so a retry completes an import that was cut short.
            totals = self._intake.store(upload, last_piece, receipt, totals)
        finally:
            self._slots.release()
        self._rankings.prepare(session.key, totals.version)
        return totals


def _pieces(entries: list[Entry]) -> list[list[Entry]]:
    """A file with no entries is one empty piece, so that it still becomes an import."""
    return [entries[at : at + _ENTRIES_PER_WRITE] for at in range(0, len(entries) or 1, _ENTRIES_PER_WRITE)]


def _read(request: api.ImportFileRequest, record_count: int) -> tuple[list[Entry], api.ImportFileResponse]:
    """The entries to store, and the response before any is stored."""
    try:
        read = read_bytes(request.content, request.file_name or "the file")
    except InvalidInputError as error:
        raise InvalidInputError(f"content: {error}", reason=error.reason, field="content") from None
    limits.check("session", record_count + len(read.entries), limits.RECORDS_PER_SESSION, "records", "Split it.")
    entries, warnings = read.entries, read.warnings
    if any(entry.duplicate_of or entry.note.startswith(WITHDRAWN_NOTE) for entry in entries):
        warnings.append(
            "The file's marks of duplicates and withdrawn records are not imported. ImportSession keeps them."
        )
    if request.decision or request.ignore_decisions:
        decision = DECISION_WORDS.get(request.decision)
        if not request.ignore_decisions and (others := sum(e.decision not in (None, decision) for e in entries)):
            warnings.append(f"The file's own label was left out where it differs from '{decision}' ({others:,}).")
        entries = [replace(entry, decision=decision, votes=()) for entry in entries]
    if request.known_studies and (excluded := sum(entry.decision == "exclude" for entry in entries)):
        entries = [entry for entry in entries if entry.decision != "exclude"]
        warnings.append(
            f"Known studies count as relevant, so those that the file excludes ({excluded:,}) were left out."
        )
    skipped = [api.SkippedEntry(line=each.line, reason=each.reason) for each in read.skipped[: limits.PAGE_SIZE]]
    return entries, api.ImportFileResponse(
        format=read.format, skipped_count=len(read.skipped), skipped=skipped, warnings=warnings
    )
