"""Having the learner learn the pending priors. Any gateway takes up one that another has dropped."""

import logging
import threading
from functools import partial
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, ExhaustedError, NotFoundError, UnavailableError
from evisift.internal.session.ports.learner import Learner
from evisift_gateway.store import pending_priors
from evisift_gateway.store.transactions import Transactions

_SWEEP_SECONDS = 10.0
# Each sweep renews it, so it runs out only when its gateway has died.
_CLAIM_SECONDS = 60
# Each holds one of a learner's threads.
_AT_ONCE = 4
# About three hours of pauses. Without an end, a prior that crashes the learner would do so for ever.
_MOST_ATTEMPTS = 25
_LONGEST_PAUSE_SECONDS = 600
_log = logging.getLogger(__name__)


class PriorTraining:
    def __init__(self, transactions: Transactions, learner: Learner) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._learner = learner
        # Held while a claim is written, so that no renewal undoes a release.
        self._lock = threading.Lock()
        self._claimed: dict[str, Row[Any]] = {}
        self._woken = threading.Event()
        self._closed = False

    def start(self) -> None:
        threading.Thread(target=self._keep_sweeping, name="priors", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """Leaves the unfinished ones to the next gateway, which finds their vectors in the cache."""
        with self._lock:
            self._closed = True
            try:
                self._renew(0)
            except EvisiftError as error:
                _log.warning("could not release the pending priors: %s", error)
        self.wake()

    def _keep_sweeping(self) -> None:
        while True:
            self._woken.clear()
            with self._lock:
                if self._closed:
                    return
                try:
                    self._sweep()
                except Exception as error:
                    _log.warning("could not sweep the priors: %s", error, exc_info=not isinstance(error, EvisiftError))
            self._woken.wait(_SWEEP_SECONDS)

    def _sweep(self) -> None:
        self._renew(_CLAIM_SECONDS)
        for prior in pending_priors.due(self._database, self._after(0)):
            if len(self._claimed) >= _AT_ONCE or prior.name in self._claimed:
                continue
            with self._database.write() as connection:
                claimed = pending_priors.claim(connection, prior, self._after(0), self._after(_CLAIM_SECONDS))
            if claimed:
                self._claimed[claimed.name] = claimed
                telemetry.in_background("prior", partial(self._attempt, claimed))

    def _renew(self, seconds: int) -> None:
        for prior in self._claimed.values():
            with self._database.write(durable=False) as connection:
                pending_priors.put_off(connection, prior, self._after(seconds))

    def _attempt(self, prior: Row[Any]) -> None:
        outcome: bytes | EvisiftError
        try:
            outcome = self._learner.train_prior(prior.kind, prior.sessions, prior.name) or b""
        except EvisiftError as error:
            outcome = error
        except Exception:
            _log.exception("learning %s failed", prior.name)
            outcome = EvisiftError("Internal error. The log has it under the prior's name.")
        with self._lock:
            del self._claimed[prior.name]
            try:
                if not self._closed:
                    self._settle(prior, outcome)
            except EvisiftError as error:
                _log.warning("%s will be learned again once its claim runs out: %s", prior.name, error)
        self.wake()

    def _settle(self, prior: Row[Any], outcome: bytes | EvisiftError) -> None:
        may_pass = isinstance(outcome, UnavailableError | ExhaustedError | DeadlineError)
        with self._database.write() as connection:
            if isinstance(outcome, bytes):
                pending_priors.end(connection, prior, content=outcome)
            elif may_pass and prior.attempts < _MOST_ATTEMPTS:
                _log.warning("%s will be tried again: %s", prior.name, outcome)
                pending_priors.put_off(connection, prior, self._after(min(2**prior.attempts, _LONGEST_PAUSE_SECONDS)))
            elif isinstance(outcome, NotFoundError):
                pending_priors.end(connection, prior, problem=pending_priors.SESSION_DELETED)
            else:
                pending_priors.end(connection, prior, problem=str(outcome) or outcome.reason)

    def _after(self, seconds: int) -> int:
        return self._transactions.now() + seconds * 10**6
