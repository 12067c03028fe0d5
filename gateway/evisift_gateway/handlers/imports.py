"""Listing a session's imports, and undoing one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import CurrentVote, Origin
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import import_name, timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import imports, known_studies, pairs, records, scores, votes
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
            later = [each for each in imports.every(view) if each.number > page.after]
        entries = ((each.number, _message(request.session, each)) for each in later)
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


def _message(session: str, shown: Import) -> resources.Import:
    same = {key: value for key, value in asdict(shown).items() if key not in ("number", "digest", "create_time")}
    return resources.Import(name=import_name(session, shown.number), create_time=timestamp(shown.create_time), **same)


def _undo_records(write: SessionWrite, number: int, force: bool) -> int:
    """Retract the import's decisions, and remove the records that only it brought. Returns how many it removed."""
    brought = {position: numbers for position, numbers in imports.brought_by(write).items() if number in numbers}
    removed = {position for position, numbers in brought.items() if len(numbers) == 1}
    states = RecordStates(write)
    states.load(brought)
    decisions = (row for row in votes.scan(write) if row.import_number == number and votes.is_standing(row))
    votes.append(
        write, states, [votes.retraction(row.position, CurrentVote.of(row, row.sequence)) for row in decisions]
    )
    groups = [members for members in states.groups().values() if any(each.position in removed for each in members)]
    heirs = dict(filter(None, (_heir(members, removed) for members in groups)))
    if not force:
        _refuse_if_voted_on([states[position] for position in removed if position not in heirs])
    _pass_on_votes(write, states, removed, heirs)
    staying = (
        (members, next((each.position for each in members if each.position not in removed), None)) for members in groups
    )
    pairs.hand_over(
        write, {each.position: stays for members, stays in staying for each in members if each.position in removed}
    )
    for position in brought:
        states[position].unsourced &= number != imports.UNSOURCED
    states.remove(removed)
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
    blank = [member.position for member in pooled if member.position not in removed and not member.standing]
    return (shown[0], min(blank)) if shown and blank else None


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
        still_standing = {vote.sequence for vote in states[position].standing}
        for row in (row for row in rows if row.sequence in still_standing):
            added.append(votes.retraction(position, CurrentVote.of(row, row.sequence)))
            if (heir := heirs.get(position)) is not None:
                moved = votes.NewVote(heir, row.reviewer, row.decision, row.adjudicating, row.note, row.reasons)
                moved.cast_time, moved.machine = row.cast_time or row.create_time, row.machine
                moved.keep_adjudication = not row.adjudicating
                added.append(moved)
    votes.append(write, states, added)
