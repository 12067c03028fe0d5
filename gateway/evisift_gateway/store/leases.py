"""Who holds which record, and so which records a reviewer may be given."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Row, bindparam, delete, insert, select

from evisift.internal.ports.sessions import State
from evisift.internal.store.schema import leases, record_states
from evisift.v1.resources_pb2 import DECISION_SKIP
from evisift_gateway import labels
from evisift_gateway.store.states import standing_of
from evisift_gateway.store.transactions import SessionView

# The samplers that the audit trail names for records that no ranking picked. None of them is a draw.
AWAITING_VOTE = "awaiting-vote"
SKIPPED = "skipped"
UNRANKED = "unranked"

_OPEN = (State.UNSEEN, State.PENDING)
_POSITIONS: BindParameter[Any] = bindparam("positions", expanding=True)
_OF_SESSION = leases.c.session_id == bindparam("session")
_OF_REVIEWER = _OF_SESSION & (leases.c.reviewer == bindparam("holder"))
_STATES_OF_SESSION = record_states.c.session_id == bindparam("session")
_STATE = (
    select(record_states.c.state)
    .where(record_states.c.session_id == leases.c.session_id, record_states.c.position == leases.c.position)
    .scalar_subquery()
)
_LIVE = select(leases, _STATE.label("state")).where(
    _OF_SESSION, (leases.c.expire_time > bindparam("now")) | (leases.c.reviewer == bindparam("holder"))
)
_PENDING = select(*record_states.c["position", "standing", "read_order", "served_score"]).where(
    _STATES_OF_SESSION, record_states.c.state == State.PENDING.value
)
_STATES = select(*record_states.c["position", "state"]).where(
    _STATES_OF_SESSION, record_states.c.position.in_(_POSITIONS)
)
_UNSEEN = (
    select(record_states.c.position)
    .where(_STATES_OF_SESSION, record_states.c.state == State.UNSEEN.value)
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


def release_all(view: SessionView, reviewer: str) -> None:
    view.connection.execute(delete(leases).where(_OF_REVIEWER), {"session": view.session.id, "holder": reviewer})


class Desk:
    """What one reviewer holds and may be given, at one instant."""

    def __init__(self, view: SessionView, reviewer: str, now: int) -> None:
        self._view, self._reviewer, self._now = view, reviewer, now
        self._session = {"session": view.session.id}
        rows = view.connection.execute(_LIVE, {**self._session, "holder": reviewer, "now": now}).all()
        own = sorted((row for row in rows if row.reviewer == reviewer), key=lambda row: row.serve_order)
        self._serve_order = own[-1].serve_order if own else 0
        self.held = [Lease(_offer(row), row.expire_time) for row in own if row.expire_time > now and row.state in _OPEN]
        holding = {lease.offer.position for lease in self.held}
        self._lapsed = {row.position for row in own} - holding

        taken = Counter(row.position for row in rows if row.reviewer != reviewer and row.state in _OPEN)
        judged: set[int] = set()
        skipped_at: dict[int, int] = {}
        self._pending = sorted(view.connection.execute(_PENDING, self._session), key=lambda row: row.read_order)
        for row in self._pending:
            standing = standing_of(row)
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

    def awaiting_vote(self) -> list[Offer]:
        """Records that were served to a colleague and need another vote. Nothing is learned until they settle.

        They keep the score they were first served with, which cannot hint at the colleague's vote.
        """
        return [
            Offer(row.position, row.served_score, AWAITING_VOTE)
            for row in self._pending
            if row.served_score is not None and row.position not in self.unavailable
        ]

    def still_open(self, offers: Sequence[Offer]) -> list[Offer]:
        free = [offer for offer in offers if offer.position not in self.unavailable]
        rows = self._view.connection.execute(_STATES, {**self._session, "positions": [each.position for each in free]})
        open_positions = {position for position, state in rows if state in _OPEN}
        return [offer for offer in free if offer.position in open_positions]

    def leftovers(self, count: int) -> list[Offer]:
        """What no ranking offered: the other open records in order of adding, then this reviewer's own skips."""
        unseen = self._view.connection.scalars(_UNSEEN, {**self._session, "count": count + len(self.unavailable)}).all()
        others = [*unseen, *(row.position for row in self._pending)]
        scores = {row.position: row.served_score or 0.0 for row in self._pending}
        offers = [Offer(position, 0.0, UNRANKED) for position in others if position not in self.unavailable]
        return offers + [Offer(position, scores[position], SKIPPED) for position in self._skipped]

    def take(self, offers: Sequence[Offer], count: int) -> None:
        """Lease the first offers, until the reviewer holds `count` records. The session must be locked."""
        offers = offers[: max(0, count - len(self.held))]
        if not offers:
            return
        if self._lapsed:
            release(self._view, self._reviewer, self._lapsed)
            self._lapsed = set()
        expire_time = self._now + self._view.session.lease_micros
        shared = {"session_id": self._view.session.id, "reviewer": self._reviewer, "expire_time": expire_time}
        rows = [
            {**shared, **offer._asdict(), "serve_order": order}
            for order, offer in enumerate(offers, self._serve_order + 1)
        ]
        self._view.connection.execute(_INSERT, rows)
        self._serve_order += len(offers)
        self.held += [Lease(offer, expire_time) for offer in offers]
        self.unavailable |= {offer.position for offer in offers}
