"""Adding, correcting, withdrawing and listing records."""

from collections.abc import Iterable

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AlreadyExistsError
from evisift.internal.session.labels import State
from evisift.internal.session.records import Record
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_from, record_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import doubtful_pairs, records
from evisift_gateway.store.intake import Appended, Intake
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import Receipt, SessionView, SessionWrite, Transactions


class Records:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings

    def add(self, tenant: str, request: api.AddRecordsRequest) -> api.AddRecordsResponse:
        checks.batch("records", request.records)
        given = [record_from(message) for message in request.records]
        indices = checks.distinct_records("records", given)

        def choose(view: SessionView) -> tuple[list[Record], int]:
            stored = records.by_id(view, indices)
            for record_id, (_, record) in stored.items():
                if record != given[indices[record_id]]:
                    field = f"records[{indices[record_id]}].record_id"
                    raise AlreadyExistsError(
                        f"{field}: the session already has {record_id!r}, with other content. "
                        "Correct it with UpdateRecords, or give this record another id.",
                        reason="RECORD_ID_TAKEN",
                        field=field,
                    )
            new = [given[index] for record_id, index in indices.items() if record_id not in stored]
            return new, len(new)

        def finish(write: SessionWrite, appended: Appended, added_count: int) -> api.AddRecordsResponse:
            return api.AddRecordsResponse(
                added_count=added_count,
                unchanged_count=len(given) - added_count,
                duplicate_count=appended.duplicate_count,
                version=write.version,
            )

        receipt = Receipt(tenant, request)
        response = self._intake.append(tenant, request.session, receipt, api.AddRecordsResponse, choose, finish)
        self._rankings.prepare(request.session, response.version)
        return response

    def update(self, tenant: str, request: api.UpdateRecordsRequest) -> api.UpdateRecordsResponse:
        checks.batch("records", request.records)
        given = [record_from(message) for message in request.records]
        checks.distinct_records("records", given)

        def replace(write: SessionWrite) -> api.UpdateRecordsResponse:
            positions = records.positions_of(write, [record.record_id for record in given], "records[{}].record_id")
            before = records.by_position(write, positions)
            changed = {at: record for at, record in zip(positions, given, strict=True) if record != before[at]}
            records.replace(write, changed)
            states = RecordStates(write)
            states.load(changed)
            for position, record in changed.items():
                states[position].has_abstract = bool(record.abstract.strip())
            _split_off(write, states, (at for at in changed if _identity(changed[at]) != _identity(before[at])))
            states.save()
            return api.UpdateRecordsResponse(version=write.version)

        receipt = Receipt(tenant, request)
        response = self._transactions.write(tenant, request.session, receipt, api.UpdateRecordsResponse, replace)
        self._rankings.prepare(request.session, response.version)
        return response

    def withdraw(self, tenant: str, request: api.WithdrawRecordsRequest) -> api.WithdrawRecordsResponse:
        checks.batch("record_ids", request.record_ids)
        record_ids = checks.ids("record_ids", request.record_ids)

        def mark(write: SessionWrite) -> api.WithdrawRecordsResponse:
            positions, states = records.positions_of(write, record_ids, "record_ids[{}]"), RecordStates(write)
            states.load(positions)
            for position in positions:
                states[position].withdrawn = not request.restore
            states.save()
            return api.WithdrawRecordsResponse(version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.WithdrawRecordsResponse, mark)

    def list(self, tenant: str, request: api.ListRecordsRequest) -> api.ListRecordsResponse:
        limits.check("record_ids", len(request.record_ids), limits.PAGE_SIZE, "entries", "Ask for fewer at a time.")
        record_ids, states = checks.ids("record_ids", request.record_ids), set(request.states)
        if not states <= set(State):
            raise checks.invalid("states", f"must be among {', '.join(resources.RecordState.keys()[1:])}.")
        page, response = Page(request), api.ListRecordsResponse()
        with self._transactions.view(tenant, request.session) as view:
            positions = records.positions_of(view, record_ids, "record_ids[{}]")
            rows = records.with_states(view, after=page.after, limit=page.size + 1, states=states, positions=positions)
            originals = records.names(view, {row.duplicate_of for row in rows if row.duplicate_of is not None})
        entries = (
            (
                (row.position, ""),
                resources.RecordStatus(
                    record=record_message(records.from_row(row)),
                    state=row.state,
                    duplicate_of="" if row.duplicate_of is None else originals[row.duplicate_of].record_id,
                ),
            )
            for row in rows
        )
        response.next_page_token = page.fill(response.records, entries)
        return response


def _identity(record: Record) -> tuple[str, ...]:
    return tuple(" ".join(part.casefold().split()) for part in (record.title, record.doi, record.pmid))


def _split_off(write: SessionWrite, states: RecordStates, positions: Iterable[int]) -> None:
    """A record corrected into what may be another paper must not stay hidden behind its old group."""
    left = {position: other for position in positions if (other := states.split(position)) is not None}
    for pair in left.items():
        # It may be listed already, from before the two were grouped.
        doubtful_pairs.dismiss(write, *pair)
    doubtful_pairs.add(write, [(max(pair), min(pair)) for pair in left.items()])
