"""Removing all trace of a session that has been hidden: its rows and its vectors."""

import logging
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.ports.learner import Learner
from evisift_gateway.serving.rankings import WAIT_SHARE
from evisift_gateway.store import sessions
from evisift_gateway.store.transactions import Transactions

_VECTORS_SECONDS = 300

_log = logging.getLogger(__name__)


class Erasure:
    def __init__(self, transactions: Transactions, learner: Learner) -> None:
        self._transactions = transactions
        self._learner = learner

    def erase(self, session: Row[Any]) -> None:
        """The text goes now. If the embedder cannot be reached, `sweep` asks it again."""
        database = self._transactions.database
        try:
            with deadlines.within(deadlines.at_most(_VECTORS_SECONDS, WAIT_SHARE)):
                self._learner.erase(session.tenant, session.key)
        except EvisiftError as error:
            _log.warning("the vectors of %s will be erased later: %s", session.key, error)
            sessions.purge(database, session.id, keep_row=True)
        else:
            sessions.purge(database, session.id)

    def sweep(self) -> None:
        for session in sessions.abandoned(self._transactions.database, self._transactions.now()):
            self.erase(session)
