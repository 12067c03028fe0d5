"""Stored stops. They are never changed."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, func, select

from evisift.internal.session.stops import StopClaim, StopEvidence
from evisift.internal.store.schema import stops
from evisift_gateway.store.transactions import SessionView, SessionWrite


def name(view: SessionView, number: int) -> str:
    return f"{view.session.name}/stops/{number}"


def add(
    write: SessionWrite,
    claim: StopClaim,
    evidence: StopEvidence,
    digest: str,
    create_time: int,
    first_name: str = "",
) -> int:
    """Returns its number."""
    number = 1 + (write.connection.scalar(select(func.max(stops.c.number)).where(_of(write))) or 0)
    row = {"number": number, "first_name": first_name or name(write, number), "create_time": create_time}
    content = {"claim": claim.model_dump_json(), "evidence": evidence.model_dump_json(), "digest": digest}
    write.insert(stops, [row | content])
    return number


def claims(view: SessionView, after: int, limit: int) -> Sequence[Row[Any]]:
    query = select(*stops.c["number", "create_time", "claim"]).where(_of(view), stops.c.number > min(after, 2**31 - 1))
    return view.connection.execute(query.order_by(stops.c.number).limit(limit)).all()


def _of(view: SessionView) -> Any:
    return stops.c.session_id == view.session.id
