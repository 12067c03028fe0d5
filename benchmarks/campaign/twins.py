"""Sessions that are all alike, so that they need the same cached vectors and must get the same ranking."""

import time
from functools import partial

from evisift import Decision, Session, Vote
from evisift.v1 import screening_pb2 as api

TWIN = "twin"
_RECORDS = 12
_POLL_SECONDS = 0.1


class Twin:
    def __init__(self, caller, review):
        self._call, self._wait_for = partial(caller.call, TWIN), caller.wait_for
        self._name = self._call(
            api.CreateSessionRequest(
                session=Session(display_name=TWIN, second_reading="SECOND_READING_NONE", **review.about)
            )
        ).name
        self._call(api.AddRecordsRequest(session=self._name, records=review.records[:_RECORDS]))
        # Before the first votes, vectors have no say.
        decisions = Decision.DECISION_INCLUDE, Decision.DECISION_EXCLUDE, Decision.DECISION_EXCLUDE
        votes = [Vote(record_id=each, decision=said) for each, said in zip(review.ids, decisions, strict=False)]
        self._call(api.SubmitVotesRequest(session=self._name, reviewer=TWIN, votes=votes))

    def embedding(self):
        time.sleep(_POLL_SECONDS)
        return self._call(api.GetProgressRequest(session=self._name)).embedding

    def rank_with_vectors(self):
        """Twice alike, since another learner may take the session over and start on words."""
        self._wait_for(lambda: (first := self._ranking()) == self._ranking() and not first.stale, "a steady ranking")

    def _ranking(self):
        self._wait_for(lambda: self.embedding().in_use, "vectors")
        return self._call(api.ListRankingRequest(session=self._name, ids_only=True))
