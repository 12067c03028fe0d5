"""Exact nearest neighbours by cosine, with FAISS."""

import threading

import faiss
import numpy as np
from numpy.typing import NDArray

from evisift_embedder.settings import Device

# The most that FAISS selects on a GPU.
_GPU_MAX_COUNT = 2048
_GPU_SCRATCH_BYTES = 128 * 2**20


class Searcher:
    def __init__(self, device: Device) -> None:
        self._gpu = None
        # GPU resources serve one thread at a time.
        self._gpu_lock = threading.Lock()
        if device == "cuda" and faiss.get_num_gpus() > 0:
            self._gpu = faiss.StandardGpuResources()
            self._gpu.setTempMemory(_GPU_SCRATCH_BYTES)

    def nearest(self, query: NDArray[np.float32], among: NDArray[np.float32], count: int) -> list[tuple[int, float]]:
        """(row, cosine), nearest first."""
        if (count := min(count, len(among))) < 1:
            return []
        # This applies to the calling thread only. One query gains nothing from more threads.
        faiss.omp_set_num_threads(1)
        query, among = query.reshape(1, -1).copy(), among.copy()
        faiss.normalize_L2(query)
        faiss.normalize_L2(among)
        if self._gpu is not None and count <= _GPU_MAX_COUNT:
            with self._gpu_lock:
                cosines, rows = faiss.knn_gpu(self._gpu, query, among, count, metric=faiss.METRIC_INNER_PRODUCT)
        else:
            cosines, rows = faiss.knn(query, among, count, faiss.METRIC_INNER_PRODUCT)
        return list(zip(rows[0].tolist(), cosines[0].tolist(), strict=True))
