"""What the ranker holds of one session."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import AbortedError, DeadlineError, PreconditionError
from evisift.internal.session.mirror import SessionMirror
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Scores
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.presets import BUILTIN_PRIOR, NO_PRIOR
from evisift_ranker import fusion
from evisift_ranker.background import BackgroundValue
from evisift_ranker.fusion import ScoresBeforeVotes, resized
from evisift_ranker.outside import SessionSources
from evisift_ranker.priors.base import Prior, PriorScores
from evisift_ranker.priors.registry import builtin_prior, load_prior
from evisift_ranker.text_scores import TextScorer, TextScores

# The mirror, the match, the prior's scores, the learner's last scores, and the stop's replay.
_BYTES_PER_RECORD = 180
_BYTES_PER_SESSION = 20_000
_RETRY_SECONDS = 5.0
# Of the time left, what may go on waiting for the text.
_WAITING_SHARE = 0.8
_log = logging.getLogger(__name__)


def _texts(head: SessionHead) -> tuple[int, str, str]:
    return head.text_version, head.question, head.criteria


def _inputs(head: SessionHead) -> tuple[int, str, str, str]:
    return *_texts(head), head.model.prior


def _is_assessed_apart(prior: Prior | None, head: SessionHead) -> bool:
    """A prior that was pending when the texts were read is None, and is of a kind that needs an encoder."""
    return prior.needs_encoder if prior else head.model.prior != NO_PRIOR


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
        self._under_other: TextScores | None = None
        self._scorer = TextScorer(reader, embedder, name)
        self._text_bytes = 0
        self._retry_at = 0.0
        self.last_scores: Scores | None = None

    @property
    def nbytes(self) -> int:
        return _BYTES_PER_SESSION + _BYTES_PER_RECORD * len(self.mirror) + self._text_bytes + self.sources.nbytes

    def under(self, prior: Prior, head: SessionHead) -> ScoresBeforeVotes:
        """Waits for the scores at this head, with this prior. AbortedError if the texts have changed since."""
        reading = self._reading.get(head, None)
        if reading is None or _texts(reading.head) != _texts(head):
            raise AbortedError("The session's records or question changed while they were read. Try again.")
        if reading.value.prior is prior:
            return reading.value.before_votes
        self._under_other = self._scorer.at(head, prior, self._under_other)
        return self._under_other.before_votes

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
        scores, prior = reading.value.before_votes, reading.value.prior
        scores = replace(scores, match=resized(scores.match, head.record_count))
        if not _is_assessed_apart(prior, reading.head):
            return version, scores
        assessed = self._prior_scores.get(head, None) if deadlines.remaining() is None else self._prior_scores.latest
        if assessed is None or assessed.value is None or assessed.head.model.prior != reading.head.model.prior:
            return version, scores
        return version, replace(scores, prior=assessed.value[0], prior_scores=assessed.value[1])

    def _read(self, head: SessionHead) -> TextScores:
        last = self._reading.latest
        prior = last.value.prior if last and last.head.model.prior == head.model.prior else self._load_prior(head)
        scores = self._scorer.at(head, prior, last.value if last else None)
        self._text_bytes = scores.nbytes
        self._on_growth()
        return scores

    def _load_prior(self, head: SessionHead) -> Prior | None:
        if head.model.prior == NO_PRIOR:
            return None
        if head.model.prior == BUILTIN_PRIOR:
            return builtin_prior()
        content = self._reader.prior(head.tenant, head.model.prior)
        return None if content is None else load_prior(content)

    def _assess(self, head: SessionHead) -> tuple[Prior, PriorScores] | None:
        reading = self._reading.get(head, None)
        if reading is None or not _is_assessed_apart(reading.value.prior, reading.head) or not head.record_count:
            return None
        if (prior := reading.value.prior or self._load_prior(reading.head)) is None:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            raise PreconditionError(f"{reading.head.model.prior} has not been learned.")
        try:
            return prior, fusion.assessed(prior, self._scorer.whole_pool(reading.value), self._embedder)
        except Exception as error:
            _log.warning("The prior of %s failed, and will be tried again: %s", self.name, type(error).__name__)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            raise
