"""Adding, correcting and withdrawing records."""

from evisift.internal.runtime.errors import AlreadyExistsError
from evisift.internal.session.records import Record
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.imports import add_known_studies, search_of
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import import_name, record_from
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import imports, records
from evisift_gateway.store.corrections import correct
from evisift_gateway.store.imports import Import
from evisift_gateway.store.intake import Appended, Intake
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import Receipt, SessionView, SessionWrite, Transactions

# By id, each record's position and content.
_Stored = dict[str, tuple[int, Record]]


class Records:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings

    def add(self, tenant: str, request: api.AddRecordsRequest) -> api.AddRecordsResponse:
        checks.batch("records", request.records)
        given, search = [record_from(message) for message in request.records], search_of(request)
        indices = checks.distinct_records("records", given)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)

        def choose(view: SessionView) -> tuple[list[Record], _Stored]:
            stored = records.by_id(view, indices)
            for record_id, (_, record) in stored.items():
                if record != given[indices[record_id]] and not request.update_existing:
                    raise _taken(f"records[{indices[record_id]}].record_id", record_id)
            return [given[index] for record_id, index in indices.items() if record_id not in stored], stored

        def finish(write: SessionWrite, appended: Appended, stored: _Stored) -> api.AddRecordsResponse:
            differing = {at: new for at, old in stored.values() if (new := given[indices[old.record_id]]) != old}
            updated_count, into = correct(write, appended.states, differing), search
            if search != Import():
                into = imports.resume(write, search)
                positions = [*appended.positions, *(position for position, _ in stored.values())]
                imports.bring(write, into, appended.states, appended.positions, positions)
                into.duplicate_count += appended.duplicate_count
                imports.save(write, into)
            return answer(write, into, len(appended.positions), updated_count, appended.duplicate_count)

        def teach(write: SessionWrite) -> api.AddRecordsResponse:
            into = imports.resume(write, search)
            counts = add_known_studies(write, into, given)
            imports.save(write, into)
            return answer(write, into, *counts, 0)

        def answer(write: SessionWrite, into: Import, added: int, updated: int, grouped: int) -> api.AddRecordsResponse:
            return api.AddRecordsResponse(
                added_count=added,
                updated_count=updated,
                unchanged_count=len(given) - added - updated,
                duplicate_count=grouped,
                import_name=import_name(session.name, into.number),
                version=write.version,
            )

        if search.known_studies:
            response = self._transactions.write(tenant, session, receipt, api.AddRecordsResponse, teach)
        else:
            response = self._intake.append(tenant, session, receipt, api.AddRecordsResponse, choose, finish)
        self._rankings.prepare(session.key, response.version)
        return response

    def update(self, tenant: str, request: api.UpdateRecordsRequest) -> api.UpdateRecordsResponse:
        checks.batch("records", request.records)
        given = [record_from(message) for message in request.records]
        checks.distinct_records("records", given)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)

        def replace(write: SessionWrite) -> api.UpdateRecordsResponse:
            positions = records.positions_of(write, [record.record_id for record in given], "records[{}].record_id")
            states = RecordStates(write)
            correct(write, states, dict(zip(positions, given, strict=True)))
            states.save()
            return api.UpdateRecordsResponse(version=write.version)

        response = self._transactions.write(tenant, session, receipt, api.UpdateRecordsResponse, replace)
        self._rankings.prepare(session.key, response.version)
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


def _taken(field: str, record_id: str) -> AlreadyExistsError:
    return AlreadyExistsError(
        f"{field}: the session already has {record_id!r}, with other content. "
        "Correct it with UpdateRecords or update_existing, or give this record another id.",
        reason="RECORD_ID_TAKEN",
        field=field,
    )
