"""The embedder's RPCs: convert, delegate, convert back."""

from dataclasses import asdict

from evisift.internal.remote.embedder import job_from_proto, split_keys, vectors_to_proto
from evisift.internal.session.ports.embedder import Embedder, Text
from evisift.internal.v1 import embedder_pb2 as pb


class EmbedderServicer:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def DescribeEncoders(self, request: pb.DescribeEncodersRequest) -> pb.DescribeEncodersResponse:
        statuses = self._embedder.describe()
        return pb.DescribeEncodersResponse(encoders=[pb.EncoderStatus(**asdict(status)) for status in statuses])

    def FindMissing(self, request: pb.FindMissingRequest) -> pb.FindMissingResponse:
        indices = self._embedder.missing(job_from_proto(request.job), split_keys(request.keys))
        return pb.FindMissingResponse(indices=indices)

    def Embed(self, request: pb.EmbedRequest) -> pb.EmbedResponse:
        texts = [Text(text.first, text.second) for text in request.texts]
        return pb.EmbedResponse(vectors=vectors_to_proto(self._embedder.embed(job_from_proto(request.job), texts)))

    def LookUp(self, request: pb.LookUpRequest) -> pb.LookUpResponse:
        vectors = self._embedder.lookup(job_from_proto(request.job), split_keys(request.keys))
        return pb.LookUpResponse(vectors=vectors_to_proto(vectors))

    def FindNeighbours(self, request: pb.FindNeighboursRequest) -> pb.FindNeighboursResponse:
        job, among = job_from_proto(request.job), split_keys(request.among)
        nearest = self._embedder.neighbours(job, request.key, among, request.count)
        return pb.FindNeighboursResponse(
            indices=[index for index, _ in nearest], cosines=[cosine for _, cosine in nearest]
        )

    def ForgetJob(self, request: pb.ForgetJobRequest) -> pb.ForgetJobResponse:
        self._embedder.forget(request.tenant, request.name, split_keys(request.keys))
        return pb.ForgetJobResponse()
