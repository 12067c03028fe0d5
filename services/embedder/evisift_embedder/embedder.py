"""The embedder: answers from the cache, and has the scheduler compute the rest."""

import hashlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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

# Part of every cache folder's name, so that a later format never reads these files.
_CACHE_FORMAT = "v1"
# Vectors held at once while going through a whole session.
_CHUNK = 4096


@dataclass(frozen=True, eq=False, slots=True)
class _Space:
    """The vectors of one tenant, encoder and pooling."""

    encoder: Encoder
    pooling: Pooling
    cache: VectorCache
    size_limit: SizeLimit
    records_owners: bool

    @property
    def texts_per_turn(self) -> int:
        return self.encoder.texts_per_turn

    def get(self, job_name: str, keys: Sequence[bytes]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        self.cache.claim(keys, self._owner(job_name))
        return self.cache.get(keys)

    def compute(self, job_name: str, texts: Sequence[Text]) -> NDArray[np.float32]:
        keys = [text.key() for text in texts]
        # Another call or another process may have computed them while they waited.
        vectors, found = self.cache.get(keys)
        if absent := np.flatnonzero(~found).tolist():
            computed = self.encoder.encode([texts[index] for index in absent], self.pooling)
            if not np.isfinite(computed).all():
                raise EvisiftError("The encoder overflowed on a text. Set EVISIFT_PRECISION=fp32.")
            self.cache.add([keys[index] for index in absent], computed, self._owner(job_name))
            self.size_limit.note_added(computed.nbytes)
            metrics.COMPUTED.inc(len(absent))
            vectors[absent] = computed
        return vectors

    def chunks(self, keys: Sequence[bytes]) -> Iterator[tuple[int, NDArray[np.float32], NDArray[np.bool_]]]:
        for start in range(0, len(keys), _CHUNK):
            yield start, *self.cache.get(keys[start : start + _CHUNK])

    def _owner(self, job_name: str) -> str | None:
        return _digest(job_name) if self.records_owners else None


class CachingEmbedder:
    """Implements the Embedder port."""

    def __init__(
        self,
        encoders: Mapping[str, LazyEncoder],
        vector_dir: Path,
        scheduler: Scheduler,
        searcher: Searcher,
        *,
        cache_bytes: int,
        records_owners: bool,
    ) -> None:
        self._encoders = encoders
        self._root = vector_dir / _CACHE_FORMAT
        self._size_limit = SizeLimit(self._root, cache_bytes)
        self._records_owners = records_owners
        self._scheduler = scheduler
        self._searcher = searcher
        self._spaces: dict[Path, _Space] = {}
        self._lock = threading.Lock()

    def describe(self) -> Sequence[EncoderStatus]:
        return [encoder.status() for encoder in self._encoders.values()]

    def missing(self, job: Job, keys: Sequence[bytes]) -> list[int]:
        chunks = self._space(job).chunks(keys)
        return [start + index for start, _, found in chunks for index in np.flatnonzero(~found).tolist()]

    def embed(self, job: Job, texts: Sequence[Text]) -> NDArray[np.float32]:
        space = self._space(job)
        vectors, found = space.get(job.name, [text.key() for text in texts])
        metrics.CACHE_HITS.inc(int(found.sum()))
        if absent := np.flatnonzero(~found).tolist():
            computed = self._scheduler.run(job.name, space, [texts[index] for index in absent])
            vectors[absent] = [computed[texts[index]] for index in absent]
        return vectors

    def lookup(self, job: Job, keys: Sequence[bytes]) -> NDArray[np.float32]:
        vectors, found = self._space(job).get(job.name, keys)
        if absent := int((~found).sum()):
            raise NotFoundError(
                f"{absent:,} of {len(keys):,} texts have no {job.encoder} vector yet.", reason="VECTOR_NOT_FOUND"
            )
        metrics.CACHE_HITS.inc(len(keys))
        return vectors

    def neighbours(self, job: Job, key: bytes, among: Sequence[bytes], count: int) -> list[tuple[int, float]]:
        query = self.lookup(job, [key])[0]
        nearest = []
        for start, vectors, found in self._space(job).chunks(among):
            indices = (start + np.flatnonzero(found)).tolist()
            nearest += [(indices[row], cosine) for row, cosine in self._searcher.nearest(query, vectors[found], count)]
        return sorted(nearest, key=lambda pair: (-pair[1], pair[0]))[:count]

    def forget(self, tenant: str, name: str) -> None:
        owners.forget(self._root / _digest(tenant), _digest(name))

    def _space(self, job: Job) -> _Space:
        if job.encoder not in self._encoders:
            raise unknown_name("encoder", job.encoder, list(self._encoders))
        if job.pooling not in get_args(Pooling):
            raise unknown_name("pooling", job.pooling, list(get_args(Pooling)))
        encoder, manifest = self._encoders[job.encoder].get()
        variant = f"{_digest(manifest.identity)}-{manifest.precision}-{job.pooling}"
        folder = self._root / _digest(job.tenant) / variant
        with self._lock:
            if folder not in self._spaces:
                cache = VectorCache(folder, encoder.dimensions)
                self._spaces[folder] = _Space(encoder, job.pooling, cache, self._size_limit, self._records_owners)
            return self._spaces[folder]


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
