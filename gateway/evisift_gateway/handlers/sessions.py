"""Creating, reading, changing and deleting sessions."""

from collections.abc import Callable
from typing import Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.field_mask_pb2 import FieldMask
from sqlalchemy import Connection, Row, select, tuple_

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.learner import Learner
from evisift.internal.store import schema
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks, session_settings
from evisift_gateway.requests.messages import session_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import changes, pending_priors, sessions, states, stops
from evisift_gateway.store.transactions import SESSION_COLUMNS, Receipt, SessionWrite, Transactions, find_session

_OUTPUT_ONLY = {
    "name",
    "version",
    "record_count",
    "vote_count",
    "unfinished_import_count",
    "vote_cursor",
    "create_time",
    "update_time",
}
_SETTABLE = [field.name for field in resources.Session.DESCRIPTOR.fields if field.name not in _OUTPUT_ONLY]
_OVERRIDES = [f"overrides.{field.name}" for field in resources.ModelOverrides.DESCRIPTOR.fields]


class Sessions:
    def __init__(
        self, transactions: Transactions, learner: Learner, rankings: Rankings, forget: Callable[[Row[Any]], None]
    ) -> None:
        """`forget` removes all trace of a deleted session."""
        self._transactions = transactions
        self._learner = learner
        self._rankings = rankings
        self._forget = forget

    def create(self, tenant: str, request: api.CreateSessionRequest) -> resources.Session:
        columns, receipt = session_settings.columns_of(request.session), Receipt(tenant, request)
        columns["chosen_name"] = checks.chosen_name(request.session_id)
        if (earlier := self._transactions.stored_response(receipt, resources.Session)) is not None:
            return earlier
        session_settings.check_model(self._learner, columns)

        def insert(connection: Connection) -> tuple[resources.Session, int]:
            session_settings.hold_prior(connection, tenant, columns)
            with sessions.naming(connection, tenant, columns["chosen_name"]):
                row = sessions.create(connection, tenant, self._transactions.now(), columns)
            return session_message(row._mapping), row.id

        return self._transactions.once(receipt, resources.Session, insert)

    def get(self, tenant: str, request: api.GetSessionRequest) -> resources.Session:
        return session_message(self._transactions.session(tenant, request.name, "name")._mapping)

    def list(self, tenant: str, request: api.ListSessionsRequest) -> api.ListSessionsResponse:
        page, table = Page(request), schema.sessions
        order = table.c.create_time, table.c.name
        query = select(*SESSION_COLUMNS).where(
            table.c.tenant == tenant, table.c.visible, tuple_(*order) > (page.after, page.after_name)
        )
        with self._transactions.database.read() as connection:
            rows = connection.execute(query.order_by(*order).limit(page.size + 1)).all()
        entries = (((row.create_time, row.key), session_message(row._mapping)) for row in rows)
        return page.fill(api.ListSessionsResponse(), "sessions", entries)

    def update(self, tenant: str, request: api.UpdateSessionRequest) -> resources.Session:
        name, mask, receipt = request.session.name, _mask(request), Receipt(tenant, request)
        if (earlier := self._transactions.stored_response(receipt, resources.Session)) is not None:
            return earlier
        before = self._transactions.session(tenant, name, "session.name")
        wanted = _merged(before._mapping, request.session, mask)
        if (wanted["preset"], wanted["overrides"]) != (before.preset, before.overrides):
            session_settings.check_model(self._learner, wanted)

        def apply(write: SessionWrite) -> resources.Session:
            row = write.session
            write.check_seen(row.settings_version, lambda: "the session's settings")
            write.changes.update(_merged(row._mapping, request.session, mask), settings_version=write.version)
            changes.note(write, request.wording_only)
            if write.changes["deduplicate"] != row.deduplicate and row.record_count > row.removed_count:
                raise _fixed("deduplicate", "has records")
            if write.changes["votes_per_record"] != row.votes_per_record and (
                states.has_standing_votes(write) or stops.count(write)
            ):
                raise _fixed("votes_per_record", "has votes or a stop")
            session_settings.hold_prior(write.connection, tenant, write.changes, row.overrides.get("prior", ""))
            return session_message(
                {**row._mapping, **write.changes, "version": write.version, "update_time": write.now}
            )

        updated = self._transactions.write(tenant, before, receipt, resources.Session, apply, "session.name")
        self._rankings.prepare(before.key, updated.version)
        return updated

    def delete(self, tenant: str, request: api.DeleteSessionRequest) -> Empty:
        hidden = []

        def hide(connection: Connection) -> tuple[Empty, None]:
            hidden.append(find_session(connection, tenant, request.name, field="name", lock=True))
            sessions.hide(connection, hidden[0].id)
            pending_priors.fail_those_from(connection, hidden[0].key)
            return Empty(), None

        self._transactions.once(Receipt(tenant, request), Empty, hide)
        for session in hidden:
            self._forget(session)
        return Empty()


def _mask(request: api.UpdateSessionRequest) -> FieldMask:
    paths = list(request.update_mask.paths) or [
        *(field.name for field, _ in request.session.ListFields() if field.name != "overrides"),
        *(f"overrides.{field.name}" for field, _ in request.session.overrides.ListFields()),
    ]
    if paths == ["*"]:
        return FieldMask(paths=_SETTABLE)
    for path in paths:
        if path not in (*_SETTABLE, *_OVERRIDES, *_OUTPUT_ONLY):
            raise checks.invalid("update_mask", f"names {path[:100]!r}. Choose among: {', '.join(_SETTABLE)}.")
    return FieldMask(paths=[path for path in paths if path not in _OUTPUT_ONLY])


def _merged(row: Any, wanted: resources.Session, mask: FieldMask) -> dict[str, Any]:
    session = session_message(row)
    for path in mask.paths:
        *parent, name = path.split(".")
        source: Any = wanted.overrides if parent else wanted
        target: Any = session.overrides if parent else session
        target.ClearField(name)
        for field, value in source.ListFields():
            if field.name == name:
                target.MergeFrom(type(target)(**{name: value}))
    return session_settings.columns_of(session)


def _fixed(field: str, since: str) -> PreconditionError:
    return PreconditionError(
        f"session.{field} cannot change once the session {since}. Create a new session instead.",
        reason="SETTING_FIXED",
        field=f"session.{field}",
    )
