"""What the ranker holds of one session."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import AbortedError, DeadlineError
from evisift.internal.session.mirror import SessionMirror
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Scores
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.presets import BUILTIN_PRIOR, NO_PRIOR
from evisift.internal.text.word_counts import WordCounts
from evisift_ranker import fusion
from evisift_ranker.background import BackgroundValue
from evisift_ranker.fusion import ScoresBeforeVotes, resized, standardised
from evisift_ranker.outside import SessionSources
from evisift_ranker.pools import read_pool
from evisift_ranker.priors.base import Pool, Prior, PriorScores
from evisift_ranker.priors.registry import builtin_prior, load_prior

# The mirror, the match, the prior's scores, the learner's last scores, and the stop's replay.
_BYTES_PER_RECORD = 180
_BYTES_PER_SESSION = 20_000
_RETRY_SECONDS = 5.0
# Of the time left, what may go on waiting for the text.
_WAITING_SHARE = 0.8
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Reading:
    pool: Pool
    match: NDArray[np.float32]
    prior: Prior | None


def _texts(head: SessionHead) -> tuple[int, str, str]:
    return head.text_version, head.question, head.criteria


def _inputs(head: SessionHead) -> tuple[int, str, str, str]:
    return *_texts(head), head.model.prior


class RankedSession:
    def __init__(self, reader: SessionReader, embedder: Embedder, name: str, on_growth: Callable[[], None]) -> None:
        self._reader = reader
        self._embedder = embedder
        self.name = name
        self._on_growth = on_growth
        self.mirror = SessionMirror(reader, name)
        self.sources = SessionSources(reader, name)
        self._reading = BackgroundValue(_inputs, self._read)
        # Apart from the reading, which must not queue behind a prior that waits for its encoder.
        self._prior_scores = BackgroundValue(_inputs, self._assess)
        self._word_bytes = 0
        self._retry_at = 0.0
        self.last_scores: Scores | None = None

    @property
    def nbytes(self) -> int:
        return _BYTES_PER_SESSION + _BYTES_PER_RECORD * len(self.mirror) + self._word_bytes + self.sources.nbytes

    def pool(self, head: SessionHead) -> Pool:
        """Waits for the records as they are at this head. AbortedError if they have changed since."""
        reading = self._reading.get(head, None)
        if reading is None or _texts(reading.head) != _texts(head):
            raise AbortedError("The session's records or question changed while they were read. Try again.")
        return reading.value.pool

    def scores_of(self, prior: Prior, head: SessionHead) -> PriorScores:
        """Waits for this prior's scores, which are the session's own if it has that prior."""
        pool, reading = self.pool(head), self._reading.latest
        if reading and reading.value.prior is prior:
            own = self._prior_scores.get(head, None)
            if own and own.value and _inputs(own.head) == _inputs(head):
                return own.value
        return fusion.assessed(prior, pool, self._embedder)

    def prepare(self, head: SessionHead) -> None:
        """Start on the scores before votes, so that they are worked out while the learner works."""
        self._reading.start(head)
        if time.monotonic() >= self._retry_at:
            self._prior_scores.start(head)

    def before_votes(self, head: SessionHead) -> tuple[int, ScoresBeforeVotes]:
        """With the version that they reflect, which is older if time runs out. The match covers every record."""
        reading = self._reading.get(head, deadlines.share_left(_WAITING_SHARE))
        if reading is None:
            raise DeadlineError("The session's records are still being read. Ask again.")
        version = head.version if _inputs(reading.head) == _inputs(head) else min(reading.head.version, head.version)
        match, prior = resized(reading.value.match, head.record_count), reading.value.prior
        counted = reading.value.pool.counted
        if prior is None:
            return version, ScoresBeforeVotes(match, counted)
        if prior.needs_encoder and deadlines.remaining() is not None:
            assessed = self._prior_scores.latest
        else:
            assessed = self._prior_scores.get(head, deadlines.share_left(_WAITING_SHARE))
            if not self._prior_scores.reflects(head):
                version = min(version, assessed.head.version if assessed else 0)
        if assessed is None or assessed.value is None or assessed.head.model.prior != reading.head.model.prior:
            return version, ScoresBeforeVotes(match, counted)
        return version, ScoresBeforeVotes(match, counted, prior, assessed.value)

    def _read(self, head: SessionHead) -> _Reading:
        last = self._reading.latest
        prior = last.value.prior if last and last.head.model.prior == head.model.prior else self._load_prior(head)
        words, since_version = (last.value.pool.words, last.head.version) if last else (WordCounts(), 0)
        pool = read_pool(self._reader, self.name, head, words, since_version)
        self._word_bytes = pool.words.nbytes
        self._on_growth()
        return _Reading(pool, standardised(pool.match, pool.counted), prior)

    def _load_prior(self, head: SessionHead) -> Prior | None:
        if head.model.prior == NO_PRIOR:
            return None
        if head.model.prior == BUILTIN_PRIOR:
            return builtin_prior()
        return load_prior(self._reader.prior(head.tenant, head.model.prior))

    def _assess(self, head: SessionHead) -> PriorScores | None:
        reading = self._reading.get(head, None)
        if reading is None or reading.value.prior is None or not len(reading.value.match):
            return None
        try:
            return fusion.assessed(reading.value.prior, reading.value.pool, self._embedder)
        except Exception as error:
            _log.warning("The prior of %s failed, and will be tried again: %s", self.name, type(error).__name__)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            raise
