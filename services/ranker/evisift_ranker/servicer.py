"""RankerService: converts, delegates, converts back."""

from dataclasses import asdict

import numpy as np

from evisift.internal.session.ports.ranker import Listing, Ranker
from evisift.internal.v1 import ranker_pb2 as messages


class RankerServicer:
    def __init__(self, ranker: Ranker) -> None:
        self._ranker = ranker

    def Rank(self, request: messages.RankRequest) -> messages.RankResponse:
        count = request.count if request.HasField("count") else None
        skip = np.frombuffer(request.skip, "<i4").tolist()
        ranking = self._ranker.rank(
            request.session, request.min_version, Listing(request.listing), count, skip, request.gaps_first
        )
        return messages.RankResponse(
            version=ranking.version,
            positions=ranking.positions.astype("<i4").tobytes(),
            scores=ranking.scores.astype("<f4").tobytes(),
            sampler=ranking.sampler,
            model=ranking.model,
            fit_seconds=ranking.fit_seconds,
            rank_seconds=ranking.rank_seconds,
            vectors=messages.RankResponse.Vectors(**asdict(ranking.vectors)) if ranking.vectors else None,
            gap_count=ranking.gap_count,
        )

    def JudgeStop(self, request: messages.JudgeStopRequest) -> messages.JudgeStopResponse:
        return messages.JudgeStopResponse(**asdict(self._ranker.stopping(request.session, request.count)))

    def ListGaps(self, request: messages.ListGapsRequest) -> messages.ListGapsResponse:
        to_read = self._ranker.records_to_read(request.session, request.rule)
        return messages.ListGapsResponse(positions=to_read.positions.astype("<i4").tobytes(), stale=to_read.stale)

    def ProveStop(self, request: messages.ProveStopRequest) -> messages.ProveStopResponse:
        proof = self._ranker.prove_stop(request.session, request.rule)
        return messages.ProveStopResponse(proof=proof.model_dump_json())

    def ScoreExclusions(self, request: messages.ScoreExclusionsRequest) -> messages.ScoreExclusionsResponse:
        scored = self._ranker.score_exclusions(request.session)
        return messages.ScoreExclusionsResponse(
            positions=scored.positions.astype("<i4").tobytes(), scores=scored.scores.astype("<f4").tobytes()
        )

    def TrainPrior(self, request: messages.TrainPriorRequest) -> messages.TrainPriorResponse:
        if request.at_once:
            content = self._ranker.train_prior_at_once(request.kind, request.sessions)
        else:
            content = self._ranker.train_prior(request.kind, request.sessions, request.pending_prior)
        return messages.TrainPriorResponse(content=content or b"")

    def CheckPrior(self, request: messages.CheckPriorRequest) -> messages.CheckPriorResponse:
        return messages.CheckPriorResponse(kind=self._ranker.check_prior(request.content))

    def ForgetRanking(self, request: messages.ForgetRankingRequest) -> messages.ForgetRankingResponse:
        self._ranker.forget(request.session)
        return messages.ForgetRankingResponse()
