"""The gateway's process."""

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.ports import remote
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker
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
    ranker = remote(Ranker, settings.ranker_addresses, settings)
    learner = remote(Learner, settings.learner_addresses, settings)
    lifecycle.run(settings, Gateway(settings, Transactions(database), ranker, learner))
