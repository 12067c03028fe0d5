"""The ranker as a process."""

from evisift.internal.remote.embedder import RemoteEmbedder
from evisift.internal.remote.learner import RemoteLearner
from evisift.internal.remote.ranker import SERVICE
from evisift.internal.runtime import telemetry
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.server import internal_server
from evisift.internal.store.database import Database
from evisift.internal.store.reader import StoreReader
from evisift_ranker.ranker import Ranker
from evisift_ranker.servicer import RankerServicer
from evisift_ranker.settings import RankerSettings


def main() -> None:
    settings = RankerSettings()
    telemetry.configure("ranker", settings)
    ranker = Ranker(
        StoreReader(Database(settings.store_url(), settings.database_connections)),
        RemoteLearner(settings.learner_addresses, settings),
        RemoteEmbedder(settings.embedder_addresses, settings),
        settings,
    )
    lifecycle.run(settings, internal_server(SERVICE, RankerServicer(ranker), settings))
