"""The ranker, called over gRPC."""

from collections.abc import Sequence

import numpy as np

from evisift.internal.ports.learner import VectorProgress
from evisift.internal.ports.ranker import Estimate, Listing, Ranking, Stopping, Verdict
from evisift.internal.ports.sessions import RecordProgress
from evisift.internal.rpc.peers import Peers
from evisift.internal.settings import ServiceSettings
from evisift.internal.v1 import ranker_pb2

SERVICE = ranker_pb2.DESCRIPTOR.services_by_name["RankerService"]


class RemoteRanker:
    def __init__(self, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._peers = Peers(SERVICE, addresses, settings)

    def rank(
        self, session: str, min_version: int, listing: Listing, count: int | None = None, skip: Sequence[int] = ()
    ) -> Ranking:
        request = ranker_pb2.RankRequest(
            session=session,
            min_version=min_version,
            listing=ranker_pb2.Listing.ValueType(listing),
            count=count,
            skip=np.asarray(skip, "<i4").tobytes(),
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
        )

    def stopping(self, session: str, served: Sequence[RecordProgress] = ()) -> Stopping:
        request = ranker_pb2.AssessStoppingRequest(session=session, served=np.array(served, "<i8").tobytes())
        answer: ranker_pb2.AssessStoppingResponse = self._peers.call("AssessStopping", request, session)
        left = answer.relevant_left
        estimate = Estimate(left.expected, left.low, left.high) if answer.HasField("relevant_left") else None
        return Stopping(answer.version, _verdict(answer.strict), _verdict(answer.calibrated), estimate)

    def train_prior(self, kind: str, sessions: Sequence[str]) -> bytes:
        return bytes(self._peers.call("TrainPrior", ranker_pb2.TrainPriorRequest(kind=kind, sessions=sessions)).content)

    def check_prior(self, content: bytes) -> str:
        return str(self._peers.call("CheckPrior", ranker_pb2.CheckPriorRequest(content=content)).kind)

    def forget(self, session: str) -> None:
        self._peers.call("ForgetRanking", ranker_pb2.ForgetRankingRequest(session=session), session)

    def close(self) -> None:
        self._peers.close()


def _vectors(message: ranker_pb2.RankResponse.Vectors) -> VectorProgress:
    return VectorProgress(message.encoder, message.done, message.total, message.in_use, message.problem)


def _verdict(message: ranker_pb2.AssessStoppingResponse.Verdict) -> Verdict:
    return Verdict(message.safe_to_stop, message.p_value, message.statement)
