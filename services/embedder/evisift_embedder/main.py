"""Builds the embedder, in process or as a service."""

import logging
from typing import Any

import joblib

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.ports import serve_port
from evisift.internal.runtime.settings import default_cache_dir
from evisift.internal.session.ports.embedder import Embedder
from evisift_embedder.catalog import parse_encoders
from evisift_embedder.devices import choose_device, choose_precision
from evisift_embedder.embedder import CachingEmbedder
from evisift_embedder.exports import Export
from evisift_embedder.loading import LazyEncoder
from evisift_embedder.neighbours import Searcher
from evisift_embedder.scheduler import Scheduler
from evisift_embedder.settings import EmbedderSettings

# One tokenises while the other has the GPU.
_GPU_WORKERS = 2


def build_embedder(settings: EmbedderSettings, *, records_owners: bool = True) -> Embedder:
    """Returns at once: encoders load on first use."""
    device = choose_device(settings.device)
    precision = choose_precision(settings.precision, device)
    encoders = {
        name: LazyEncoder(name, Export(settings.model_dir, source, precision), device, settings)
        for name, source in parse_encoders(settings.encoders).items()
    }
    # joblib's count heeds a container's CPU limit.
    workers = settings.embedding_workers or (_GPU_WORKERS if device == "cuda" else joblib.cpu_count())
    scheduler = Scheduler(workers, settings.max_queued_texts, settings.embedding_niceness)
    return CachingEmbedder(encoders, scheduler, Searcher(device), settings, records_owners)


def local_embedder(**setting_overrides: Any) -> Embedder:
    """For commands that run without a server. They share one cache, and run at normal priority."""
    # A command reports a failure to load itself, so the log would say it twice.
    logging.getLogger(LazyEncoder.__module__).setLevel(logging.ERROR)
    local: dict[str, Any] = {"data_dir": default_cache_dir(), "embedding_niceness": 0}
    # They reuse job names and never delete a job, so recording owners would only take disk.
    return build_embedder(EmbedderSettings(**local | setting_overrides), records_owners=False)


def main() -> None:
    settings = EmbedderSettings()
    telemetry.configure("embedder", settings)
    lifecycle.run(settings, serve_port(Embedder, build_embedder(settings), settings))
