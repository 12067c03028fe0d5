"""Adding, correcting and withdrawing records."""

from evisift.internal.references import Entry
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.imports import search_of
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_from
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import records
from evisift_gateway.store.corrections import correct
from evisift_gateway.store.intake import Intake, Upload
from evisift_gateway.store.placement import IfIdTaken
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions


class Records:
    def __init__(self, transactions: Transactions, intake: Intake, rankings: Rankings) -> None:
        self._transactions = transactions
        self._intake = intake
        self._rankings = rankings

    def add(self, tenant: str, request: api.AddRecordsRequest) -> api.AddRecordsResponse:
        checks.batch("records", request.records)
        given, search = [record_from(message) for message in request.records], search_of(request)
        checks.distinct_records("records", given)
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)
        upload = Upload(tenant, session, search, IfIdTaken.REPLACE if request.update_existing else IfIdTaken.REFUSE)
        # An error names a record by its index in the request, which stands in for a file's line.
        entries = [Entry(record, line=index) for index, record in enumerate(given)]
        response = self._intake.store(upload, entries, receipt, api.AddRecordsResponse())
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


def withdraw(write: SessionWrite, request: api.WithdrawRecordsRequest) -> api.WithdrawRecordsResponse:
    checks.batch("record_ids", request.record_ids)
    positions = records.positions_of(write, checks.ids("record_ids", request.record_ids), "record_ids[{}]")
    states = RecordStates(write)
    states.load(positions)
    for position in positions:
        states[position].withdrawn = not request.restore
    if request.restore:
        write.changes["regroup_version"] = write.version
    states.save()
    return api.WithdrawRecordsResponse(version=write.version)
