"""Ending the work on a prior that nobody waits for any more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from evisift.internal.runtime.errors import AbortedError
from evisift.internal.session.ports.sessions import RecordText, SessionReader
from evisift_ranker.priors.base import FinishedReview, Pool

_TEXTS_PER_LOOK = 128


def while_pending(reviews: Iterable[FinishedReview], reader: SessionReader, prior: str) -> Iterator[FinishedReview]:
    """The same reviews, whose texts raise AbortedError once the prior is deleted, has failed or is ready."""

    def texts(pool: Pool) -> Iterator[RecordText]:
        for index, text in enumerate(pool.texts()):
            if index % _TEXTS_PER_LOOK == 0 and not reader.is_prior_pending(pool.tenant, prior):
                raise AbortedError(f"{prior} is no longer pending.")
            yield text

    return (review._replace(pool=replace(review.pool, texts=partial(texts, review.pool))) for review in reviews)
