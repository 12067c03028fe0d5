"""The way to a stop, and storing one."""

from itertools import takewhile
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session.labels import REPORTED
from evisift.internal.session.ports.ranker import Ranker, ToRead
from evisift.internal.session.progress import counts_message
from evisift.internal.session.stops import StopClaim, stop_digest
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.pins import Pins
from evisift_gateway.serving.rankings import WAIT_SHARE, Rankings
from evisift_gateway.store import records, stops, votes
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions

_LIST_SECONDS = 15
_PROOF_SECONDS = 120


class Stops:
    def __init__(self, transactions: Transactions, rankings: Rankings, ranker: Ranker) -> None:
        self._rankings = rankings
        self._transactions = transactions
        self._ranker = ranker
        self._lists: Pins[ToRead] = Pins("list", "LIST_CHANGED")

    def to_read(self, tenant: str, request: api.ListRecordsToReadRequest) -> api.ListRecordsToReadResponse:
        page, session = Page(request), self._transactions.session(tenant, request.session)
        rule = checks.required_text("rule", request.rule)
        listed, pin = self._lists.pinned(session.key, page.after_name, lambda: self._to_read(tenant, session, rule))
        first = page.after + 1
        part = slice(first, first + page.size + 1)
        unread, again = listed.positions[part].tolist(), listed.to_read_again[part]
        with self._transactions.view(tenant, session) as view:
            found = records.names(view, [*unread, *again])
        response = api.ListRecordsToReadResponse(stale=listed.stale)
        # A page of ids is never cut short by its bytes, so both lists end a page at the same rank.
        for field, positions in (("record_ids", unread), ("record_ids_to_read_again", again)):
            page.fill(response, field, (((rank, pin), found[at].record_id) for rank, at in enumerate(positions, first)))
        return response

    def create(self, tenant: str, request: api.CreateStopRequest) -> progress.Stop:
        session, receipt = self._transactions.session(tenant, request.session), Receipt(tenant, request)
        if (earlier := self._transactions.stored_response(receipt, progress.Stop)) is not None:
            return earlier
        with deadlines.within(deadlines.at_most(_PROOF_SECONDS, WAIT_SHARE)):
            proof = self._ranker.prove_stop(session.key, checks.required_text("rule", request.rule))
        # The stop speaks of one version, so votes that come meanwhile need no lock to keep them out.
        with self._transactions.view(tenant, session, long=True) as view:
            rested_on = takewhile(lambda row: row.version <= proof.claim.version, votes.scan(view))
            digest = stop_digest(
                proof.claim, ((row.record_id, row.reviewer, row.decision, row.adjudicating) for row in rested_on)
            )

        def store(write: SessionWrite) -> progress.Stop:
            number = stops.add(write, proof.claim, proof.evidence, digest, write.now)
            return _message(stops.name(write, number), proof.claim, write.now)

        return self._transactions.write(tenant, session, receipt, progress.Stop, store)

    def list(self, tenant: str, request: api.ListStopsRequest) -> api.ListStopsResponse:
        page = Page(request)
        with self._transactions.view(tenant, request.session) as view:
            rows = stops.claims(view, page.after, page.size + 1)
        claims = ((row.number, StopClaim.model_validate_json(row.claim), row.create_time) for row in rows)
        entries = ((number, _message(stops.name(view, number), claim, time)) for number, claim, time in claims)
        return page.fill(api.ListStopsResponse(), "stops", entries)

    def forget(self, session: str) -> None:
        self._lists.forget(session)

    def _to_read(self, tenant: str, session: Row[Any], rule: str) -> ToRead:
        try:
            with deadlines.within(deadlines.at_most(_LIST_SECONDS, WAIT_SHARE)):
                return self._ranker.records_to_read(session.key, rule)
        except InvalidInputError:
            raise
        except EvisiftError:
            # An empty list would read as "nothing is left".
            with deadlines.within(_LIST_SECONDS):
                return ToRead(self._rankings.unlabelled(tenant, session).positions, stale=True)


def _message(name: str, claim: StopClaim, create_time: int) -> progress.Stop:
    return progress.Stop(
        name=name,
        counts=counts_message(dict(zip(REPORTED, claim.counts, strict=True))),
        create_time=timestamp(create_time),
        **claim.model_dump(exclude={"counts", "threshold", "second_reading"}),
    )
