"""The learner, called over gRPC."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.rpc.peers import Peers
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.ports.embedder import EncoderStatus
from evisift.internal.session.ports.learner import Explanation, LearnerCatalog, ReplayModel, Scores, VectorProgress
from evisift.internal.v1 import learner_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["LearnerService"]


class RemoteLearner:
    def __init__(self, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._peers = Peers(SERVICE, addresses, settings)

    def describe(self) -> LearnerCatalog:
        answer: pb.DescribeModelsResponse = self._peers.call("DescribeModels", pb.DescribeModelsRequest())
        encoders = [EncoderStatus(each.name, each.device, each.precision, each.problem) for each in answer.encoders]
        return LearnerCatalog(list(answer.representations), list(answer.classifiers), list(answer.samplers), encoders)

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        request = pb.CheckModelRequest(representation=representation, classifier=classifier, sampler=sampler)
        self._peers.call("CheckModel", request)

    def score(self, session: str, min_version: int) -> Scores:
        request = pb.ScoreRequest(session=session, min_version=min_version)
        answer: pb.ScoreResponse = self._peers.call("Score", request, session)
        return Scores(
            version=answer.version,
            relevance=np.frombuffer(answer.relevance, "<f4") if answer.HasField("relevance") else None,
            priority=np.frombuffer(answer.priority, "<f4") if answer.HasField("priority") else None,
            sampler=answer.sampler,
            model=answer.model,
            fit_seconds=answer.fit_seconds,
            vectors=_vectors(answer),
            train_cpu_seconds=answer.train_cpu_seconds,
            predict_cpu_seconds=answer.predict_cpu_seconds,
        )

    def score_drawn(
        self, session: str, model: ReplayModel, positions: NDArray[np.intp], relevant: NDArray[np.bool_]
    ) -> NDArray[np.float32] | None:
        request = pb.ScoreDrawnRequest(
            session=session, positions=positions.astype("<i4").tobytes(), relevant=relevant.tobytes(), **model._asdict()
        )
        answer: pb.ScoreDrawnResponse = self._peers.call("ScoreDrawn", request, session)
        return np.frombuffer(answer.relevance, "<f4") if answer.HasField("relevance") else None

    def vector_progress(self, session: str) -> VectorProgress | None:
        return _vectors(self._peers.call("ReportVectors", pb.ReportVectorsRequest(session=session), session))

    def explain(self, session: str, positions: Sequence[int]) -> Sequence[Explanation]:
        request = pb.ExplainRequest(session=session, positions=positions)
        answer: pb.ExplainResponse = self._peers.call("Explain", request, session)
        return [
            Explanation(_terms(each.terms_for), _terms(each.terms_against), _resemblances(each.similar_included))
            for each in answer.reasons
        ]

    def similar(self, session: str, position: int, count: int) -> Sequence[tuple[int, float]]:
        request = pb.FindSimilarRequest(session=session, position=position, count=count)
        return _resemblances(self._peers.call("FindSimilar", request, session).similar)

    def forget(self, session: str) -> None:
        self._peers.call("ForgetModel", pb.ForgetModelRequest(session=session), session)

    def erase_vectors(self, tenant: str, session: str, keys: Sequence[bytes]) -> None:
        request = pb.EraseVectorsRequest(tenant=tenant, session=session, keys=b"".join(keys))
        self._peers.call("EraseVectors", request, session)

    def close(self) -> None:
        self._peers.close()


def _vectors(answer: pb.ScoreResponse | pb.ReportVectorsResponse) -> VectorProgress | None:
    if not answer.HasField("vectors"):
        return None
    report = answer.vectors
    return VectorProgress(report.encoder, report.done, report.total, report.in_use, report.problem)


def _terms(messages: Iterable[pb.ExplainResponse.Term]) -> list[tuple[str, float]]:
    return [(message.term, message.weight) for message in messages]


def _resemblances(messages: Iterable[pb.Resemblance]) -> list[tuple[int, float]]:
    return [(message.position, message.cosine) for message in messages]
