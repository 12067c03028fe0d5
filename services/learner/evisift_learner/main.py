"""The learner as a service."""

import logging
from functools import partial

from threadpoolctl import threadpool_limits

from evisift.internal.remote.embedder import RemoteEmbedder
from evisift.internal.remote.learner import SERVICE
from evisift.internal.runtime import telemetry
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.server import internal_server
from evisift.internal.store.database import Database
from evisift.internal.store.reader import StoreReader
from evisift_learner.featurising.packed import kernels
from evisift_learner.learner import Learner
from evisift_learner.representations import glove
from evisift_learner.servicer import LearnerServicer
from evisift_learner.settings import LearnerSettings

_log = logging.getLogger(__name__)


def main() -> None:
    settings = LearnerSettings()
    telemetry.configure("learner", settings)
    # Sessions are what runs side by side. Threads within one small product would only fight them for the cores.
    threadpool_limits(1)
    if settings.glove_source:
        telemetry.in_background("glove", partial(_preload_glove, settings.glove_source))
    telemetry.in_background("kernels", kernels)
    reader = StoreReader(Database(settings.store_url(), settings.database_connections))
    learner = Learner(reader, RemoteEmbedder(settings.embedder_addresses, settings), settings)
    lifecycle.run(settings, internal_server(SERVICE, LearnerServicer(learner), settings))


def _preload_glove(source: str) -> None:
    """So that the download is the operator's doing, and not a request's."""
    try:
        glove.load(source)
    except PreconditionError as error:
        _log.warning("%s", error)
