"""Stored stops. Only their salts are ever changed."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import func, select, update

from evisift.internal.session.fingerprints import name_digest
from evisift.internal.session.stop_status import Status, stop_status
from evisift.internal.session.stops import StopClaim, StopEvidence, StopProof
from evisift.internal.store.schema import stops
from evisift_gateway.store import records, states
from evisift_gateway.store.transactions import SessionView, SessionWrite


class StoredStop(NamedTuple):
    number: int
    create_time: int
    proof: StopProof

    @property
    def claim(self) -> StopClaim:
        return self.proof.claim

    @property
    def record_count(self) -> int:
        return len(self.proof.evidence.states)

    def state_of(self, position: int) -> int | None:
        """None for a record that was added later."""
        return int(self.proof.evidence.states[position]) if position < self.record_count else None


def name(view: SessionView, number: int) -> str:
    return f"{view.session.name}/stops/{number}"


def count(view: SessionView) -> int:
    return view.connection.scalar(select(func.max(stops.c.number)).where(_of(view))) or 0


def add(
    write: SessionWrite, proof: StopProof, digest: str, salts: Sequence[str], create_time: int, first_name: str = ""
) -> StoredStop:
    number = count(write) + 1
    row = {"number": number, "first_name": first_name or name(write, number), "create_time": create_time}
    content = {"claim": proof.claim.model_dump_json(), "evidence": proof.evidence.model_dump_json()}
    write.insert(stops, [{**row, **content, "digest": digest, "salts": [*salts]}])
    return StoredStop(number, create_time, proof)


def get(view: SessionView, number: int) -> StoredStop:
    row = view.connection.execute(select(stops).where(_of(view), stops.c.number == number)).one()
    claim, evidence = StopClaim.model_validate_json(row.claim), StopEvidence.model_validate_json(row.evidence)
    return StoredStop(number, row.create_time, StopProof(claim=claim, evidence=evidence))


def latest_first(view: SessionView) -> Iterator[StoredStop]:
    """Each is read only when it is asked for, as its evidence can be large."""
    return (get(view, number) for number in range(count(view), 0, -1))


def status(view: SessionView, stop: StoredStop) -> Status:
    version = stop.claim.version
    edited_count = sum(at < stop.record_count for at in records.edited_since(view, version))
    return stop_status(stop.proof, view.session, states.written_since(view, version), edited_count)


def forget_name(write: SessionWrite, reviewer: str) -> None:
    for row in write.connection.execute(select(*stops.c["number", "claim", "salts"]).where(_of(write))).all():
        signed = zip(row.salts, StopClaim.model_validate_json(row.claim).reviewers, strict=False)
        kept = ["" if name_digest(reviewer, salt) == digest else salt for salt, digest in signed]
        write.connection.execute(update(stops).where(_of(write), stops.c.number == row.number).values(salts=kept))


def _of(view: SessionView) -> Any:
    return stops.c.session_id == view.session.id
