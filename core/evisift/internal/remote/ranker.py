"""The ranker, called over gRPC."""

from collections.abc import Sequence

import numpy as np

from evisift.internal.runtime.rpc.peers import Peers
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.labels import State
from evisift.internal.session.ports.learner import VectorProgress
from evisift.internal.session.ports.ranker import (
    Estimate,
    Listing,
    Ranking,
    Scored,
    SourceStanding,
    Stopping,
    ToRead,
    Verdict,
)
from evisift.internal.session.stops import StopProof
from evisift.internal.v1 import ranker_pb2

SERVICE = ranker_pb2.DESCRIPTOR.services_by_name["RankerService"]


class RemoteRanker:
    def __init__(self, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._peers = Peers(SERVICE, addresses, settings)

    def rank(
        self,
        session: str,
        min_version: int,
        listing: Listing,
        count: int | None = None,
        skip: Sequence[int] = (),
        gaps_first: bool = False,
    ) -> Ranking:
        request = ranker_pb2.RankRequest(
            session=session,
            min_version=min_version,
            listing=ranker_pb2.Listing.ValueType(listing),
            count=count,
            skip=np.asarray(skip, "<i4").tobytes(),
            gaps_first=gaps_first,
        )
        answer: ranker_pb2.RankResponse = self._peers.call("Rank", request, session)
        return Ranking(
            version=answer.version,
            positions=np.frombuffer(answer.positions, "<i4"),
            scores=np.frombuffer(answer.scores, "<f4"),
            sampler=answer.sampler,
            model=answer.model,
            fit_seconds=answer.fit_seconds,
            rank_seconds=answer.rank_seconds,
            vectors=_vectors(answer.vectors) if answer.HasField("vectors") else None,
            gap_count=answer.gap_count,
        )

    def stopping(self, session: str, count: bool = True) -> Stopping:
        request = ranker_pb2.JudgeStopRequest(session=session, count=count)
        answer: ranker_pb2.JudgeStopResponse = self._peers.call("JudgeStop", request, session)
        left = answer.relevant_left
        return Stopping(
            version=answer.version,
            counts={State(state): records for state, records in answer.counts.items()},
            verdicts={rule: _verdict(verdict) for rule, verdict in answer.verdicts.items()},
            relevant_left=Estimate(left.expected, left.low, left.high) if answer.HasField("relevant_left") else None,
            counting=answer.counting,
            score_sources=tuple(map(_source, answer.score_sources)),
            advice=list(answer.advice),
        )

    def records_to_read(self, session: str, rule: str) -> ToRead:
        answer = self._peers.call("ListGaps", ranker_pb2.ListGapsRequest(session=session, rule=rule), session)
        return ToRead(np.frombuffer(answer.positions, "<i4"), answer.stale)

    def prove_stop(self, session: str, rule: str) -> StopProof:
        answer = self._peers.call("ProveStop", ranker_pb2.ProveStopRequest(session=session, rule=rule), session)
        return StopProof.model_validate_json(answer.proof)

    def score_exclusions(self, session: str) -> Scored:
        answer = self._peers.call("ScoreExclusions", ranker_pb2.ScoreExclusionsRequest(session=session), session)
        return Scored(np.frombuffer(answer.positions, "<i4"), np.frombuffer(answer.scores, "<f4"))

    def train_prior(self, kind: str, sessions: Sequence[str], pending_prior: str = "") -> bytes:
        request = ranker_pb2.TrainPriorRequest(kind=kind, sessions=sessions, pending_prior=pending_prior)
        return bytes(self._peers.call("TrainPrior", request, pending_prior).content)

    def train_prior_at_once(self, kind: str, sessions: Sequence[str]) -> bytes | None:
        request = ranker_pb2.TrainPriorRequest(kind=kind, sessions=sessions, at_once=True)
        return bytes(self._peers.call("TrainPrior", request).content) or None

    def check_prior(self, content: bytes) -> str:
        return str(self._peers.call("CheckPrior", ranker_pb2.CheckPriorRequest(content=content)).kind)

    def forget(self, session: str) -> None:
        self._peers.call("ForgetRanking", ranker_pb2.ForgetRankingRequest(session=session), session)

    def close(self) -> None:
        self._peers.close()


def _vectors(message: ranker_pb2.RankResponse.Vectors) -> VectorProgress:
    return VectorProgress(message.encoder, message.done, message.total, message.in_use, message.problem)


def _verdict(message: ranker_pb2.JudgeStopResponse.Verdict) -> Verdict:
    return Verdict(message.safe_to_stop, message.p_value, message.statement, message.records_to_read)


def _source(message: ranker_pb2.JudgeStopResponse.Source) -> SourceStanding:
    auc = message.auc if message.HasField("auc") else None
    return SourceStanding(message.source, message.label_free, message.scored_count, message.weight, auc)
