"""Looking at the ranking, at the exclusions and at a record's neighbours, without reserving anything."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from evisift.internal.runtime import deadlines, limits
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker, Ranking, Scored
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.paging import Cursor, Page
from evisift_gateway.serving.candidates import Explainer, candidates, similar_records
from evisift_gateway.serving.pins import Pins
from evisift_gateway.serving.rankings import WAIT_SHARE, Rankings
from evisift_gateway.store import records
from evisift_gateway.store.transactions import Transactions

# Of a score and the tags, beside each id.
_BYTES_PER_SCORE = 12
_RECHECK_SECONDS = 120


class RankingLists:
    def __init__(
        self, transactions: Transactions, rankings: Rankings, ranker: Ranker, learner: Learner, explainer: Explainer
    ) -> None:
        self._transactions = transactions
        self._rankings = rankings
        self._ranker = ranker
        self._learner = learner
        self._explainer = explainer
        self._listings: Pins[Ranking] = Pins("ranking", "RANKING_CHANGED")
        self._exclusions: Pins[Scored] = Pins("list", "LIST_CHANGED")

    def ranking(self, tenant: str, request: api.ListRankingRequest) -> api.ListRankingResponse:
        if request.ids_only and request.explain:
            raise checks.invalid("explain", "cannot go with ids_only. Give one of them.")
        page = Page(request, *[limits.RANKED_IDS_PAGE_SIZE] * 2) if request.ids_only else Page(request)
        session = self._transactions.session(tenant, request.session)
        ranking, pin = self._listings.pinned(
            session.key, page.after_name, lambda: self._rankings.unlabelled(tenant, session)
        )
        response = api.ListRankingResponse(
            stale=ranking.version < session.version, ranking_version=ranking.version, total_size=len(ranking.positions)
        )
        positions, scores = _part(ranking, page)
        with self._transactions.view(tenant, session, long=request.ids_only) as view:
            if request.ids_only:
                found = records.names(view, positions)
                ids = _numbered([found[position].record_id for position in positions], page, pin)
                page.fill(response, "record_ids", ids, _BYTES_PER_SCORE)
                response.scores.extend(scores[: len(response.record_ids)])
                return response
            listed = candidates(view, positions, scores)
        if request.explain:
            self._explainer.explain(tenant, session, positions[: page.size], listed[: page.size])
        return page.fill(response, "candidates", _numbered(listed, page, pin))

    def to_recheck(
        self, tenant: str, request: api.ListExclusionsToRecheckRequest
    ) -> api.ListExclusionsToRecheckResponse:
        page, session = Page(request), self._transactions.session(tenant, request.session)
        with deadlines.within(deadlines.at_most(_RECHECK_SECONDS, WAIT_SHARE)):
            scored, pin = self._exclusions.pinned(
                session.key, page.after_name, lambda: self._ranker.score_exclusions(session.key)
            )
        with self._transactions.view(tenant, session) as view:
            listed = candidates(view, *_part(scored, page))
        return page.fill(api.ListExclusionsToRecheckResponse(), "candidates", _numbered(listed, page, pin))

    def similar(self, tenant: str, request: api.ListSimilarRecordsRequest) -> api.ListSimilarRecordsResponse:
        count = checks.count("count", request.count, 10)
        with self._transactions.view(tenant, request.session) as view:
            [position] = records.positions_of(view, [checks.required_text("record_id", request.record_id)], "record_id")
        nearest = self._learner.similar(view.session.key, position, count)
        with self._transactions.view(tenant, view.session) as view:
            return api.ListSimilarRecordsResponse(records=similar_records(view, nearest))

    def forget(self, key: str) -> None:
        self._listings.forget(key)
        self._exclusions.forget(key)


def _part(listed: Ranking | Scored, page: Page) -> tuple[list[int], list[float]]:
    """The positions and scores of one page, and of one entry more."""
    part = slice(page.after + 1, page.after + 1 + page.size + 1)
    return listed.positions[part].tolist(), listed.scores[part].tolist()


def _numbered(entries: Iterable[Message | str], page: Page, pin: str) -> Iterator[tuple[Cursor, Message | str]]:
    return (((rank, pin), entry) for rank, entry in enumerate(entries, page.after + 1))
