"""Fetching an encoder's vectors in the background, outside any caller's deadline."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, ExhaustedError, NotFoundError, UnavailableError
from evisift.internal.session.ports.embedder import Embedder, Job, Text
from evisift_learner.featurising.rows import Floats

_LOOKUP_KEYS = 4096
# Calls grow while they are quick, which suits a GPU, and shrink when slow, so that progress shows and a stop is prompt.
_FEWEST_TEXTS, _MOST_TEXTS, _CALL_SECONDS = 32, 1024, 4.0
_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.2, 5.0
# Someone who waits for the vectors must not wait for ever on a full disk.
AWAITED_RETRIES = 15
RETRY_FAILURE_SECONDS = 30.0
# A text that waits for its vector, or the vector of a large encoder.
_BYTES_PER_WAITING_TEXT = 4000
_BYTES_PER_KEY = 60
_log = logging.getLogger(__name__)


class VectorFetch:
    """One vector for each of `total` texts. It outlasts an embedder that is down, and ends on one that refuses."""

    def __init__(
        self, embedder: Embedder, job: Job, texts: Callable[[], Iterable[str]], total: int, awaited: bool
    ) -> None:
        self._embedder, self._job, self._texts = embedder, job, texts
        self._stopped = threading.Event()
        self._awaited, self._failures, self._ended_at = awaited, 0, 0.0
        self._have = np.zeros(total, bool)
        self.keys: list[bytes] = []
        self.ended = threading.Event()
        self.vectors: Floats = np.zeros((total, 0), np.float32)
        self.total = total
        self.done = 0
        self.problem = ""
        # It gave up, and no retry has brought a vector since.
        self.failed = False
        self.start()

    @property
    def complete(self) -> bool:
        return self.done == self.total

    @property
    def nbytes(self) -> int:
        """With what is yet to come."""
        waiting = 0 if self.ended.is_set() else self.total - self.done
        return self.vectors.nbytes + _BYTES_PER_KEY * self.total + _BYTES_PER_WAITING_TEXT * waiting

    @property
    def retry_due(self) -> bool:
        """The operator may have mended the encoder since it failed."""
        # Awaited vectors are a simulation's, which must not change its model half way.
        failed = self.ended.is_set() and not self.complete and not self._awaited
        return failed and time.monotonic() > self._ended_at + RETRY_FAILURE_SECONDS

    def stop(self) -> None:
        self._stopped.set()

    def start(self) -> None:
        self.ended.clear()
        self.started_at = time.monotonic()
        telemetry.in_background("vectors", self._run)

    def _run(self) -> None:
        try:
            self._persist()
        except EvisiftError as error:
            self.problem = str(error)
        except Exception:
            _log.exception("fetching vectors failed")
            self.problem = "Fetching the vectors failed. The learner's log has the cause."
        finally:
            self._ended_at = time.monotonic()
            self.failed = not self.complete and not self._stopped.is_set()
            self.ended.set()

    def _persist(self) -> None:
        while not self.complete and not self._stopped.is_set():
            try:
                self._look_up()
                self._embed()
            except (UnavailableError, ExhaustedError, DeadlineError) as error:
                self.problem = str(error)
                self._failures += 1
                if self._awaited and self._failures > AWAITED_RETRIES:
                    raise
                self._stopped.wait(min(_PAUSE_SECONDS * self._failures, _LONGEST_PAUSE_SECONDS))

    def _look_up(self) -> None:
        self.keys = self.keys or [Text(text).key() for text in self._texts()]
        wanted = np.flatnonzero(~self._have)
        for start in range(0, len(wanted), _LOOKUP_KEYS):
            asked = wanted[start : start + _LOOKUP_KEYS]
            cached = np.delete(asked, self._embedder.missing(self._job, [self.keys[index] for index in asked]))
            if self._stopped.is_set():
                return
            if len(cached):
                # A vector that the cache has lost since is embedded again with the rest.
                with suppress(NotFoundError):
                    self._keep(cached.tolist(), self._embedder.lookup(self._job, [self.keys[at] for at in cached]))

    def _embed(self) -> None:
        if self.complete or self._stopped.is_set():
            return
        # Read at once, so that no cursor of the store stays open for as long as the encoder takes.
        waiting = [(index, Text(text)) for index, text in enumerate(self._texts()) if not self._have[index]]
        size = _FEWEST_TEXTS
        while waiting and not self._stopped.is_set():
            started = time.monotonic()
            indices, texts = zip(*waiting[:size], strict=True)
            self._keep(indices, self._embedder.embed(self._job, texts))
            del waiting[:size]
            quick = time.monotonic() - started < _CALL_SECONDS
            size = min(2 * size, _MOST_TEXTS) if quick else max(size // 2, _FEWEST_TEXTS)

    def _keep(self, indices: Sequence[int], vectors: Floats) -> None:
        if not self.done:
            self.vectors = np.zeros((self.total, vectors.shape[1]), np.float32)
        self.vectors[list(indices)] = vectors
        self._have[list(indices)] = True
        self.problem, self._failures, self.failed = "", 0, False
        self.done += len(indices)
