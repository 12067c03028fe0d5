"""The learner as a service."""

import logging
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.ports import remote, serve_port
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.ports import embedder, learner
from evisift.internal.store.database import Database
from evisift.internal.store.reader import StoreReader
from evisift_learner.featurising.packed import kernels
from evisift_learner.learner import Learner
from evisift_learner.priors.base import Prior
from evisift_learner.representations import glove
from evisift_learner.settings import LearnerSettings

_log = logging.getLogger(__name__)


def remote_embedder(addresses: list[str], settings: ServiceSettings) -> Any:
    # Failover leaves a session's vectors on several replicas, so each must forget them.
    return remote(embedder.Embedder, addresses, settings, to_all=["forget"])


def main(prior: Prior | None = None) -> None:
    settings = LearnerSettings()
    telemetry.configure("learner", settings)
    # Sessions are what runs side by side. Threads within one small product would only fight them for the cores.
    threadpool_limits(1)
    if settings.glove_source:
        telemetry.in_background("glove", partial(_preload_glove, settings.glove_source))
    telemetry.in_background("kernels", kernels)
    reader = StoreReader(Database(settings.store_url(), settings.database_connections))
    service = Learner(reader, remote_embedder(settings.embedder_addresses, settings), settings, prior=prior)
    lifecycle.run(settings, serve_port(learner.Learner, service, settings))


def _preload_glove(source: str) -> None:
    """So that the download is the operator's doing, and not a request's."""
    try:
        glove.load(source)
    except PreconditionError as error:
        _log.warning("%s", error)
