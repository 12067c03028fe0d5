"""Who holds which record, and so which records a reviewer may be given."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Row, bindparam, delete, insert, select, update

from evisift.internal.session import labels
from evisift.internal.session.labels import State
from evisift.internal.store.lookups import SESSION, at_positions, keys
from evisift.internal.store.schema import STATES_BY_STATE, STATES_UNFINISHED, UNFINISHED, leases, record_states
from evisift.v1.resources_pb2 import DECISION_SKIP
from evisift_gateway.store.transactions import SessionView

# The samplers that the audit trail names for records that no sampler picked.
UNFINISHED_SAMPLER = "unfinished"
GAP = "gap"
SAMPLE = "sample"
SKIPPED = "skipped"
UNRANKED = "unranked"

_POSITIONS: BindParameter[Any] = bindparam("positions", expanding=True)
_OF_SESSION = leases.c.session_id == SESSION
_OF_REVIEWER = _OF_SESSION & (leases.c.reviewer == bindparam("holder"))
_LEASES = select(leases).where(_OF_SESSION)
_UNFINISHED = (
    select(*record_states.c["position", "standing", "origins", "served_score"])
    .where(STATES_UNFINISHED.of(), UNFINISHED)
    .order_by(record_states.c.read_order)
)
_STATES = select(*record_states.c["position", "state"]).select_from(at_positions(record_states))
_UNSEEN = (
    select(record_states.c.position)
    .where(STATES_BY_STATE.of(), record_states.c.state == State.UNSEEN.value)
    .order_by(record_states.c.position)
    .limit(bindparam("count"))
)
_RELEASE = delete(leases).where(_OF_REVIEWER, leases.c.position.in_(_POSITIONS)).returning(leases)
_INSERT = insert(leases)


class Offer(NamedTuple):
    """A record, and how it came to be served."""

    position: int
    score: float
    sampler: str
    model: str = ""
    ranking_version: int = 0


class Lease(NamedTuple):
    offer: Offer
    expire_time: int


def _offer(row: Row[Any]) -> Offer:
    return Offer(row.position, row.score, row.sampler, row.model, row.ranking_version)


def release(view: SessionView, reviewer: str, positions: Collection[int]) -> dict[int, Offer]:
    """End a reviewer's leases on these records, expired or not, and return how each was served."""
    parameters = {"session": view.session.id, "holder": reviewer, "positions": list(positions)}
    return {row.position: _offer(row) for row in view.connection.execute(_RELEASE, parameters)}


def expire_all(view: SessionView, reviewer: str) -> None:
    parameters = {"session": view.session.id, "holder": reviewer}
    view.connection.execute(update(leases).where(_OF_REVIEWER).values(expire_time=0), parameters)


def rename(view: SessionView, reviewer: str, pseudonym: str) -> int:
    parameters = {"session": view.session.id, "holder": reviewer}
    return view.connection.execute(update(leases).where(_OF_REVIEWER).values(reviewer=pseudonym), parameters).rowcount


def add_expired(view: SessionView, rows: Sequence[dict[str, Any]]) -> None:
    view.connection.execute(_INSERT, [{**row, "session_id": view.session.id, "expire_time": 0} for row in rows])


def every(view: SessionView) -> list[Row[Any]]:
    """The session's leases, expired or not, in the order served."""
    return sorted(view.connection.execute(_LEASES, {"session": view.session.id}), key=lambda row: row.serve_order)


class ReviewerQueue:
    """What one reviewer holds and may be given, at one instant."""

    def __init__(self, view: SessionView, reviewer: str, now: int) -> None:
        self._view, self._reviewer, self._now = view, reviewer, now
        self.session = view.session
        self._session = {"session": view.session.id}
        rows = every(view)
        live = [row for row in rows if row.expire_time > now]
        self._lapsed = [row for row in rows if row.expire_time <= now]
        self._serve_order = rows[-1].serve_order if rows else 0
        self.held = [Lease(_offer(row), row.expire_time) for row in live if row.reviewer == reviewer]
        holding = {lease.offer.position for lease in self.held}

        taken = Counter(row.position for row in live if row.reviewer != reviewer)
        judged: set[int] = set()
        skipped_at: dict[int, int] = {}
        self._voted_on = view.connection.execute(_UNFINISHED, self._session).all()
        for row in self._voted_on:
            standing = labels.by_people(labels.stored_votes(row.standing, row.origins))
            taken[row.position] += len(labels.judgements(standing))
            for vote in standing:
                if vote.reviewer == reviewer and vote.decision == DECISION_SKIP:
                    skipped_at[row.position] = vote.sequence
                elif vote.reviewer == reviewer:
                    judged.add(row.position)
        full = {position for position, count in taken.items() if count >= view.session.votes_per_record}
        self.held_by_others = len(full - judged - holding)
        self._skipped = sorted(skipped_at.keys() - full - holding, key=skipped_at.__getitem__)
        # Open records that are not to be offered to this reviewer now.
        self.unavailable = holding | full | judged | skipped_at.keys()

    def unfinished(self) -> list[Offer]:
        """Records that were served before and still need a vote. Until they settle they teach nothing.

        They keep the score they were first served with, which cannot hint at a colleague's vote.
        """
        scores = {row.position: row.served_score for row in self._voted_on if row.served_score is not None}
        for row in self._lapsed:
            scores.setdefault(row.position, row.score)
        return [Offer(at, score, UNFINISHED_SAMPLER) for at, score in scores.items() if at not in self.unavailable]

    def still_open(self, offers: Sequence[Offer]) -> list[Offer]:
        free = [offer for offer in offers if offer.position not in self.unavailable]
        rows = self._view.connection.execute(_STATES, keys(self.session.id, (each.position for each in free)))
        open_positions = {position for position, state in rows if labels.OPEN.holds(state)}
        return [offer for offer in free if offer.position in open_positions]

    def leftovers(self, count: int) -> list[Offer]:
        """What no ranking offered: the other open records in order of adding, then this reviewer's own skips."""
        unseen = self._view.connection.scalars(_UNSEEN, {**self._session, "count": count + len(self.unavailable)}).all()
        scores = {row.position: row.served_score or 0.0 for row in self._voted_on}
        others = dict.fromkeys([*unseen, *scores])
        offers = [Offer(position, 0.0, UNRANKED) for position in others if position not in self.unavailable]
        return offers + [Offer(position, scores[position], SKIPPED) for position in self._skipped]

    def take(self, offers: Sequence[Offer], count: int) -> None:
        """Lease the first offers, until the reviewer holds `count` records. The session must be locked."""
        offers = offers[: max(0, count - len(self.held))]
        if not offers:
            return
        own_lapsed = {row.position for row in self._lapsed if row.reviewer == self._reviewer}
        if renewed := [offer.position for offer in offers if offer.position in own_lapsed]:
            release(self._view, self._reviewer, renewed)
        session = self._view.session
        expire_time = self._now + session.lease_micros
        shared = {"session_id": session.id, "reviewer": self._reviewer, "expire_time": expire_time}
        rows = [
            {
                **shared,
                **offer._asdict(),
                "serve_order": order,
                "served_after": session.vote_count,
            }
            for order, offer in enumerate(offers, self._serve_order + 1)
        ]
        self._view.connection.execute(_INSERT, rows)
        self._serve_order += len(offers)
        self.held += [Lease(offer, expire_time) for offer in offers]
        self.unavailable |= {offer.position for offer in offers}
