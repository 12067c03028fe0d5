"""The learner's and the ranker's view of the store."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, case, func, select

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session import labels
from evisift.internal.session.labels import State
from evisift.internal.session.ports.sessions import RecordProgress, RecordText, SessionChanges, SessionHead
from evisift.internal.session.presets import choose_model
from evisift.internal.store.database import Database
from evisift.internal.store.schema import priors, record_states, records, sessions

_TEXTS_PER_READ = 2_000
_SESSION = select(sessions).where(sessions.c.name == bindparam("name"), sessions.c.visible)
_CHANGED = select(
    *record_states.c["position", "state", "group_id"],
    func.coalesce(record_states.c.duplicate_of, -1),
    case((record_states.c.withdrawn, record_states.c.standing)).label("standing_if_withdrawn"),
).where(record_states.c.session_id == bindparam("session_id"), record_states.c.version > bindparam("since"))


def session_not_found(name: str, field: str = "session") -> NotFoundError:
    return NotFoundError(
        f"{field}: there is no session {name!r}. ListSessions gives the names.", reason="SESSION_NOT_FOUND", field=field
    )


def _session(connection: Connection, name: str) -> Row[Any]:
    row = connection.execute(_SESSION, {"name": name}).first()
    if row is None:
        raise session_not_found(name)
    return row


def _labels_kept(changed: Sequence[Any], votes_needed: int) -> dict[int, State]:
    """A write saves whole groups, so each changed record's group is here in full."""
    withdrawn: dict[int, dict[int, State]] = defaultdict(dict)
    in_pool = set()
    for position, _, group, _, standing in changed:
        if standing is None:
            in_pool.add(group)
        else:
            withdrawn[group][position] = labels.settle(labels.stored_votes(standing), votes_needed)
    kept = (labels.label_kept(members) for group, members in withdrawn.items() if group not in in_pool)
    return {position: label for each in kept for position, label in each.items()}


class StoreReader:
    """A SessionReader."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def changes(self, session: str, since_version: int) -> SessionChanges:
        with self._database.read() as connection:
            row = _session(connection, session)
            changed = (
                connection.execute(_CHANGED, {"session_id": row.id, "since": since_version}).all()
                if row.version > since_version
                else []
            )
        head = SessionHead(
            tenant=row.tenant,
            version=row.version,
            text_version=row.text_version,
            record_count=row.record_count,
            question=row.question,
            criteria=row.criteria,
            model=choose_model(row.preset, **row.overrides),
            seed=row.seed,
            recall_target=row.recall_target,
            confidence=row.confidence,
            eligible_languages=tuple(row.eligible_languages),
        )
        kept = _labels_kept(changed, row.votes_per_record)
        return SessionChanges(
            head, [RecordProgress(each[0], each[1], kept.get(each[0], 0), each[3]) for each in changed]
        )

    def texts(self, session: str, since_version: int, record_count: int) -> Iterator[RecordText]:
        # Short reads, since the caller works between them and a long snapshot holds up the store's housekeeping.
        for start in range(0, record_count, _TEXTS_PER_READ):
            with self._database.read() as connection:
                page = connection.execute(
                    select(*records.c["position", "title", "abstract", "keywords"])
                    .where(
                        records.c.session_id == _session(connection, session).id,
                        records.c.position.between(start, min(start + _TEXTS_PER_READ, record_count) - 1),
                        records.c.text_version > since_version,
                    )
                    .order_by(records.c.position)
                ).all()
            yield from (RecordText(*row) for row in page)

    def prior(self, tenant: str, name: str) -> bytes:
        with self._database.read() as connection:
            content = connection.scalar(
                select(priors.c.content).where(priors.c.tenant == tenant, priors.c.name == name)
            )
        if content is None:
            raise NotFoundError(f"There is no prior {name!r}.", reason="PRIOR_NOT_FOUND")
        return bytes(content)
