"""Looking at the ranking, and at a record's neighbours, without reserving anything."""

from evisift.internal.session.ports.learner import Learner
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.candidates import Explainer, candidates, similar_records
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import records
from evisift_gateway.store.transactions import Transactions


class RankingLists:
    def __init__(self, transactions: Transactions, rankings: Rankings, learner: Learner, explainer: Explainer) -> None:
        self._transactions = transactions
        self._rankings = rankings
        self._learner = learner
        self._explainer = explainer

    def ranking(self, tenant: str, request: api.ListRankingRequest) -> api.ListRankingResponse:
        page, session = Page(request), self._transactions.session(tenant, request.session)
        ranking, pin = self._rankings.pinned(session.name, session.version, page.after_name)
        response = api.ListRankingResponse(
            stale=ranking.version < session.version, ranking_version=ranking.version, total_size=len(ranking.positions)
        )
        part = slice(page.after + 1, page.after + 1 + page.size + 1)
        positions = ranking.positions[part].tolist()
        with self._transactions.view(tenant, session.name) as view:
            listed = candidates(view, positions, ranking.scores[part].tolist())
        if request.explain:
            self._explainer.explain(tenant, session.name, positions[: page.size], listed[: page.size])
        entries = (((rank, pin), candidate) for rank, candidate in enumerate(listed, part.start))
        response.next_page_token = page.fill(response.candidates, entries)
        return response

    def similar(self, tenant: str, request: api.ListSimilarRecordsRequest) -> api.ListSimilarRecordsResponse:
        count = checks.count("count", request.count, 10)
        with self._transactions.view(tenant, request.session) as view:
            [position] = records.positions_of(view, [checks.required_text("record_id", request.record_id)], "record_id")
        nearest = self._learner.similar(request.session, position, count)
        with self._transactions.view(tenant, request.session) as view:
            return api.ListSimilarRecordsResponse(records=similar_records(view, nearest))
