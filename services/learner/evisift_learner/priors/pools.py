"""Reading a session's records, to rank them or to learn from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import AbortedError, InvalidInputError, PreconditionError
from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.mirror import SessionMirror, SessionSnapshot
from evisift.internal.session.ports.sessions import RecordText, SessionHead, SessionReader
from evisift_learner.priors.base import FinishedReview, Pool
from evisift_learner.text.bm25 import match_question
from evisift_learner.text.word_counts import WordCounts

_TEXTS_PER_CHECK = 128


def pool_of(reader: SessionReader, session: str, head: SessionHead, words: WordCounts) -> Pool:
    return Pool(
        tenant=head.tenant,
        name=session,
        question=head.question,
        texts=lambda: reader.texts(session, 0, head.record_count),
        words=words,
        match=match_question(words, head.question, head.criteria),
        counted=words.counted,
    )


def finished_reviews(
    reader: SessionReader, sessions: Sequence[str], pending_prior: str = ""
) -> Iterator[FinishedReview]:
    """Checks every session now, and reads each one's text only when its turn comes.

    Reading raises AbortedError once `pending_prior` is deleted, has failed or is ready.
    """
    if not sessions:
        raise InvalidInputError("Name at least one review to learn from.", field="sessions")
    labels = {session: _labels(SessionMirror(reader, session).snapshot(), session) for session in sessions}
    if len({head.tenant for head, _ in labels.values()}) > 1:
        raise InvalidInputError("A prior learns from the sessions of one tenant.", field="sessions")

    def texts(session: str, head: SessionHead) -> Iterator[RecordText]:
        for text in reader.texts(session, 0, head.record_count):
            is_time_to_check = pending_prior and text.position % _TEXTS_PER_CHECK == 0
            if is_time_to_check and not reader.is_prior_pending(head.tenant, pending_prior):
                raise AbortedError(f"{pending_prior} is no longer pending.")
            yield text

    def read() -> Iterator[FinishedReview]:
        for session, (head, state) in labels.items():
            labelled = np.flatnonzero(LABELLED.holds(state))
            pool = pool_of(reader, session, head, WordCounts().extended(texts(session, head)))
            yield FinishedReview(
                replace(pool, texts=partial(texts, session, head)), labelled, state[labelled] == State.INCLUDED
            )

    return read()


def _labels(present: SessionSnapshot, session: str) -> tuple[SessionHead, NDArray[np.int8]]:
    for state in (State.INCLUDED, State.EXCLUDED):
        if state not in present.state:
            raise PreconditionError(
                f"{present.head.chosen_name or session} has no {state.name.lower()} record, "
                "so a prior can learn nothing from it. Leave it out.",
                reason="REVIEW_NOT_FINISHED",
                field="sessions",
            )
    return present.head, present.state
