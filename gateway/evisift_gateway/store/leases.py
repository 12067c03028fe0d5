"""Who holds which record."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Row, bindparam, delete, insert, select, update

from evisift.internal.store.lookups import SESSION
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import leases
from evisift_gateway.store.transactions import SessionView

# The sampler of a lease on an exclusion that is to be read again.
SECOND_READING = "second_reading"

_POSITIONS: BindParameter[Any] = bindparam("positions", expanding=True)
_OF_SESSION = leases.c.session_id == SESSION
_OF_REVIEWER = _OF_SESSION & (leases.c.reviewer == bindparam("holder"))
_LEASES = Prepared(select(leases).where(_OF_SESSION))
_RELEASE = delete(leases).where(_OF_REVIEWER, leases.c.position.in_(_POSITIONS)).returning(leases)
_RELEASE_ONE = Prepared(delete(leases).where(_OF_REVIEWER, leases.c.position == bindparam("at")).returning(leases))
_INSERT = Prepared(insert(leases))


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


def offer_of(row: Row[Any]) -> Offer:
    return Offer(row.position, row.score, row.sampler, row.model, row.ranking_version)


def grant(view: SessionView, reviewer: str, offers: Sequence[Offer], first_order: int, expire_time: int) -> None:
    shared = {"session_id": view.session.id, "reviewer": reviewer, "expire_time": expire_time}
    rows = [{**shared, **offer._asdict(), "serve_order": order} for order, offer in enumerate(offers, first_order)]
    _INSERT.run(view.connection, *rows)


def release(view: SessionView, reviewer: str, positions: Collection[int]) -> dict[int, Offer]:
    """End a reviewer's leases on these records, expired or not, and return how each was served."""
    theirs = {"session": view.session.id, "holder": reviewer}
    if len(positions) == 1:
        rows = _RELEASE_ONE.rows(view.connection, {**theirs, "at": min(positions)})
    else:
        rows = [*view.connection.execute(_RELEASE, {**theirs, "positions": list(positions)})]
    return {row.position: offer_of(row) for row in rows}


def expire_all(view: SessionView, reviewer: str) -> None:
    parameters = {"session": view.session.id, "holder": reviewer}
    view.connection.execute(update(leases).where(_OF_REVIEWER).values(expire_time=0), parameters)


def rename(view: SessionView, reviewer: str, pseudonym: str) -> int:
    parameters = {"session": view.session.id, "holder": reviewer}
    return view.connection.execute(update(leases).where(_OF_REVIEWER).values(reviewer=pseudonym), parameters).rowcount


def every(view: SessionView) -> list[Row[Any]]:
    """The session's leases, expired or not, in the order served."""
    return sorted(_LEASES.rows(view.connection, {"session": view.session.id}), key=lambda row: row.serve_order)
