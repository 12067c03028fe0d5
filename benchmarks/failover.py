"""Times the return of fresh rankings after each failure, on the rendered chart as local processes.

    EVISIFT_TEST_DATA=... python benchmarks/failover.py [--quick]

Two replicas of each service run on PostgreSQL, while three reviewers screen a real review of over 5,000 records with
the default preset. A time runs from the failure, or from the command that ends it, until every reviewer sees
a vote cast after that moment in their ranking. It needs the programs of .ci/install-tools on PATH. The first run also
embeds the review, which takes some minutes.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from evisift.internal.runtime.settings import default_cache_dir
from evisift.internal.session.memory import LOCAL_TENANT
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift.internal.store.database import Database
from evisift_cli.loadtest.pools import Pool, file_pool
from evisift_embedder.main import local_embedder
from evisift_gateway.auth.keys import Keys
from tests.deploy.cluster import Cluster, start
from tests.deploy.load import Load, busiest, new_session, wait_for_vectors
from tests.support.postgres import Postgres

REVIEW = "clef2019-cd005139"
TARGET_SECONDS = 10
# Lets callers see that a replica is back, so that the next failure meets a whole cluster.
SETTLING_SECONDS = 5


def share_vectors(cluster: Cluster, pool: Pool) -> None:
    """Give both embedders this machine's cache, so that the review is embedded once and not on every run."""
    texts = [Text(record_text(record.title, record.abstract)) for record in pool.records]
    local_embedder().embed(Job(LOCAL_TENANT, "failover", "minilm"), texts)
    for pod in cluster.pods["embedder"]:
        shutil.copytree(default_cache_dir() / "vectors", pod.path("/data/vectors"))


def drills(cluster: Cluster, postgres: Postgres, load: Load) -> Iterator[tuple[str, float]]:
    for service in ("gateway", "ranker", "learner"):
        for failure in ("kill -9", "freeze"):
            pod = busiest(cluster, load, service)
            (pod.kill if failure == "kill -9" else pod.freeze)()
            yield f"{failure} the {service} in use", load.wait_for_fresh()
            (cluster.restart_the_dead if failure == "kill -9" else pod.thaw)()
            time.sleep(SETTLING_SECONDS)
    for service, pods in cluster.pods.items():
        for pod in pods:
            pod.kill()
        if service == "embedder":
            yield "kill -9 both embedders", load.wait_for_fresh()
            continue
        if service != "gateway":
            load.wait_for_votes(5)
        began = time.monotonic()
        start(*pods)
        starting = time.monotonic() - began
        yield f"kill -9 both {service}s, from their start (ready in {starting:.1f})", load.wait_for_fresh(began)
        time.sleep(SETTLING_SECONDS)
    postgres.stop("immediate")
    began = time.monotonic()
    postgres.start()
    yield "crash PostgreSQL, from its start", load.wait_for_fresh(began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="the preset `words`, which needs no vectors")
    quick = parser.parse_args().quick
    pool = file_pool(Path(os.environ["EVISIFT_TEST_DATA"]) / f"reviews/{REVIEW}.csv.gz", None, 0)
    postgres, slowest = Postgres(), 0.0
    try:
        with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder), postgres.new_database(), {}) as cluster:
            _, key = Keys(Database(cluster.database_url)).create(LOCAL_TENANT)
            client = cluster.client(api_key=key)
            if not quick:
                share_vectors(cluster, pool)
            session = new_session(client, pool, "words" if quick else "default")
            if not quick:
                wait_for_vectors(client, session)
            print("| failure | seconds to a fresh ranking |\n| --- | ---: |")
            with Load(client, session, pool.relevant) as load:
                load.wait_for_votes(30)
                for failure, seconds in drills(cluster, postgres, load):
                    print(f"| {failure} | {seconds:.1f} |", flush=True)
                    slowest = max(slowest, seconds)
    finally:
        postgres.remove()
    print(f"\n{len(pool.records):,} records. {load.votes:,} votes acknowledged, each stored once, and no error seen.")
    if slowest > TARGET_SECONDS:
        sys.exit(f"The target of {TARGET_SECONDS} seconds was missed.")


if __name__ == "__main__":
    main()
