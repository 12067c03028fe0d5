"""A real gateway on real ports, with the ranker and the learner in the same process. It starts in a moment."""

import pytest

from evisift import Client
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from evisift.internal.store.reader import StoreReader
from evisift_gateway.auth.keys import Keys
from evisift_gateway.gateway import Gateway
from evisift_gateway.settings import GatewaySettings
from evisift_gateway.store.transactions import Transactions, now_micros
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.learning import NoEncoders
from tests.support.ports import free_port

# For a costly test in tests/gateway whose subject is the ranking or the stop, and not the store.
one_store = pytest.mark.parametrize("new_store", ["sqlite"], indirect=True)


class RunningGateway:
    """Without an embedder, the default preset screens on words."""

    def __init__(self, database_url, embedder=None, **settings):
        self._embedder = embedder or NoEncoders()
        self.database_url = database_url
        self.settings = GatewaySettings(port=free_port(), http_port=free_port(), **settings)
        self.address = f"127.0.0.1:{self.settings.port}"
        self.url = f"http://127.0.0.1:{self.settings.http_port}"
        self._skipped_micros = 0
        self.start()

    def start(self):
        self.database = Database(self.database_url, self.settings.database_connections)
        migrate(self.database)
        self.keys = Keys(self.database)
        reader = StoreReader(self.database)
        self.learner = Learner(reader, self._embedder, LearnerSettings())
        self.ranker = Ranker(reader, self.learner, RankerSettings())
        transactions = Transactions(self.database, lambda: now_micros() + self._skipped_micros)
        self._gateway = Gateway(self.settings, transactions, self.ranker, self.learner)
        self._gateway.start()

    def stop(self):
        self._gateway.stop(1).wait()
        self.database.close()

    def restart(self):
        """On the same ports and store, with every cache gone."""
        self.stop()
        self.start()

    def let_pass(self, seconds):
        self._skipped_micros += seconds * 10**6

    def client(self, **options):
        return Client(self.address, **{"timeout": 60, **options})

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
