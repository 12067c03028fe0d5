"""Two replicas of each service on a PostgreSQL of their own, with a relay in every connection."""

import itertools
import secrets
import shutil
import time
from contextlib import ExitStack

import psycopg

from benchmarks.campaign.disk import Disk
from benchmarks.campaign.relay import Network
from benchmarks.campaign.replica import PORT, Replica
from evisift_embedder.catalog import BUILTIN
from evisift_embedder.exports import Export
from evisift_embedder.settings import EmbedderSettings
from tests.support.postgres import Postgres

SERVICES = "gateway", "ranker", "learner", "embedder"
_LINK_PORT, _STORE_LINK_PORT, _HTTP_PORT = PORT + 1, PORT + 2, PORT + 3
_SAMPLE_SECONDS, _LEAST_CALL_BYTES = 0.1, 400


class Cluster:
    """Each replica has a loopback address of its own, so that no other program takes its port while it is dead."""

    def __init__(self, logs, tree, planted=()):
        self.key = secrets.token_hex(20)
        self.replicas = {service: [] for service in SERVICES}
        self._logs, self._tree, self._planted = logs, tree, planted
        self._stack = ExitStack()

    def __enter__(self):
        with self._stack as stack:
            self.store_disk, self.vector_disk, network = Disk(128), Disk(32), Network()
            for undo in (self.store_disk.remove, self.vector_disk.remove, network.close):
                stack.callback(undo)
            self.postgres = Postgres()
            stack.callback(self.postgres.remove)
            stack.callback(shutil.copy, self.postgres.folder / "log", self._logs / "postgres.log")
            self._create_database()
            self._add_replicas(network)
            for replica in self.every_replica():
                stack.callback(replica.kill)
            start(self.every_replica(), self._tree)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    @property
    def address(self):
        return f"ipv4:{self._addresses('gateway')}"

    def every_replica(self):
        return [*itertools.chain(*self.replicas.values())]

    def in_use(self, service, generator):
        """The ranker or learner that the next calls go to. Any gateway or embedder may be next."""
        replicas = self.replicas[service]
        chosen = generator.choice(replicas)
        if service in ("gateway", "embedder"):
            return chosen
        before = {replica: replica.link.carried_bytes for replica in replicas}
        for _ in range(20):
            time.sleep(_SAMPLE_SECONDS)
            # Pings pass on idle connections too.
            if busy := [each for each in replicas if each.link.carried_bytes - before[each] > _LEAST_CALL_BYTES]:
                return busy[0]
        return chosen

    def _create_database(self):
        tables = self.store_disk.folder / "tables"
        tables.mkdir()
        shutil.chown(tables, self.postgres.folder.owner())
        with psycopg.connect(self.postgres.new_database(), autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
            connection.execute("CREATE DATABASE campaign TABLESPACE small")

    def _add_replicas(self, network):
        subnet = f"127.{1 + secrets.randbelow(254)}.{1 + secrets.randbelow(254)}"
        for host, (service, number) in enumerate(itertools.product(SERVICES, range(2)), 1):
            ip = f"{subnet}.{host}"
            link = network.relay((ip, _LINK_PORT), (ip, PORT))
            store_link = network.relay((ip, _STORE_LINK_PORT), ("127.0.0.1", self.postgres.port))
            self.replicas[service].append(
                Replica(service, ip, link, store_link, self._logs / f"{service}-{number}.log")
            )
        model_dir = EmbedderSettings().model_dir
        Export(model_dir, BUILTIN["minilm"], "int8").ensure()
        shared = {
            **{f"{service}_addresses": self._addresses(service) for service in SERVICES[1:]},
            "port": PORT,
            "http_port": _HTTP_PORT,
            "first_key": self.key,
            "internal_token": secrets.token_hex(20),
            "drain_seconds": 1,
            "model_dir": model_dir,
            "encoders": "minilm",
            "device": "cpu",
            "embedding_workers": 1,
            "embedding_niceness": 0,
        }
        for replica in self.every_replica():
            replica.settings = shared | {
                "host": replica.ip,
                "database_url": f"postgresql://evisift@{replica.store_link.address}/campaign",
                "data_dir": self.vector_disk.folder / str(replica),
            }
        for gateway in self.replicas["gateway"]:
            gateway.planted = self._planted

    def _addresses(self, service):
        return ",".join(replica.link.address for replica in self.replicas[service])


def start(replicas, tree=None):
    for replica in replicas:
        replica.start(tree)
    for replica in replicas:
        replica.wait_until_ready()


def stop(replicas):
    for replica in replicas:
        replica.terminate()
    for replica in replicas:
        replica.wait_until_stopped()
