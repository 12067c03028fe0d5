"""The append-only vote log."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import FromClause, Row, Select, bindparam, insert, select, update

from evisift.internal.session import labels, readings
from evisift.internal.session.labels import Origin
from evisift.internal.store.lookups import SESSION, at_keys, keys, with_record
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import VOTES_BY_RECORD, record_states, records, votes
from evisift.v1.resources_pb2 import DECISION_RETRACT
from evisift_gateway.store.records import RECORD_ID
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionView, SessionWrite

_ROWS_PER_READ = 1_001
_INSERT = Prepared(insert(votes))


def _with_records(source: FromClause) -> Select[Any]:
    joined = with_record(with_record(source, votes, records), votes, record_states)
    return select(votes, RECORD_ID, record_states.c.standing).select_from(joined)


_OF_RECORDS = _with_records(at_keys(votes.c.position, VOTES_BY_RECORD.of()))
_LOG = (
    _with_records(votes)
    .where(votes.c.session_id == SESSION, votes.c.sequence > bindparam("after"))
    .order_by(votes.c.sequence)
    .limit(_ROWS_PER_READ)
)
# Someone with no vote among this many of the latest, or this share of all, has left.
_LATEST_VOTES, _LATEST_SHARE = 50, 0.25
_BY_COLLEAGUE = Prepared(
    select(votes.c.sequence)
    .where(votes.c.session_id == SESSION, votes.c.sequence > bindparam("after"), votes.c.sampler != "")
    .where(votes.c.reviewer != bindparam("reader"))
    .order_by(votes.c.sequence.desc())
    .limit(1)
)


@dataclass(slots=True)
class NewVote:
    position: int
    reviewer: str
    decision: int
    adjudicating: bool = False
    note: str = ""
    reasons: Sequence[str] = ()
    # From the reviewer's lease on the record, if there was one.
    model: str = ""
    sampler: str = ""
    ranking_version: int = 0
    score: float | None = None
    # A vote from an archive brings these along. Otherwise they are the write's.
    version: int | None = None
    create_time: int | None = None
    cast_time: int | None = None
    machine: bool = False
    keep_adjudication: bool = False
    import_number: int | None = None
    second_reading: bool = False
    # A vote from an archive brings this along too.
    basis: labels.Basis | None = None


def retraction(position: int, vote: labels.CurrentVote) -> NewVote:
    """Of this one vote and no other."""
    new = NewVote(position, vote.reviewer, DECISION_RETRACT, vote.adjudicating)
    new.machine, new.keep_adjudication = vote.origin == Origin.MACHINE, not vote.adjudicating
    return new


def append(write: SessionWrite, states: RecordStates, added: Sequence[NewVote]) -> None:
    """Log the votes and apply them to `states`, which the caller then saves."""
    if not added:
        return
    states.load({vote.position for vote in added})
    rows, bases = [], states.bases()
    for sequence, vote in enumerate(added, write.count_up("vote_count", len(added)) + 1):
        record, basis = states[vote.position], vote.basis or bases[vote.position]
        if not record.read_order and vote.decision != DECISION_RETRACT and not vote.machine:
            # A record keeps the place of its first reading, whatever its votes become.
            record.read_order, record.served_score = sequence, vote.score
        current = labels.CurrentVote.of(vote, sequence)._replace(basis=basis)
        if vote.basis is None and labels.shows_relevance([current]):
            vote.second_reading |= _is_doubtful_adjudication(write, record.standing, basis)
        record.standing = labels.cast(record.standing, current, vote.keep_adjudication, vote.second_reading)
        if record.read_order and not labels.by_people(record.standing) and record.served_score is None:
            # It was never served, so with its votes gone it is as good as new.
            record.read_order = 0
        row = {name: getattr(vote, name) for name in NewVote.__slots__ if name != "basis"} | basis._asdict()
        row.update(
            session_id=write.session.id,
            sequence=sequence,
            version=vote.version or write.version,
            create_time=vote.create_time or write.now,
        )
        rows.append(row)
    _INSERT.run(write.connection, *rows)


def _is_doubtful_adjudication(view: SessionView, standing: Sequence[labels.CurrentVote], basis: labels.Basis) -> bool:
    """An adjudication overrules later votes, but not the reading that the stop asks for."""
    if not any(vote.adjudicating for vote in standing):
        return False
    state = labels.settle(standing, view.session.votes_per_record)
    return bool(readings.is_in_doubt(state, len(readings.readers(standing, basis)), view.session.second_reading))


def is_standing(row: Row[Any]) -> bool:
    return any(vote.sequence == row.sequence for vote in labels.stored_votes(row.standing))


def count_until(view: SessionView, version: int) -> int:
    """How many votes had been stored at that version."""

    def version_of(sequence: int) -> int:
        at = select(votes.c.version).where(votes.c.session_id == view.session.id, votes.c.sequence == sequence)
        return int(view.connection.execute(at).scalar_one())

    return bisect_right(range(1, view.session.vote_count + 1), version, key=version_of)


def reviewers(view: SessionView) -> Sequence[str]:
    return view.connection.scalars(
        select(votes.c.reviewer).where(votes.c.session_id == view.session.id).distinct()
    ).all()


def has_colleague(view: SessionView, reviewer: str) -> bool:
    """Whether another person has lately voted on a record that the queue served them."""
    count = view.session.vote_count
    asked = {"after": count - max(_LATEST_VOTES, int(_LATEST_SHARE * count)), "reader": reviewer}
    return _BY_COLLEAGUE.first(view.connection, {"session": view.session.id, **asked}) is not None


def rename(write: SessionWrite, reviewer: str, pseudonym: str) -> int:
    """In the log and in the standing votes. Returns how many entries of the log that was."""
    theirs = update(votes).where(votes.c.session_id == write.session.id, votes.c.reviewer == reviewer)
    positions = write.connection.scalars(theirs.values(reviewer=pseudonym).returning(votes.c.position)).all()
    states = RecordStates(write)
    states.load(positions)
    for record in map(states.__getitem__, set(positions)):
        record.standing = [
            vote._replace(reviewer=pseudonym) if vote.reviewer == reviewer else vote for vote in record.standing
        ]
    states.save()
    return len(positions)


def scan(
    view: SessionView, *, after: int = 0, reviewer: str = "", positions: Collection[int] = ()
) -> Iterator[Row[Any]]:
    """The log past the sequence `after`, with each vote's `record_id`. An empty filter lets all through."""
    query = _OF_RECORDS if positions else _LOG
    if reviewer:
        query = query.where(votes.c.reviewer == reviewer)
    if positions:
        found = view.connection.execute(query, keys(view.session.id, positions))
        yield from sorted((row for row in found if row.sequence > after), key=lambda row: row.sequence)
        return
    while rows := view.connection.execute(query, {"session": view.session.id, "after": after}).all():
        yield from rows
        after = rows[-1].sequence


def bare_log(view: SessionView) -> Sequence[Row[Any]]:
    """The whole log in order, without the notes, and without the records that `scan` joins to it."""
    columns = (column for column in votes.c if column is not votes.c.note)
    return view.connection.execute(
        select(*columns).filter_by(session_id=view.session.id).order_by(votes.c.sequence)
    ).all()


def standing_by_record(view: SessionView, positions: Collection[int]) -> dict[int, list[Row[Any]]]:
    found: dict[int, list[Row[Any]]] = {position: [] for position in positions}
    for row in filter(is_standing, scan(view, positions=positions) if positions else ()):
        found[row.position].append(row)
    return found
