"""The embedder in another process, and the conversions that its servicer shares."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.rpc.peers import Peers
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.ports.embedder import KEY_BYTES, EncoderStatus, Job, Pooling, Text
from evisift.internal.v1 import embedder_pb2 as pb

# Keeps an answer far below the size limit of a message.
_KEYS_PER_LOOKUP = 8192


def job_from_proto(job: pb.EmbeddingJob) -> Job:
    return Job(job.tenant, job.name, job.encoder, cast(Pooling, job.pooling))


def split_keys(joined: bytes) -> list[bytes]:
    return [joined[start : start + KEY_BYTES] for start in range(0, len(joined), KEY_BYTES)]


def vectors_to_proto(vectors: NDArray[np.float32]) -> pb.Vectors:
    return pb.Vectors(dimensions=vectors.shape[1], values=vectors.astype("<f4", copy=False).tobytes())


def _vectors_from_proto(vectors: pb.Vectors) -> NDArray[np.float32]:
    return np.frombuffer(vectors.values, "<f4").reshape(-1, vectors.dimensions).astype(np.float32)


class RemoteEmbedder:
    def __init__(self, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._peers = Peers(pb.DESCRIPTOR.services_by_name["EmbedderService"], addresses, settings)

    def describe(self) -> Sequence[EncoderStatus]:
        encoders = self._peers.call("DescribeEncoders", pb.DescribeEncodersRequest()).encoders
        return [EncoderStatus(each.name, each.device, each.precision, each.problem, each.revision) for each in encoders]

    def missing(self, job: Job, keys: Sequence[bytes]) -> list[int]:
        return list(self._call("FindMissing", job, pb.FindMissingRequest(keys=b"".join(keys))).indices)

    def embed(self, job: Job, texts: Sequence[Text]) -> NDArray[np.float32]:
        request = pb.EmbedRequest(texts=[pb.EncoderText(first=text.first, second=text.second) for text in texts])
        return _vectors_from_proto(self._call("Embed", job, request).vectors)

    def lookup(self, job: Job, keys: Sequence[bytes]) -> NDArray[np.float32]:
        starts = range(0, max(1, len(keys)), _KEYS_PER_LOOKUP)
        requests = (pb.LookUpRequest(keys=b"".join(keys[start : start + _KEYS_PER_LOOKUP])) for start in starts)
        return np.concatenate([_vectors_from_proto(self._call("LookUp", job, each).vectors) for each in requests])

    def neighbours(self, job: Job, key: bytes, among: Sequence[bytes], count: int) -> list[tuple[int, float]]:
        response = self._call(
            "FindNeighbours", job, pb.FindNeighboursRequest(key=key, among=b"".join(among), count=count)
        )
        return list(zip(response.indices, response.cosines, strict=True))

    def forget(self, tenant: str, name: str, keys: Sequence[bytes]) -> None:
        # Failover leaves a job's vectors on several replicas.
        self._peers.call_all("ForgetJob", pb.ForgetJobRequest(tenant=tenant, name=name, keys=b"".join(keys)))

    def close(self) -> None:
        self._peers.close()

    def _call(self, method: str, job: Job, request: Any) -> Any:
        request.job.CopyFrom(pb.EmbeddingJob(**asdict(job)))
        return self._peers.call(method, request, key=job.name)
