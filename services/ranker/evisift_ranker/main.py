"""The ranker as a process."""

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.rpc import lifecycle
from evisift.internal.runtime.rpc.ports import remote, serve_port
from evisift.internal.session.ports import learner, ranker
from evisift.internal.store.database import Database
from evisift.internal.store.reader import StoreReader
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.calibration import PastReviews


def main(past: PastReviews | None = None) -> None:
    settings = RankerSettings()
    telemetry.configure("ranker", settings)
    reader = StoreReader(Database(settings.store_url(), settings.database_connections))
    service = Ranker(reader, remote(learner.Learner, settings.learner_addresses, settings), settings, past)
    lifecycle.run(settings, serve_port(ranker.Ranker, service, settings))
