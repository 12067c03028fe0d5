"""NextRecords: lease the best records that a reviewer may take."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain

from prometheus_client import Counter

from evisift.internal.runtime.errors import UnavailableError
from evisift.internal.session.ports.ranker import Ranking
from evisift.internal.session.readings import is_in_doubt
from evisift.internal.store.reader import progress_since
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.serving.candidates import Explainer, candidates
from evisift_gateway.serving.rankings import SPARE, Rankings
from evisift_gateway.store.backlog import Backlogs
from evisift_gateway.store.former_names import present_name
from evisift_gateway.store.leases import Offer
from evisift_gateway.store.reviewer_queue import GAP, ReviewerQueue
from evisift_gateway.store.transactions import SessionView, Transactions

_DEFAULT_WAIT_SECONDS = 5
_LONGEST_WAIT_SECONDS = 600
_ATTEMPTS = 3
_ANSWERS = Counter("evisift_next_records", "NextRecords answers that needed a ranking.", ["stale"])


class NextRecords:
    def __init__(
        self, transactions: Transactions, rankings: Rankings, backlogs: Backlogs, explainer: Explainer
    ) -> None:
        self._transactions = transactions
        self._rankings = rankings
        self._backlogs = backlogs
        self._explainer = explainer

    def next(self, tenant: str, request: api.NextRecordsRequest) -> api.NextRecordsResponse:
        checks.required_text("reviewer", request.reviewer)
        count = checks.count("count", request.count, 1)
        max_wait: float = _DEFAULT_WAIT_SECONDS
        if request.HasField("max_wait"):
            max_wait = checks.seconds("max_wait", request.max_wait, 0, _LONGEST_WAIT_SECONDS)
        response = api.NextRecordsResponse()
        queue = self._fill_queue(tenant, request, count, max_wait, response)
        if request.explain:
            positions = [lease.offer.position for lease in queue.held[:count]]
            self._explainer.explain(tenant, queue.session, positions, response.candidates)
        return response

    def _fill_queue(
        self,
        tenant: str,
        request: api.NextRecordsRequest,
        count: int,
        max_wait: float,
        response: api.NextRecordsResponse,
    ) -> ReviewerQueue:
        with self._transactions.view(tenant, request.session) as view, self._queue(view, request.reviewer) as queue:
            if len(queue.held) >= count or not view.session.record_count:
                response.ranking_version = max((lease.offer.ranking_version for lease in queue.held), default=0)
                _answer(view, queue, count, response)
                return queue
            listing, skip = queue.to_rank()
        for attempt in range(1, _ATTEMPTS + 1):
            # The ranker is asked with no lock held, so what it offers is checked again under one.
            version = view.session.version
            ranking = self._rankings.to_serve(view.session.key, version, listing, count + SPARE, skip, max_wait)
            stale = ranking.version < version
            with self._transactions.leasing(tenant, view.session) as view, self._queue(view, request.reviewer) as queue:
                queue.take(queue.pilot(), count)
                queue.take(queue.unfinished(), count)
                queue.take(queue.sampled(), count)
                _take_ranked(queue, ranking, count)
                ranker_has_more = not stale and len(ranking.positions) >= SPARE
                if len(queue.held) < count and ranker_has_more and attempt < _ATTEMPTS:
                    listing, skip = queue.to_rank()
                    continue
                queue.take(queue.leftovers(count), count)
                queue.take(queue.second_readings(ranking.to_read_again, own=True), count)
                if stale and not queue.held and _has_doubts(view):
                    # An empty answer would say that nothing is left.
                    raise UnavailableError("It cannot be told yet which exclusions to read again. Try again shortly.")
                _answer(view, queue, count, response)
                break
        response.stale, response.ranking_version = stale, ranking.version
        if not stale:
            response.times.fit_seconds, response.times.rank_seconds = ranking.fit_seconds, ranking.rank_seconds
        _ANSWERS.labels(str(stale).lower()).inc()
        return queue

    @contextmanager
    def _queue(self, view: SessionView, reviewer: str) -> Iterator[ReviewerQueue]:
        with self._backlogs.of(view) as backlog:
            yield ReviewerQueue(view, backlog, present_name(view, reviewer), self._transactions.now())


def _has_doubts(view: SessionView) -> bool:
    records = progress_since(view.connection, view.session, 0)
    return any(is_in_doubt(each.state, each.reading_count, view.session.second_reading) for each in records)


def _take_ranked(queue: ReviewerQueue, ranking: Ranking, count: int) -> None:
    """The gaps, with second readings among them, and then the rest of the ranking."""
    offers = _ranked_offers(queue, ranking, range(ranking.gap_count), count)
    if again := ranking.to_read_again:
        # By lot, so that no place in an answer marks a second reading.
        lot = random.Random(f"{queue.session.seed} {queue.session.version}")
        share = len(again) / (len(again) + ranking.gap_count)
        offers = _mixed(offers, queue.second_readings(again, own=False), lambda: lot.random() < share)
    queue.take(offers, count)
    # Last, so that a colleague who joins late still finds a lone reviewer's exclusions unchecked.
    if again and len(queue.held) < count and not queue.has_colleague():
        queue.take(queue.second_readings(again, own=True), count)
    queue.take(_ranked_offers(queue, ranking, range(ranking.gap_count, len(ranking.positions)), count), count)


def _ranked_offers(queue: ReviewerQueue, ranking: Ranking, ranks: range, count: int) -> Iterator[Offer]:
    # The first few nearly always do, so the rest are looked up only when they do not.
    for part in filter(None, (ranks[:count], ranks[count:])):
        sampler = GAP if part.start < ranking.gap_count else ranking.sampler
        ranked = zip(ranking.positions[part].tolist(), ranking.scores[part].tolist(), strict=True)
        offers = [Offer(at, score, sampler, ranking.model, ranking.version) for at, score in ranked]
        # A ranking of this very version holds only open records.
        yield from offers if ranking.version == queue.session.version else queue.still_open(offers)


def _mixed(first: Iterator[Offer], second: Iterator[Offer], picks_second: Callable[[], bool]) -> Iterator[Offer]:
    while offer := next(chain(second, first) if picks_second() else chain(first, second), None):
        yield offer


def _answer(view: SessionView, queue: ReviewerQueue, count: int, response: api.NextRecordsResponse) -> None:
    held = queue.held[:count]
    served = candidates(view, [lease.offer.position for lease in held], [lease.offer.score for lease in held])
    for candidate, lease in zip(served, held, strict=True):
        candidate.lease_expire_time.CopyFrom(timestamp(lease.expire_time))
    response.candidates.extend(served)
    if len(held) < count:
        response.held_by_others_count = queue.held_by_others
