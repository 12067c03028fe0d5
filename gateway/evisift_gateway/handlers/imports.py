"""Listing a session's imports, and undoing one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import Origin
from evisift.internal.session.records import Record
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import import_name, timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import imports, known_studies, pairs, records, votes
from evisift_gateway.store.imports import Import
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions


class Imports:
    def __init__(self, transactions: Transactions, rankings: Rankings) -> None:
        self._transactions = transactions
        self._rankings = rankings

    def list(self, tenant: str, request: api.ListImportsRequest) -> api.ListImportsResponse:
        page, response = Page(request), api.ListImportsResponse()
        with self._transactions.view(tenant, request.session) as view:
            later = [each for each in imports.every(view) if each.number > page.after]
        entries = (((each.number, ""), _message(request.session, each)) for each in later)
        response.next_page_token = page.fill(response.imports, entries)
        return response

    def delete(self, tenant: str, request: api.DeleteImportRequest) -> api.DeleteImportResponse:
        name, found, _ = checks.resource_name("name", request.name, "sessions").rpartition("/imports/")
        if not found:
            raise checks.invalid("name", "must be like 'sessions/…/imports/1'. ListImports gives the names.")
        session, receipt = self._transactions.session(tenant, name, "name"), Receipt(tenant, request)

        def undo(write: SessionWrite) -> api.DeleteImportResponse:
            undone = imports.named(write, request.name, "name")
            if undone.known_studies:
                known_studies.replace(write, undone.number, [])
            removed = undone.record_count if undone.known_studies else _take_back(write, undone.number, request.force)
            imports.remove(write, undone.number)
            kept = undone.record_count - removed
            return api.DeleteImportResponse(removed_count=removed, kept_count=kept, version=write.version)

        response = self._transactions.write(tenant, session, receipt, api.DeleteImportResponse, undo, "name", bulk=True)
        self._rankings.prepare(session.key, response.version)
        return response


def search_of(request: api.AddRecordsRequest | api.ImportFileRequest) -> Import:
    """What a request says of its import."""
    source, day = checks.name("source", request.source).strip(), checks.day("search_date", request.search_date)
    return Import(source=source, search_date=day, known_studies=request.known_studies)


def add_known_studies(write: SessionWrite, into: Import, studies: Sequence[Record]) -> tuple[int, int]:
    """One with the id of an earlier one replaces it. Returns how many were new, and how many differed."""
    before = known_studies.of_import(write, into.number)
    after = before | {study.record_id: study for study in studies}
    if after != before:
        known_studies.replace(write, into.number, list(after.values()))
    into.record_count = into.added_count = len(after)
    return len(after) - len(before), sum(after[record_id] != study for record_id, study in before.items())


def _message(session: str, shown: Import) -> resources.Import:
    same = {key: value for key, value in asdict(shown).items() if key not in ("number", "digest", "create_time")}
    return resources.Import(name=import_name(session, shown.number), create_time=timestamp(shown.create_time), **same)


def _take_back(write: SessionWrite, number: int, force: bool) -> int:
    """The import's decisions, and the records that only it brought. Returns how many records that is."""
    brought = {position: numbers for position, numbers in imports.brought_by(write).items() if number in numbers}
    going = {position for position, numbers in brought.items() if len(numbers) == 1}
    states = RecordStates(write)
    states.load(brought)
    decisions = (row for row in votes.scan(write) if row.import_number == number and votes.is_standing(row))
    votes.append(write, states, [votes.retraction(row.position, votes.standing_vote(row)) for row in decisions])
    heirs = _heirs(states, going)
    if not force:
        _refuse_if_voted_on([states[position] for position in going if heirs[position] is None])
    _pass_on_votes(write, states, heirs)
    pairs.hand_over(write, heirs)
    for position in brought:
        states[position].unsourced &= number != imports.UNSOURCED
    states.remove(going)
    states.save()
    records.blank(write, going)
    return len(going)


def _heirs(states: RecordStates, going: set[int]) -> dict[int, int | None]:
    """For each record that goes, a duplicate that stays, if it has one."""
    heirs: dict[int, int | None] = {}
    for members in states.groups().values():
        staying = [(member.withdrawn, member.position) for member in members if member.position not in going]
        heirs |= {
            member.position: min(staying)[1] if staying else None for member in members if member.position in going
        }
    return heirs


def _refuse_if_voted_on(going: Sequence[RecordState]) -> None:
    if count := sum(any(vote.origin == Origin.PERSON for vote in record.standing) for record in going):
        raise PreconditionError(
            f"force: people have voted on {count:,} of the records that only this import brought. "
            "Set force to remove those too, and retract the votes.",
            reason="IMPORT_HAS_VOTES",
            field="force",
        )


def _pass_on_votes(write: SessionWrite, states: RecordStates, heirs: Mapping[int, int | None]) -> None:
    """The paper stays if a duplicate does, so its votes move there. A withdrawn copy's had no say, and get none."""
    added = []
    for position, rows in votes.standing_by_record(write, [at for at in heirs if states[at].standing]).items():
        still_standing = {vote.sequence for vote in states[position].standing}
        for row in (row for row in rows if row.sequence in still_standing):
            added.append(votes.retraction(position, votes.standing_vote(row)))
            if (heir := heirs[position]) is not None and not states[position].withdrawn:
                moved = votes.NewVote(heir, row.reviewer, row.decision, row.adjudicating, row.note, row.reasons)
                moved.cast_time, moved.machine = row.cast_time or row.create_time, row.machine
                moved.keep_adjudication = not row.adjudicating
                added.append(moved)
    votes.append(write, states, added)
