"""Which records a reviewer holds, and which they may be given."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sqlalchemy import bindparam, select

from evisift.internal.session import labels, readings
from evisift.internal.session.labels import Basis, State
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.store.lookups import at_positions, keys
from evisift.internal.store.schema import STATES_BY_STATE, record_states
from evisift.v1.resources_pb2 import DECISION_SKIP
from evisift_gateway.store import leases, votes
from evisift_gateway.store.backlog import Backlog
from evisift_gateway.store.leases import SECOND_READING, Lease, Offer
from evisift_gateway.store.transactions import SessionView
from evisift_gateway.store.unfinished import VotedBy

# The samplers that the audit trail names for records that no sampler picked.
UNFINISHED = "unfinished"
GAP = "gap"
SAMPLE = "sample"
PILOT = "pilot"
SKIPPED = "skipped"
UNRANKED = "unranked"

_STATES = select(*record_states.c["position", "state"]).select_from(at_positions(record_states))
_VOTES = _STATES.add_columns(*record_states.c["standing", "served_score", "text_number", "bare_title"])
_LOOKUP_SIZE = 32
_UNSEEN = (
    select(record_states.c.position)
    .where(STATES_BY_STATE.of(), record_states.c.state == State.UNSEEN.value)
    .order_by(record_states.c.position)
    .limit(bindparam("count"))
)


class ReviewerQueue:
    """One reviewer's view at one instant. Offers are made lazily, and `take` skips those that are not free."""

    def __init__(self, view: SessionView, backlog: Backlog, reviewer: str, now: int) -> None:
        self._view, self._reviewer, self._now = view, reviewer, now
        self._voted_on, self._sampled = backlog.unfinished, backlog.sampled
        self.session = view.session
        rows = leases.every(view)
        live = [row for row in rows if row.expire_time > now]
        self._lapsed = [row for row in rows if row.expire_time <= now]
        self._serve_order = rows[-1].serve_order if rows else 0
        self.held = [Lease(leases.offer_of(row), row.expire_time) for row in live if row.reviewer == reviewer]
        self._holding = holding = {lease.offer.position for lease in self.held}
        holders, voted_by = Counter(row.position for row in live if row.reviewer != reviewer), self._voted_on.voted_by
        full = {at for at in holders if holders[at] + len(voted_by(at).judges) >= view.session.votes_per_record}
        self._others_check = {
            row.position for row in live if row.reviewer != reviewer and row.sampler == SECOND_READING
        }
        full |= self._others_check
        self.held_by_others = sum(reviewer not in voted_by(at).judges for at in full - holding)
        self._leased = holding | full

    def to_rank(self) -> tuple[Listing, list[int]]:
        """Which listing to ask the ranker for, and which positions it should leave out."""
        # Pending records that were once served come before the ranking. Only those never served need to be ranked.
        if any(self._voted_on.in_order(lambda voters: not voters.was_served and not self._is_own(voters))):
            own = (record.position for record in self._voted_on.in_order(self._is_own))
            return Listing.TO_SERVE, [*self._leased, *own]
        return Listing.UNSEEN_TO_SERVE, [*self._leased]

    def unfinished(self) -> Iterator[Offer]:
        """Records that were served before and still need a vote. Until they settle they teach nothing.

        They keep the score they were first served with, which cannot hint at a colleague's vote.
        """
        for record in self._voted_on.in_order(lambda voters: voters.was_served and not self._is_own(voters)):
            yield Offer(record.position, record.served_score or 0.0, UNFINISHED)
        lapsed = (row for row in self._lapsed if row.sampler not in (SECOND_READING, PILOT))
        yield from (Offer(row.position, row.score, UNFINISHED) for row in lapsed)

    def has_colleague(self) -> bool:
        """Whether someone else takes records from the queue, and so can be left this reviewer's exclusions."""
        return bool(self._others_check) or votes.has_colleague(self._view, self._reviewer)

    def second_readings(self, positions: Sequence[int], own: bool) -> Iterator[Offer]:
        """Those of these exclusions that are still in doubt: this reviewer's `own` and their skips, or the others.

        They keep the score they were first served with. The present one would give the exclusion away.
        """
        session, free = self.session, (at for at in positions if at not in self._leased)
        while page := list(islice(free, _LOOKUP_SIZE)):
            rows = {row.position: row for row in self._view.connection.execute(_VOTES, keys(session.id, page))}
            for row in map(rows.__getitem__, page):
                standing = labels.stored_votes(row.standing)
                readers = readings.readers(standing, Basis(session.criteria_number, row.text_number, row.bare_title))
                skipped = any(vote[:2] == (self._reviewer, DECISION_SKIP) for vote in standing)
                is_own = skipped or self._reviewer in readers
                if is_own == own and readings.is_in_doubt(row.state, len(readers), session.second_reading):
                    yield Offer(row.position, row.served_score or 0.0, SECOND_READING)

    def pilot(self) -> Iterator[Offer]:
        return (Offer(position, 0.0, PILOT) for position in self._sampled.pilot_for(self._reviewer))

    def sampled(self) -> Iterator[Offer]:
        return (Offer(position, 0.0, SAMPLE) for position in self._sampled.in_order())

    def still_open(self, offers: Sequence[Offer]) -> list[Offer]:
        wanted = keys(self.session.id, (offer.position for offer in offers))
        open_positions = {
            at for at, state in self._view.connection.execute(_STATES, wanted) if labels.OPEN.holds(state)
        }
        return [offer for offer in offers if offer.position in open_positions]

    def leftovers(self, count: int) -> Iterator[Offer]:
        """What no ranking offered: the other open records in order of adding, then this reviewer's own skips."""
        wanted = {"session": self.session.id, "count": count + len(self._leased)}
        yield from (Offer(at, 0.0, UNRANKED) for at in self._view.connection.scalars(_UNSEEN, wanted).all())
        for record in self._voted_on.in_order(lambda voters: not self._is_own(voters)):
            yield Offer(record.position, 0.0, UNRANKED)
        skipped = self._voted_on.in_order(lambda voters: self._reviewer in voters.skippers)
        for record in sorted(skipped, key=lambda record: record.skipped_at[self._reviewer]):
            yield Offer(record.position, record.served_score or 0.0, SKIPPED)

    def take(self, offers: Iterable[Offer], count: int) -> None:
        """Lease the first free offers, until the reviewer holds `count` records. The session must be locked."""
        taken = [*islice(self._reserving(offers), max(0, count - len(self.held)))]
        if not taken:
            return
        own_lapsed = {row.position for row in self._lapsed if row.reviewer == self._reviewer}
        if renewed := [offer.position for offer in taken if offer.position in own_lapsed]:
            leases.release(self._view, self._reviewer, renewed)
        expire_time = self._now + self.session.lease_micros
        leases.grant(self._view, self._reviewer, taken, self._serve_order + 1, expire_time)
        self._serve_order += len(taken)
        self.held += [Lease(offer, expire_time) for offer in taken]

    def _reserving(self, offers: Iterable[Offer]) -> Iterator[Offer]:
        for offer in offers:
            voted_on = offer.sampler != SKIPPED and self._is_own(self._voted_on.voted_by(offer.position))
            # Any number of reviewers may hold a record of a pilot round.
            if not voted_on and offer.position not in (self._holding if offer.sampler == PILOT else self._leased):
                self._holding.add(offer.position)
                self._leased.add(offer.position)
                yield offer

    def _is_own(self, voters: VotedBy) -> bool:
        return self._reviewer in voters.judges or self._reviewer in voters.skippers
