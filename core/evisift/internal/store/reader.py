"""The learner's and the ranker's view of the store."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Text, bindparam, case, cast, func, select

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session import labels, readings
from evisift.internal.session.labels import State
from evisift.internal.session.ports.sessions import RecordProgress, RecordText, ScoreSource, SessionChanges, SessionHead
from evisift.internal.session.presets import choose_model
from evisift.internal.store.database import Database
from evisift.internal.store.lookups import SESSION, at_positions, keys
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import (
    RECORDS_BY_TEXT_VERSION,
    STATES_BY_VERSION,
    known_studies,
    outside_scores,
    priors,
    record_states,
    records,
    score_sources,
    sessions,
)

_TEXTS_PER_READ = 2_000
_SESSION = Prepared(select(sessions).where(sessions.c.name == bindparam("name")))
_CHANGED = Prepared(
    select(
        *record_states.c["position", "state", "group_id", "text_number", "bare_title"],
        func.coalesce(record_states.c.duplicate_of, -1).label("duplicate_of"),
        # Most records have no vote, and parsing their empty lists would take longer than all the rest.
        case((func.length(cast(record_states.c.standing, Text)) > len("[]"), record_states.c.standing)).label(
            "standing"
        ),
    ).where(STATES_BY_VERSION.of(), record_states.c.version > bindparam("since"))
)
_REWRITTEN = select(records.c.position).where(RECORDS_BY_TEXT_VERSION.of(), records.c.text_version > bindparam("since"))
_TEXTS = select(*records.c["position", "title", "abstract", "keywords"])
_TEXTS_AT = _TEXTS.select_from(at_positions(records))
_TEXTS_BETWEEN = _TEXTS.where(
    records.c.session_id == SESSION, records.c.position.between(bindparam("first"), bindparam("last"))
).order_by(records.c.position)


def session_not_found(name: str, field: str = "session") -> NotFoundError:
    return NotFoundError(
        f"{field}: there is no session {name!r}. ListSessions gives the names.", reason="SESSION_NOT_FOUND", field=field
    )


def prior_named(tenant: str, name: str) -> tuple[ColumnElement[bool], ...]:
    return priors.c.tenant == tenant, priors.c.name == name


def _session(connection: Connection, name: str) -> Row[Any]:
    row: Row[Any] | None = _SESSION.first(connection, {"name": name})
    if row is None or not row.visible:
        raise session_not_found(name)
    return row


def rewritten(connection: Connection, session_id: int, since_version: int) -> list[int]:
    """The positions of the records that were added or got another text after that version, rising."""
    return sorted(connection.scalars(_REWRITTEN, {"session": session_id, "since": since_version}))


def _texts(connection: Connection, session_id: int, positions: Sequence[int]) -> Sequence[Any]:
    first, last = positions[0], positions[-1]
    if last - first == len(positions) - 1:
        return connection.execute(_TEXTS_BETWEEN, {"session": session_id, "first": first, "last": last}).all()
    return connection.execute(_TEXTS_AT, keys(session_id, positions)).all()


def _labels_kept(changed: Sequence[Any], votes_needed: int) -> dict[int, State]:
    """A write saves whole groups, so each changed record's group is here in full."""
    withdrawn: dict[int, dict[int, State]] = defaultdict(dict)
    in_pool = set()
    for position, state, group, *_, standing in changed:
        if state == State.WITHDRAWN:
            withdrawn[group][position] = labels.settle(labels.stored_votes(standing or ()), votes_needed)
        else:
            in_pool.add(group)
    kept = (labels.label_kept(members) for group, members in withdrawn.items() if group not in in_pool)
    return {position: label for each in kept for position, label in each.items()}


def progress_since(connection: Connection, session: Row[Any], version: int) -> Iterator[RecordProgress]:
    changed = _CHANGED.rows(connection, {"session": session.id, "since": version}) if session.version > version else []
    kept = _labels_kept(changed, session.votes_per_record)
    for position, state, _, text_number, bare_title, duplicate_of, standing in changed:
        if not standing:
            yield RecordProgress(position, state, duplicate_of=duplicate_of)
            continue
        votes, kept_label = labels.stored_votes(standing), kept.get(position, 0)
        counted = votes if state == State.UNSEEN else labels.deciding(votes, session.votes_per_record)
        present = labels.Basis(session.criteria_number, text_number, bare_title)
        yield RecordProgress(
            position,
            state,
            kept_label,
            duplicate_of,
            first_label=(state == State.PENDING and labels.agreed_label(labels.judgements(votes))) or 0,
            machine_voted=any(vote.origin == labels.Origin.MACHINE for vote in counted),
            reading_count=readings.reading_count(votes, kept_label or state, present),
            read_again=readings.read_again(votes, present),
            flagged=state == State.CONFLICT or (state == State.PENDING and labels.shows_relevance(votes)),
        )


class StoreReader:
    """A SessionReader."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def changes(self, session: str, since_version: int) -> SessionChanges:
        with self._database.read() as connection:
            row = _session(connection, session)
            changed = list(progress_since(connection, row, since_version))
        columns = dict(row._mapping)
        columns.update(
            model=choose_model(row.preset, **row.overrides), eligible_languages=tuple(row.eligible_languages)
        )
        head = SessionHead(**{field.name: columns[field.name] for field in fields(SessionHead)})
        return SessionChanges(head, changed)

    def texts(self, session: str, since_version: int, record_count: int) -> Iterator[RecordText]:
        positions: Sequence[int] = range(record_count)
        if since_version:
            with self._database.read() as connection:
                changed = rewritten(connection, _session(connection, session).id, since_version)
            positions = changed[: bisect_left(changed, record_count)]
        # Short reads, since the caller works between them and a long snapshot holds up the store's housekeeping.
        for start in range(0, len(positions), _TEXTS_PER_READ):
            with self._database.read() as connection:
                page = _texts(connection, _session(connection, session).id, positions[start : start + _TEXTS_PER_READ])
            yield from (RecordText(*row) for row in page)

    def known_studies(self, session: str) -> Sequence[RecordText]:
        with self._database.read() as connection:
            of_session = known_studies.c.session_id == _session(connection, session).id
            rows = connection.execute(select(*known_studies.c["title", "abstract"]).where(of_session))
            return [RecordText(-1, title, abstract, ()) for title, abstract in sorted(set(map(tuple, rows)))]

    def score_sources(self, session: str) -> Sequence[ScoreSource]:
        with self._database.read() as connection:
            of_session = score_sources.c.session_id == _session(connection, session).id
            rows = connection.execute(select(*score_sources.c["source", "label_free", "version"]).where(of_session))
            return sorted(ScoreSource(*row) for row in rows)

    def outside_scores(self, session: str, source: str) -> Mapping[int, float]:
        with self._database.read() as connection:
            of_source = (
                outside_scores.c.session_id == _session(connection, session).id,
                outside_scores.c.source == source,
            )
            return dict(
                map(tuple, connection.execute(select(*outside_scores.c["position", "score"]).where(*of_source)))
            )

    def prior(self, tenant: str, name: str) -> bytes | None:
        with self._database.read() as connection:
            row = connection.execute(select(priors.c.content).where(*prior_named(tenant, name))).first()
        if row is None:
            raise NotFoundError(f"There is no prior {name!r}.", reason="PRIOR_NOT_FOUND")
        return None if row.content is None else bytes(row.content)

    def is_prior_pending(self, tenant: str, name: str) -> bool:
        with self._database.read() as connection:
            return connection.scalar(select(priors.c.due_time).where(*prior_named(tenant, name))) is not None
