"""A session's prior and its scores. One that is pending, or that needs an encoder, joins when it is ready."""

import logging
import threading
import time
from dataclasses import replace
from functools import partial

from evisift.internal.runtime import telemetry
from evisift.internal.session.ports.sessions import SessionHead
from evisift.internal.session.presets import BUILTIN_PRIOR, NO_PRIOR
from evisift_learner.priors.base import Prior, PriorScores
from evisift_learner.priors.blending import ScoresBeforeVotes, assessed
from evisift_learner.priors.registry import load_prior
from evisift_learner.sessions.text_scores import TextScorer, TextScores

_RETRY_SECONDS = 5.0
_log = logging.getLogger(__name__)


class SessionPrior:
    def __init__(self, scorer: TextScorer, head: SessionHead, builtin: Prior, wait: bool) -> None:
        """With `wait`, a prior that needs an encoder is waited for."""
        self._scorer, self._tenant, self._wait = scorer, head.tenant, wait
        self.name = head.model.prior
        # None too while it is pending. Only a kind that needs an encoder is ever pending.
        self.prior = None if self.name == NO_PRIOR else builtin if self.name == BUILTIN_PRIOR else self._load()
        self._encoded: tuple[TextScores, Prior, PriorScores] | None = None
        self._encoding = threading.Lock()
        self._retry_at = 0.0

    def before_votes(self, texts: TextScores) -> ScoresBeforeVotes:
        if self.name == NO_PRIOR or texts.before_votes.prior or not texts.head.record_count:
            return texts.before_votes
        if not self._encoded or self._encoded[0] is not texts:
            if self._wait:
                self._encode(texts)
            elif time.monotonic() >= self._retry_at and self._encoding.acquire(blocking=False):
                telemetry.in_background("prior", partial(self._try_encoding, texts))
        _, prior, scores = self._encoded or (None, None, None)
        return replace(texts.before_votes, prior=prior, prior_scores=scores)

    def _load(self) -> Prior | None:
        content = self._scorer.reader.prior(self._tenant, self.name)
        return None if content is None else load_prior(content)

    def _encode(self, texts: TextScores) -> None:
        if prior := self.prior or self._load():
            self._encoded = texts, prior, assessed(prior, self._scorer.whole_pool(texts), self._scorer.embedder)
        else:
            self._retry_at = time.monotonic() + _RETRY_SECONDS

    def _try_encoding(self, texts: TextScores) -> None:
        try:
            self._encode(texts)
        except Exception as error:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            _log.warning("%s failed on a session, and will be tried again: %s", self.name, type(error).__name__)
        finally:
            self._encoding.release()
