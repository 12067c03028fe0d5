"""Reading a session's records, to rank them or to learn from them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError
from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.mirror import Present, SessionMirror
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.text.bm25 import match_question
from evisift.internal.text.word_counts import WordCounts
from evisift_ranker.priors.base import FinishedReview, Pool


def pool_of(reader: SessionReader, session: str, head: SessionHead, words: WordCounts) -> Pool:
    return Pool(
        tenant=head.tenant,
        name=session,
        question=head.question,
        criteria=head.criteria,
        texts=lambda: reader.texts(session, 0, head.record_count),
        words=words,
        match=match_question(words, head.question, head.criteria),
        counted=words.counted,
    )


def read_pool(reader: SessionReader, session: str, head: SessionHead) -> Pool:
    return pool_of(reader, session, head, WordCounts().extended(reader.texts(session, 0, head.record_count)))


def finished_reviews(reader: SessionReader, sessions: Sequence[str]) -> Iterator[FinishedReview]:
    """Checks every session now, and reads each one's text only when its turn comes."""
    if not sessions:
        raise InvalidInputError("Name at least one review to learn from.", field="sessions")
    labels = {session: _labels(SessionMirror(reader, session).present(), session) for session in sessions}
    if len({head.tenant for head, _ in labels.values()}) > 1:
        raise InvalidInputError("A prior learns from the sessions of one tenant.", field="sessions")

    def read() -> Iterator[FinishedReview]:
        for session, (head, state) in labels.items():
            labelled = np.flatnonzero(LABELLED.holds(state))
            pool = read_pool(reader, session, head)
            yield FinishedReview(pool, labelled, state[labelled] == State.INCLUDED)

    return read()


def _labels(present: Present, session: str) -> tuple[SessionHead, NDArray[np.int8]]:
    for state in (State.INCLUDED, State.EXCLUDED):
        if state not in present.state:
            raise PreconditionError(
                f"{present.head.chosen_name or session} has no {state.name.lower()} record, "
                "so a prior can learn nothing from it. Leave it out.",
                reason="REVIEW_NOT_FINISHED",
                field="sessions",
            )
    return present.head, present.state
