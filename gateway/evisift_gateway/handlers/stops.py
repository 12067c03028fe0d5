"""The way to a stop, and storing one."""

import secrets
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session import fingerprints
from evisift.internal.session.labels import REPORTED
from evisift.internal.session.ports.ranker import Ranker, ToRead
from evisift.internal.session.progress import counts_message
from evisift.internal.session.stops import StopProof
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.archive import stop_checks
from evisift_gateway.archive.history import History
from evisift_gateway.archive.writer import session_lines
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.pins import Pins
from evisift_gateway.serving.rankings import WAIT_SHARE, Rankings
from evisift_gateway.store import records, stops
from evisift_gateway.store.former_names import present_name
from evisift_gateway.store.stops import StoredStop
from evisift_gateway.store.transactions import Receipt, SessionView, SessionWrite, Transactions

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
            history = History(deadlines.in_time(session_lines(view)))
        now, names = self._transactions.now(), history.reviewers(proof.claim.version)
        salts = [secrets.token_hex(16) for _ in names]
        reviewers = tuple(map(fingerprints.name_digest, names, salts))
        claim = proof.claim.model_copy(update={"reviewers": reviewers, "outside_digest": history.outside_digest})
        digest = stop_checks.digest(history, StopProof(claim=claim, evidence=proof.evidence), now)
        signed = StopProof(claim=fingerprints.with_fingerprint(claim, digest), evidence=proof.evidence)

        def store(write: SessionWrite) -> progress.Stop:
            if not (same := _stored_already(write, signed)):
                # A reviewer may have been renamed since the votes were read.
                kept = [
                    salt if present_name(write, name) == name else "" for name, salt in zip(names, salts, strict=True)
                ]
                return _message(write, stops.add(write, signed, digest, kept, now))
            # Nothing is stored, so the session keeps its version.
            write.version = write.session.version
            return _message(write, same)

        return self._transactions.write(tenant, session, receipt, progress.Stop, store)

    def list(self, tenant: str, request: api.ListStopsRequest) -> api.ListStopsResponse:
        page = Page(request)
        with self._transactions.view(tenant, request.session, long=True) as view:
            numbers = range(max(page.after, 0) + 1, stops.count(view) + 1)
            entries = ((number, _message(view, stops.get(view, number))) for number in numbers)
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


def _stored_already(view: SessionView, new: StopProof) -> StoredStop | None:
    """The latest stop under that rule, if it says the same and is current."""

    def said(proof: StopProof) -> object:
        rest = proof.claim.model_dump(exclude={"version", "statement", "reviewers"})
        return rest, fingerprints.wording(proof.claim), proof.evidence

    latest = next((stop for stop in stops.latest_first(view) if stop.claim.rule == new.claim.rule), None)
    is_same = latest and said(latest.proof) == said(new)
    return latest if latest and is_same and stops.status(view, latest).status == progress.STOP_STATUS_CURRENT else None


def _message(view: SessionView, stop: StoredStop) -> progress.Stop:
    claim, (status, reason) = stop.claim, stops.status(view, stop)
    return progress.Stop(
        name=stops.name(view, stop.number),
        counts=counts_message(dict(zip(REPORTED, claim.counts, strict=True))),
        create_time=timestamp(stop.create_time),
        fingerprint=fingerprints.fingerprint(claim),
        status=status,
        status_reason=reason,
        **claim.model_dump(include={*progress.Stop.DESCRIPTOR.fields_by_name} - {"counts"}),
    )
