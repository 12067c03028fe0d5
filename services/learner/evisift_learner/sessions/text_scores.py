"""What a session's texts alone say of each record: its match to the question, and its score under a prior of words.

In a large session the statistics come from its first records. Every other record is scored beside those, so adding or
correcting one costs the same at any size, and only the scores are kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.arrays import resized
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.sessions import RecordText, SessionHead, SessionReader
from evisift_learner.priors.base import Pool, Prior, PriorScores
from evisift_learner.priors.blending import ScoresBeforeVotes, assessed, standardised
from evisift_learner.priors.pools import pool_of
from evisift_learner.text.basis import SMALL_SESSION, first_with_text
from evisift_learner.text.word_counts import WordCounts

_REFERENCE_RECORDS = 2048
_RECORDS_AT_ONCE = 20_000


def texts_of(head: SessionHead) -> tuple[object, ...]:
    return head.text_version, head.record_count, head.queries


def _reference_size(head: SessionHead) -> int:
    kept = head.record_count - head.removed_count
    return kept if kept <= SMALL_SESSION else _REFERENCE_RECORDS


@dataclass(frozen=True, slots=True)
class TextScores:
    head: SessionHead
    prior: Prior | None
    reference: WordCounts
    # By position: the match, the prior's score, its lift, and 1 for a record that has words.
    columns: NDArray[np.float32]

    @property
    def nbytes(self) -> int:
        return self.reference.nbytes + self.columns.nbytes

    @property
    def before_votes(self) -> ScoresBeforeVotes:
        match, scores, lift, has_words = self.columns
        if self.prior is None or self.prior.needs_encoder:
            return ScoresBeforeVotes(match, has_words > 0)
        return ScoresBeforeVotes(match, has_words > 0, self.prior, PriorScores(scores, lift))


@dataclass(frozen=True, slots=True)
class TextScorer:
    reader: SessionReader
    embedder: Embedder
    session: str

    def at(self, head: SessionHead, prior: Prior | None, last: TextScores | None) -> TextScores:
        """It reads only what has changed since `last`, where that is enough."""
        if last and last.prior is prior and texts_of(last.head) == texts_of(head):
            return last
        # Past this many, holding them would take more memory than reading all again takes time.
        is_near = last and head.record_count - last.head.record_count <= _RECORDS_AT_ONCE
        changed = (
            list(self.reader.texts(self.session, last.head.version, head.record_count)) if last and is_near else []
        )
        if last and is_near and all(text.position >= len(last.reference) for text in changed):
            size, size_before = _reference_size(head), _reference_size(last.head)
            if (last.prior, last.head.queries, size_before) == (prior, head.queries, size):
                return self._with(replace(last, head=head), iter(changed))
            if len(last.reference) + len(changed) == head.record_count == size + head.removed_count:
                return self._anew(head, prior, last.reference.extended(changed), iter(()))
        texts = self.reader.texts(self.session, 0, head.record_count)
        return self._anew(head, prior, WordCounts().extended(first_with_text(texts, _reference_size(head))), texts)

    def whole_pool(self, scores: TextScores) -> Pool:
        """For a prior that needs an encoder, and no words."""
        before_votes, pool = scores.before_votes, pool_of(self.reader, self.session, scores.head, WordCounts())
        return replace(pool, match=before_votes.match, counted=before_votes.counted)

    def _anew(
        self, head: SessionHead, prior: Prior | None, reference: WordCounts, rest: Iterator[RecordText]
    ) -> TextScores:
        return self._with(TextScores(head, prior, reference, self._columns(head, prior, reference)), rest)

    def _with(self, scores: TextScores, texts: Iterator[RecordText]) -> TextScores:
        columns = np.array([resized(column, scores.head.record_count) for column in scores.columns])
        while batch := list(islice(texts, _RECORDS_AT_ONCE)):
            beside = self._columns(scores.head, scores.prior, scores.reference.extended(batch, counted=False))
            columns[:, [text.position for text in batch]] = beside[:, len(scores.reference) :]
        return replace(scores, columns=columns)

    def _columns(self, head: SessionHead, prior: Prior | None, words: WordCounts) -> NDArray[np.float32]:
        pool, columns = pool_of(self.reader, self.session, head, words), np.zeros((4, len(words)), np.float32)
        columns[0], columns[3] = standardised(pool.match, pool.counted), words.has_words
        if prior and not prior.needs_encoder and len(words):
            columns[1], lift = assessed(prior, pool, self.embedder)
            columns[2] = 0 if lift is None else lift
        return columns
