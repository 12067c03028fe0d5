"""Creating, listing and deleting a tenant's priors."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import Connection, Row, tuple_

from evisift.internal.runtime import deadlines, limits
from evisift.internal.runtime.errors import EvisiftError, PreconditionError
from evisift.internal.session.ports.learner import Learner
from evisift.internal.store import schema
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.prior_training import PriorTraining
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.requests.paging import Page
from evisift_gateway.requests.session_settings import prior_failed, prior_not_found
from evisift_gateway.serving.rankings import WAIT_SHARE
from evisift_gateway.store import priors
from evisift_gateway.store.transactions import Receipt, Transactions

_DEFAULT_KIND = "words"
_WAIT_SECONDS = 3.0
_POLL_SECONDS = 0.1


class Priors:
    def __init__(self, transactions: Transactions, learner: Learner, training: PriorTraining) -> None:
        self._transactions = transactions
        self._learner = learner
        self._training = training

    def create(self, tenant: str, request: api.CreatePriorRequest) -> resources.Prior:
        receipt = Receipt(tenant, request)
        earlier = self._transactions.stored_response(receipt, resources.Prior)
        prior = earlier or self._store(tenant, request, receipt)
        if prior.pending:
            self._training.wake()
            prior = self._after_a_wait(tenant, prior.name)
        if prior.problem:
            if earlier is None:
                self._take_back(tenant, prior.name, receipt)
            raise prior_failed(prior.problem, "sessions")
        return prior

    def list(self, tenant: str, request: api.ListPriorsRequest) -> api.ListPriorsResponse:
        page, table = Page(request), schema.priors
        order = table.c.create_time, table.c.name
        query = priors.SHOWN.where(table.c.tenant == tenant, tuple_(*order) > (page.after, page.after_name))
        with self._transactions.database.read() as connection:
            rows = connection.execute(query.order_by(*order).limit(page.size + 1)).all()
        entries = (((row.create_time, row.name), _message(row)) for row in rows)
        return page.fill(api.ListPriorsResponse(), "priors", entries)

    def delete(self, tenant: str, request: api.DeletePriorRequest) -> Empty:
        name = checks.resource_name("name", request.name, "priors")

        def remove(connection: Connection) -> tuple[Empty, None]:
            _remove(connection, tenant, name)
            return Empty(), None

        return self._transactions.once(Receipt(tenant, request), Empty, remove)

    def _store(self, tenant: str, request: api.CreatePriorRequest, receipt: Receipt) -> resources.Prior:
        display_name = checks.text("prior.display_name", request.prior.display_name, limits.TITLE_CHARS)
        kind, content, keys = self._learn_or_check(tenant, request)

        def insert(connection: Connection) -> tuple[resources.Prior, None]:
            name = priors.create(connection, tenant, self._transactions.now(), display_name, kind, content, keys)
            return _read(connection, tenant, name), None

        return self._transactions.once(receipt, resources.Prior, insert)

    def _learn_or_check(self, tenant: str, request: api.CreatePriorRequest) -> tuple[str, bytes | None, Sequence[str]]:
        """The kind, the file unless it has to be learned in the background, and the sessions' keys."""
        asked = checks.text("prior.kind", request.prior.kind, limits.ID_CHARS)
        if bool(request.sessions) == bool(request.content):
            raise checks.invalid("sessions", "or content must be given, and not both.")
        if request.content:
            kind = self._learner.check_prior(request.content)
            if asked not in ("", kind):
                raise checks.invalid("prior.kind", f"is {asked!r}, but the file holds a {kind!r} prior. Leave it out.")
            return kind, request.content, ()
        checks.batch("sessions", request.sessions, limits.PAGE_SIZE)
        named = enumerate(request.sessions)
        keys = [self._transactions.session(tenant, name, f"sessions[{index}]").key for index, name in named]
        kind, keys = asked or _DEFAULT_KIND, [*dict.fromkeys(keys)]
        return kind, self._learner.train_prior(kind, keys), keys

    def _after_a_wait(self, tenant: str, name: str) -> resources.Prior:
        # It asks the store, since another gateway may be doing the work.
        end = time.monotonic() + deadlines.at_most(_WAIT_SECONDS, WAIT_SHARE)
        while True:
            with self._transactions.database.read() as connection:
                prior = _read(connection, tenant, name)
            if not prior.pending or time.monotonic() + _POLL_SECONDS > end:
                return prior
            time.sleep(_POLL_SECONDS)

    def _take_back(self, tenant: str, name: str, receipt: Receipt) -> None:
        """A call that fails leaves nothing behind, so that it can be repeated once the cause is mended."""
        with suppress(EvisiftError), self._transactions.database.write() as connection:
            _remove(connection, tenant, name)
            receipt.discard(connection)


def _read(connection: Connection, tenant: str, name: str) -> resources.Prior:
    if (row := priors.find(connection, tenant, name)) is None:
        raise prior_not_found(name, "prior")
    return _message(row)


def _message(row: Row[Any]) -> resources.Prior:
    return resources.Prior(
        name=row.name,
        display_name=row.display_name,
        kind=row.kind,
        create_time=timestamp(row.create_time),
        pending=row.due_time is not None,
        problem=row.problem,
    )


def _remove(connection: Connection, tenant: str, name: str) -> None:
    # Deleting first waits out any write that is about to name the prior.
    if not priors.remove(connection, tenant, name):
        raise prior_not_found(name, "name")
    if user := priors.a_user(connection, tenant, name):
        raise PreconditionError(
            f"name: {user} uses this prior. Change that session's overrides.prior first.",
            reason="PRIOR_IN_USE",
            field="name",
        )
