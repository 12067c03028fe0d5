"""Listing a session's imports, and undoing one."""

from collections.abc import Mapping, Sequence
from typing import Any

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import Basis, CurrentVote, Origin
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import import_name, timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import (
    corrections,
    earlier_texts,
    imported_decisions,
    imports,
    known_studies,
    pairs,
    records,
    scores,
    votes,
)
from evisift_gateway.store.imports import Import
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions


class Imports:
    def __init__(self, transactions: Transactions, rankings: Rankings) -> None:
        self._transactions = transactions
        self._rankings = rankings

    def list(self, tenant: str, request: api.ListImportsRequest) -> api.ListImportsResponse:
        page = Page(request)
        with self._transactions.view(tenant, request.session) as view:
            later = [*imports.with_counts(view, (each for each in imports.every(view) if each.number > page.after))]
        entries = ((each["number"], _message(request.session, each)) for each in later)
        return page.fill(api.ListImportsResponse(), "imports", entries)

    def delete(self, tenant: str, request: api.DeleteImportRequest) -> api.DeleteImportResponse:
        name, found, _ = checks.resource_name("name", request.name, "sessions").rpartition("/imports/")
        if not found:
            raise checks.invalid("name", "must be like 'sessions/…/imports/1'. ListImports gives the names.")
        session, receipt = self._transactions.session(tenant, name, "name"), Receipt(tenant, request)

        def undo(write: SessionWrite) -> api.DeleteImportResponse:
            undone = imports.named(write, request.name, "name")
            if undone.known_studies:
                known_studies.replace(write, undone.number, [])
            removed = (
                undone.record_count if undone.known_studies else _undo_records(write, undone.number, request.force)
            )
            imports.remove(write, undone.number)
            kept = undone.record_count - removed
            return api.DeleteImportResponse(removed_count=removed, kept_count=kept, version=write.version)

        response = self._transactions.write(tenant, session, receipt, api.DeleteImportResponse, undo, "name", bulk=True)
        self._rankings.prepare(session.key, response.version)
        return response


def search_of(request: api.AddRecordsRequest | api.ImportFileRequest) -> Import:
    """The import that a request describes: its source, date and kind."""
    source, day = checks.name("source", request.source).strip(), checks.day("search_date", request.search_date)
    return Import(source=source, search_date=day, known_studies=request.known_studies)


def _message(session: str, shown: Mapping[str, Any]) -> resources.Import:
    same = {key: value for key, value in shown.items() if key not in ("number", "digest", "create_time")}
    return resources.Import(
        name=import_name(session, shown["number"]), create_time=timestamp(shown["create_time"]), **same
    )


def _undo_records(write: SessionWrite, number: int, force: bool) -> int:
    """Retract the import's decisions, and remove the records that only it brought. Returns how many it removed."""
    brought = {position: numbers for position, numbers in imports.brought_by(write).items() if number in numbers}
    removed = {position for position, numbers in brought.items() if len(numbers) == 1}
    states = RecordStates(write)
    states.load(brought)
    imported_decisions.undo(write, states, number)
    # The undone votes may have decided which record stands for a group.
    states.save()
    groups = [members for members in states.groups().values() if any(each.position in removed for each in members)]
    heirs = dict(filter(None, (_heir(members, removed) for members in groups)))
    if not force:
        _refuse_if_voted_on([states[position] for position in removed if position not in heirs])
    _pass_on_votes(write, states, removed, heirs)
    staying = (
        (members, min((each.position for each in members if each.position not in removed), default=None))
        for members in groups
    )
    successors = {each.position: stays for members, stays in staying for each in members if each.position in removed}
    pairs.hand_over(write, successors)
    _pass_on_scores(write, states, successors)
    for position in brought:
        states[position].unsourced &= number != imports.UNSOURCED
    states.remove(removed)
    earlier_texts.forget(write, removed)
    corrections.undo_import(
        write, states, number, {at: {*brought[at]} - {number} for at in brought if at not in removed}
    )
    states.save()
    scores.remove_records(write, removed)
    records.blank(write, removed)
    return len(removed)


def _heir(members: Sequence[RecordState], removed: set[int]) -> tuple[int, int] | None:
    """If the group's shown record is being removed: its position, and that of a duplicate to take over its votes.

    The duplicate must have no votes itself, or the two sets could settle to a label that neither had.
    """
    pooled = [member for member in members if not member.withdrawn]
    shown = [member.position for member in pooled if member.duplicate_of is None and member.position in removed]
    blank = [
        member.position
        for member in pooled
        if member.position not in removed and not member.standing and member.unlike is None
    ]
    return (shown[0], min(blank)) if shown and blank else None


def _pass_on_scores(write: SessionWrite, states: RecordStates, successors: Mapping[int, int | None]) -> None:
    """To a duplicate that stays, for each source that has not scored it."""
    moves = {at: stays for at, stays in successors.items() if stays is not None and states[stays].unlike is None}
    scored = scores.by_record(write, [*moves, *moves.values()])
    for at, stays in sorted(moves.items()):
        scored[stays] = scored[at] | scored[stays]
    scores.put_back(write, {stays: scored[stays] for stays in moves.values()})


def _refuse_if_voted_on(removed: Sequence[RecordState]) -> None:
    if count := sum(any(vote.origin == Origin.PERSON for vote in record.standing) for record in removed):
        raise PreconditionError(
            f"force: people have voted on {count:,} of the records that only this import brought. "
            "Set force to remove those too, and retract the votes.",
            reason="IMPORT_HAS_VOTES",
            field="force",
        )


def _pass_on_votes(write: SessionWrite, states: RecordStates, removed: set[int], heirs: Mapping[int, int]) -> None:
    """Retract the votes on the removed records, and cast them again on their heirs."""
    added = []
    for position, rows in votes.standing_by_record(
        write, [at for at in sorted(removed) if states[at].standing]
    ).items():
        current = {vote.sequence: vote for vote in states[position].standing}
        for row in (row for row in rows if row.sequence in current):
            added.append(votes.retraction(position, CurrentVote.of(row, row.sequence)))
            if (heir := heirs.get(position)) is not None:
                moved = votes.NewVote(heir, row.reviewer, row.decision, row.adjudicating, row.note, row.reasons)
                moved.cast_time, moved.machine = row.cast_time or row.create_time, row.machine
                moved.keep_adjudication = not row.adjudicating
                # It stays a reading under the criteria of its time, and of no text if its own was replaced.
                criteria_number, text_number, bare_title = current[row.sequence].basis
                text_number = states[heir].text_number if text_number == states[position].text_number else write.version
                moved.basis = Basis(criteria_number, text_number, bool(bare_title))
                added.append(moved)
    votes.append(write, states, added)
