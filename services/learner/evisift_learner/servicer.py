"""The learner behind evisift.internal.v1.LearnerService."""

from collections.abc import Iterable
from dataclasses import asdict

import numpy as np

from evisift.internal.remote.embedder import split_keys
from evisift.internal.session.ports.learner import Learner, ReplayModel, VectorProgress
from evisift.internal.v1 import learner_pb2 as pb
from evisift_learner.featurising.rows import Floats


class LearnerServicer:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner

    def DescribeModels(self, request: pb.DescribeModelsRequest) -> pb.DescribeModelsResponse:
        return pb.DescribeModelsResponse(**asdict(self._learner.describe()))

    def CheckModel(self, request: pb.CheckModelRequest) -> pb.CheckModelResponse:
        self._learner.check(request.representation, request.classifier, request.sampler)
        return pb.CheckModelResponse()

    def Score(self, request: pb.ScoreRequest) -> pb.ScoreResponse:
        scores = self._learner.score(request.session, request.min_version)
        return pb.ScoreResponse(
            version=scores.version,
            relevance=_packed(scores.relevance),
            priority=_packed(scores.priority),
            sampler=scores.sampler,
            model=scores.model,
            fit_seconds=scores.fit_seconds,
            vectors=_report(scores.vectors),
            train_cpu_seconds=scores.train_cpu_seconds,
            predict_cpu_seconds=scores.predict_cpu_seconds,
        )

    def ScoreDrawn(self, request: pb.ScoreDrawnRequest) -> pb.ScoreDrawnResponse:
        model = ReplayModel(request.version, request.texts, request.preset)
        positions, relevant = np.frombuffer(request.positions, "<i4"), np.frombuffer(request.relevant, bool)
        relevance = self._learner.score_drawn(request.session, model, positions.astype(np.intp), relevant)
        return pb.ScoreDrawnResponse(relevance=_packed(relevance))

    def ReportVectors(self, request: pb.ReportVectorsRequest) -> pb.ReportVectorsResponse:
        return pb.ReportVectorsResponse(vectors=_report(self._learner.vector_progress(request.session)))

    def Explain(self, request: pb.ExplainRequest) -> pb.ExplainResponse:
        return pb.ExplainResponse(
            reasons=[
                pb.ExplainResponse.Reasons(
                    terms_for=_terms(explanation.terms_for),
                    terms_against=_terms(explanation.terms_against),
                    similar_included=_resemblances(explanation.similar_included),
                )
                for explanation in self._learner.explain(request.session, request.positions)
            ]
        )

    def FindSimilar(self, request: pb.FindSimilarRequest) -> pb.FindSimilarResponse:
        similar = self._learner.similar(request.session, request.position, request.count)
        return pb.FindSimilarResponse(similar=_resemblances(similar))

    def ForgetModel(self, request: pb.ForgetModelRequest) -> pb.ForgetModelResponse:
        self._learner.forget(request.session)
        return pb.ForgetModelResponse()

    def EraseVectors(self, request: pb.EraseVectorsRequest) -> pb.EraseVectorsResponse:
        self._learner.erase_vectors(request.tenant, request.session, split_keys(request.keys))
        return pb.EraseVectorsResponse()


def _packed(values: Floats | None) -> bytes | None:
    return None if values is None else values.astype("<f4", copy=False).tobytes()


def _report(progress: VectorProgress | None) -> pb.VectorReport | None:
    return pb.VectorReport(**asdict(progress)) if progress else None


def _terms(terms: Iterable[tuple[str, float]]) -> list[pb.ExplainResponse.Term]:
    return [pb.ExplainResponse.Term(term=term, weight=weight) for term, weight in terms]


def _resemblances(found: Iterable[tuple[int, float]]) -> list[pb.Resemblance]:
    return [pb.Resemblance(position=position, cosine=cosine) for position, cosine in found]
