"""The gateway's process."""

from evisift.internal.remote.learner import RemoteLearner
from evisift.internal.remote.ranker import RemoteRanker
from evisift.internal.runtime import telemetry
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from evisift_gateway.gateway import Gateway
from evisift_gateway.settings import GatewaySettings
from evisift_gateway.store.transactions import Transactions


def main() -> None:
    settings = GatewaySettings()
    telemetry.configure("gateway", settings)
    database = Database(settings.store_url(), settings.database_connections)
    migrate(database)
    ranker = RemoteRanker(settings.ranker_addresses, settings)
    learner = RemoteLearner(settings.learner_addresses, settings)
    lifecycle.run(settings, Gateway(settings, Transactions(database), ranker, learner))
