"""Taking in, listing and removing outside scores."""

from itertools import islice

from evisift.internal.runtime.errors import NotFoundError
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import score_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import records, scores
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions


class Scores:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def submit(self, tenant: str, request: api.SubmitScoresRequest) -> api.SubmitScoresResponse:
        source = checks.required_text("source", request.source)
        checks.batch("scores", request.scores)
        first: dict[str, float] = {}
        for index, each in enumerate(request.scores):
            field = f"scores[{index}]"
            checks.required_text(f"{field}.record_id", each.record_id)
            if not each.HasField("score"):
                raise checks.invalid(
                    f"{field}.score", "is missing. Give one, or leave the record out.", "MISSING_FIELD"
                )
            checks.score(field, each.score, each.reasons)
            if first.setdefault(each.record_id, each.score) != each.score:
                raise checks.invalid(
                    f"{field}.record_id", "comes twice, with two scores. Give one.", "RECORD_ID_REPEATED"
                )

        def store(write: SessionWrite) -> api.SubmitScoresResponse:
            positions = records.positions_of(write, [each.record_id for each in request.scores], "scores[{}].record_id")
            given = {at: (each.score, each.reasons) for at, each in zip(positions, request.scores, strict=True)}
            scores.put(write, source, request.label_free, given)
            return api.SubmitScoresResponse(version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.SubmitScoresResponse, store, bulk=True)

    def list(self, tenant: str, request: api.ListScoresRequest) -> api.ListScoresResponse:
        page, response = Page(request), api.ListScoresResponse()
        record_id = checks.name("record_id", request.record_id)
        source = (checks.name if record_id else checks.required_text)("source", request.source)
        with self._transactions.view(tenant, request.session) as view:
            if record_id:
                every = enumerate(scores.of_records(view, records.positions_of(view, [record_id], "record_id")))
                rows = {at: row for at, row in every if at > page.after and source in ("", row.source)}
            else:
                rows = {row.position: row for row in islice(scores.scan(view, source, page.after), page.size + 1)}
            names = records.names(view, [row.position for row in rows.values()])
        entries = (((at, ""), score_message(names[row.position].record_id, row)) for at, row in rows.items())
        response.next_page_token = page.fill(response.scores, entries)
        return response

    def delete(self, tenant: str, request: api.DeleteScoresRequest) -> api.DeleteScoresResponse:
        source = checks.required_text("source", request.source)

        def remove(write: SessionWrite) -> api.DeleteScoresResponse:
            if source not in scores.sources(write):
                raise NotFoundError(
                    f"source: the session has no source {source!r}. GetProgress gives the names.",
                    reason="SOURCE_NOT_FOUND",
                    field="source",
                )
            scores.remove_source(write, source)
            return api.DeleteScoresResponse(version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.DeleteScoresResponse, remove, bulk=True)
