"""Stores the records of AddRecords and ImportFile: place them, find the new ones' duplicates, write."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Row

from evisift.internal.references import Entry
from evisift.internal.references.duplicates import Match
from evisift.internal.runtime.errors import AbortedError, ExhaustedError
from evisift.internal.runtime.recent import Recent
from evisift.internal.store.shares import Share
from evisift.v1.screening_pb2 import AddRecordsResponse, ImportFileResponse
from evisift_gateway.requests.messages import import_name
from evisift_gateway.store import corrections, earlier_texts, imported_decisions, imports, known_studies, pairs, records
from evisift_gateway.store.imports import Import
from evisift_gateway.store.matching import Matcher
from evisift_gateway.store.placement import IfIdTaken, Placement, place
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions

_ATTEMPTS = 20
_TURN_SECONDS = 120
_MATCHED_AGAINST = ("text_version", "regroup_version", "deduplicate")
Totals = TypeVar("Totals", AddRecordsResponse, ImportFileResponse)


class _OvertakenError(Exception):
    """Another write changed the records between the matching and the commit."""


class Upload(NamedTuple):
    """Where a request's records go, and on what terms."""

    tenant: str
    session: Row[Any]
    search: Import
    if_id_taken: IfIdTaken
    # Whose votes the entries' decisions become, where they name nobody.
    reviewer: str = ""
    # The request names the reviewer or the decision, and so asks for votes even if its file was sent before.
    asks_for_votes: bool = False
    # False while more pieces of the file are to come.
    is_last_piece: bool = True


@dataclass
class _Plan:
    """What was worked out before the session was locked, from the session's row `seen`."""

    seen: Row[Any]
    placement: Placement
    matches: dict[int, Match]
    is_written: bool = False


class Intake:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._matchers: Recent[Matcher] = Recent(4)
        # Uploads to one session take turns, or each would make the other match again.
        self._turns = Share(1, _TURN_SECONDS, "Other uploads to this session are still being stored.")

    def store(self, upload: Upload, entries: Sequence[Entry], receipt: Receipt, so_far: Totals) -> Totals:
        """Store the entries in one write. Returns `so_far` with their counts added."""
        if upload.search.known_studies:
            work = partial(_write_known_studies, upload, entries, so_far)
            return self._transactions.write(upload.tenant, upload.session, receipt, type(so_far), work)
        with self._turns.take(upload.session.key):
            for _ in range(_ATTEMPTS):
                with suppress(_OvertakenError):
                    return self._attempt(upload, entries, receipt, so_far)
        raise ExhaustedError("Too many writers are changing this session's records at once. Try again shortly.")

    def forget(self, key: str) -> None:
        self._matchers.forget(key)

    def _attempt(self, upload: Upload, entries: Sequence[Entry], receipt: Receipt, so_far: Totals) -> Totals:
        """Matching takes long, so it runs before the session is locked."""
        key, matcher = upload.session.key, None
        with self._transactions.view(upload.tenant, upload.session, long=True) as view:
            if (earlier := receipt.find(view.connection, type(so_far))) is not None:
                return earlier
            placement = place(view, entries, upload.if_id_taken, upload.search.source)
            if view.session.deduplicate and placement.new:
                # It stays out of the cache until the records that join it are stored too.
                matcher = self._matchers.get(key) or Matcher()
                self._matchers.forget(key)
                matcher.catch_up(view)
        plan = _Plan(view.session, placement, matcher.match(placement.new) if matcher else {})
        work = partial(_write_records, upload, plan, so_far)
        totals = self._transactions.write(upload.tenant, upload.session, receipt, type(so_far), work, bulk=True)
        if matcher and plan.is_written:
            # The index has yet to learn of records that this write replaced.
            matcher.version = matcher.version if placement.replaced else totals.version
            self._matchers.put(key, matcher)
        return totals


def _write_records(upload: Upload, plan: _Plan, so_far: Totals, write: SessionWrite) -> Totals:
    if any(getattr(write.session, column) != getattr(plan.seen, column) for column in _MATCHED_AGAINST):
        raise _OvertakenError
    placement = plan.placement
    states, first = RecordStates(write), write.session.record_count
    into = imports.resume(write, upload.search)
    if so_far.import_name not in ("", import_name(write.session.name, into.number)):
        raise AbortedError("The import was undone while its file was being stored.", reason="IMPORT_UNDONE")

    groups = {position: match.group for position, match in plan.matches.items() if match.group is not None}
    states.load({group for group in groups.values() if group < first})
    for position, record in placement.new.items():
        has_abstract, unsourced = bool(record.abstract.strip()), into.number == imports.UNSOURCED
        states.add(RecordState(position, groups.get(position, position), has_abstract, unsourced=unsourced))
    records.append(write, first, placement.new.values())
    pairs.add_doubtful(write, [(at, original) for at, match in plan.matches.items() for original in match.doubtful])
    if into.number == imports.UNSOURCED:
        corrections.correct(write, states, placement.replaced)
    elif upload.if_id_taken is IfIdTaken.RENAME:
        corrections.keep_variants(write, states, placement.variants, into.number)
    else:
        corrections.replace_by_import(write, states, placement.replaced, into.number)
        earlier_texts.forget(write, [position for position, _ in placement.entries if position < first], into.number)
    decided, left_out = imported_decisions.cast(
        write, states, into.number, placement.entries, upload.reviewer, upload.asks_for_votes
    )
    warnings: list[str] = left_out + placement.warnings
    states.save()

    imports.bring(write, into, {position for position, _ in placement.entries})
    into.decision_count += decided
    totals = _counted(write, into, so_far, len(placement.entries), len(placement.new), len(placement.replaced))
    totals.duplicate_count += len(groups)
    if isinstance(totals, ImportFileResponse):
        totals.decision_count += decided
        totals.warnings[:] = into.warn(warnings)
    # A file that is sent again and cut short leaves a finished import finished.
    into.unfinished = not upload.is_last_piece and (into.unfinished or into.number > write.session.import_count)
    imports.save(write, into)
    imports.count_unfinished(write)
    plan.is_written = True
    return totals


def _write_known_studies(upload: Upload, entries: Sequence[Entry], so_far: Totals, write: SessionWrite) -> Totals:
    into = imports.resume(write, upload.search)
    added, updated = known_studies.add(write, into.number, [entry.record for entry in entries])
    into.record_count += added
    totals = _counted(write, into, so_far, len(entries), added, updated)
    imports.save(write, into)
    return totals


def _counted(write: SessionWrite, into: Import, so_far: Totals, given: int, added: int, updated: int) -> Totals:
    totals = deepcopy(so_far)
    totals.version, totals.import_name = write.version, import_name(write.session.name, into.number)
    totals.added_count += added
    totals.unchanged_count += given - added
    if isinstance(totals, AddRecordsResponse):
        totals.updated_count += updated
        totals.unchanged_count -= updated
    else:
        # The import keeps the warnings of every call that sent this file.
        totals.warnings[:] = into.warn(totals.warnings)
    return totals
