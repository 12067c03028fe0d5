"""Creating, listing and deleting a tenant's priors."""

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import Connection, delete, select, tuple_

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.ranker import Ranker
from evisift.internal.store import schema
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.requests.session_settings import prior_not_found
from evisift_gateway.store import priors
from evisift_gateway.store.transactions import SESSION_NAME, Receipt, Transactions

_DEFAULT_KIND = "words"


class Priors:
    def __init__(self, transactions: Transactions, ranker: Ranker) -> None:
        self._transactions = transactions
        self._ranker = ranker

    def create(self, tenant: str, request: api.CreatePriorRequest) -> resources.Prior:
        display_name = checks.text("prior.display_name", request.prior.display_name, limits.TITLE_CHARS)
        receipt = Receipt(tenant, request)
        if (earlier := self._transactions.replay(receipt, resources.Prior)) is not None:
            return earlier
        kind, content = self._learn_or_check(tenant, request)

        def insert(connection: Connection) -> tuple[resources.Prior, None]:
            now = self._transactions.now()
            name = priors.create(connection, tenant, now, display_name, kind, content)
            return resources.Prior(name=name, display_name=display_name, kind=kind, create_time=timestamp(now)), None

        return self._transactions.once(receipt, resources.Prior, insert)

    def list(self, tenant: str, request: api.ListPriorsRequest) -> api.ListPriorsResponse:
        page, response, table = Page(request), api.ListPriorsResponse(), schema.priors
        order = table.c.create_time, table.c.name
        query = select(*order, table.c.display_name, table.c.kind).where(
            table.c.tenant == tenant, tuple_(*order) > (page.after, page.after_name)
        )
        with self._transactions.database.read() as connection:
            rows = connection.execute(query.order_by(*order).limit(page.size + 1)).all()
        entries = (
            ((time, name), resources.Prior(name=name, display_name=shown, kind=kind, create_time=timestamp(time)))
            for time, name, shown, kind in rows
        )
        response.next_page_token = page.fill(response.priors, entries)
        return response

    def delete(self, tenant: str, request: api.DeletePriorRequest) -> Empty:
        name, table, sessions = checks.resource_name("name", request.name, "priors"), schema.priors, schema.sessions

        def remove(connection: Connection) -> tuple[Empty, None]:
            if not connection.execute(delete(table).where(table.c.tenant == tenant, table.c.name == name)).rowcount:
                raise prior_not_found(name, "name")
            users = select(SESSION_NAME).where(
                sessions.c.tenant == tenant, sessions.c.visible, sessions.c.overrides["prior"].as_string() == name
            )
            if user := connection.scalar(users.limit(1)):
                raise PreconditionError(
                    f"name: {user} uses this prior. Change that session's overrides.prior first.",
                    reason="PRIOR_IN_USE",
                    field="name",
                )
            return Empty(), None

        return self._transactions.once(Receipt(tenant, request), Empty, remove)

    def _learn_or_check(self, tenant: str, request: api.CreatePriorRequest) -> tuple[str, bytes]:
        asked = checks.text("prior.kind", request.prior.kind, limits.ID_CHARS)
        if bool(request.sessions) == bool(request.content):
            raise checks.invalid("sessions", "or content must be given, and not both.")
        if request.content:
            kind = self._ranker.check_prior(request.content)
            if asked not in ("", kind):
                raise checks.invalid("prior.kind", f"is {asked!r}, but the file holds a {kind!r} prior. Leave it out.")
            return kind, request.content
        checks.batch("sessions", request.sessions, limits.PAGE_SIZE)
        named = enumerate(request.sessions)
        keys = [self._transactions.session(tenant, name, f"sessions[{index}]").key for index, name in named]
        kind = asked or _DEFAULT_KIND
        return kind, self._ranker.train_prior(kind, [*dict.fromkeys(keys)])
