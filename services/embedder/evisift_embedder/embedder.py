"""The embedder: answers from the cache, and has the scheduler compute the rest."""

import hashlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import EvisiftError, NotFoundError, unknown_name
from evisift.internal.session.ports.embedder import EncoderStatus, Job, Pooling, Text
from evisift_embedder import metrics, owners
from evisift_embedder.cache import VectorCache
from evisift_embedder.encoder import Encoder
from evisift_embedder.eviction import SizeLimit
from evisift_embedder.loading import LazyEncoder
from evisift_embedder.neighbours import Searcher
from evisift_embedder.scheduler import Scheduler
from evisift_embedder.settings import EmbedderSettings

# Vectors held at once while going through a whole session.
_CHUNK = 4096


class CachingEmbedder:
    """Implements the Embedder port."""

    def __init__(
        self,
        encoders: Mapping[str, LazyEncoder],
        scheduler: Scheduler,
        searcher: Searcher,
        settings: EmbedderSettings,
        records_owners: bool,
    ) -> None:
        self._encoders = encoders
        self._scheduler = scheduler
        self._searcher = searcher
        self._root = settings.vector_dir / "v1"
        self._size_limit = SizeLimit(self._root, settings.vector_cache_mb * 2**20)
        self._records_owners = records_owners
        self._caches: dict[Path, VectorCache] = {}
        self._lock = threading.Lock()

    def describe(self) -> Sequence[EncoderStatus]:
        return [encoder.status() for encoder in self._encoders.values()]

    def missing(self, job: Job, keys: Sequence[bytes]) -> list[int]:
        chunks = self._chunks(job, keys)
        return [start + index for start, _, found in chunks for index in np.flatnonzero(~found).tolist()]

    def embed(self, job: Job, texts: Sequence[Text]) -> NDArray[np.float32]:
        encoder, cache = self._open(job)
        vectors, found = cache.get([text.key() for text in texts], self._owner(job))
        metrics.CACHE_HITS.inc(int(found.sum()))
        if absent := [texts[index] for index in np.flatnonzero(~found).tolist()]:
            compute = partial(self._compute, job, encoder, cache)
            vectors[~found] = self._scheduler.run(cache, compute, absent, encoder.texts_per_turn)
        return vectors

    def lookup(self, job: Job, keys: Sequence[bytes]) -> NDArray[np.float32]:
        _, cache = self._open(job)
        vectors, found = cache.get(keys, self._owner(job))
        if absent := int((~found).sum()):
            raise NotFoundError(
                f"{absent:,} of {len(keys):,} texts have no {job.encoder} vector yet.", reason="VECTOR_NOT_FOUND"
            )
        metrics.CACHE_HITS.inc(len(keys))
        return vectors

    def neighbours(self, job: Job, key: bytes, among: Sequence[bytes], count: int) -> list[tuple[int, float]]:
        query = self.lookup(job, [key])[0]
        nearest = []
        for start, vectors, found in self._chunks(job, among):
            indices = (start + np.flatnonzero(found)).tolist()
            nearest += [(indices[row], cosine) for row, cosine in self._searcher.nearest(query, vectors[found], count)]
        return sorted(nearest, key=lambda pair: (-pair[1], pair[0]))[:count]

    def forget(self, tenant: str, name: str) -> None:
        owners.forget(self._root / _digest(tenant), _digest(name))

    def _compute(self, job: Job, encoder: Encoder, cache: VectorCache, texts: Sequence[Text]) -> NDArray[np.float32]:
        keys = [text.key() for text in texts]
        # Another call or another process may have computed them while they waited.
        vectors, found = cache.get(keys)
        if absent := np.flatnonzero(~found).tolist():
            computed = encoder.encode([texts[index] for index in absent], job.pooling)
            if not np.isfinite(computed).all():
                raise EvisiftError("The encoder overflowed on a text. Set EVISIFT_PRECISION=fp32.")
            cache.add([keys[index] for index in absent], computed, self._owner(job))
            self._size_limit.note_added(computed.nbytes)
            metrics.COMPUTED.inc(len(absent))
            vectors[absent] = computed
        return vectors

    def _chunks(self, job: Job, keys: Sequence[bytes]) -> Iterator[tuple[int, NDArray[np.float32], NDArray[np.bool_]]]:
        _, cache = self._open(job)
        return ((start, *cache.get(keys[start : start + _CHUNK])) for start in range(0, len(keys), _CHUNK))

    def _open(self, job: Job) -> tuple[Encoder, VectorCache]:
        if job.encoder not in self._encoders:
            raise unknown_name("encoder", job.encoder, list(self._encoders))
        if job.pooling not in get_args(Pooling):
            raise unknown_name("pooling", job.pooling, list(get_args(Pooling)))
        encoder, manifest = self._encoders[job.encoder].get()
        folder = self._root / _digest(job.tenant) / f"{_digest(manifest.identity)}-{manifest.precision}-{job.pooling}"
        with self._lock:
            if folder not in self._caches:
                self._caches[folder] = VectorCache(folder, encoder.dimensions)
            return encoder, self._caches[folder]

    def _owner(self, job: Job) -> str | None:
        return _digest(job.name) if self._records_owners else None


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
