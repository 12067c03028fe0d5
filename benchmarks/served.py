"""What the benchmarks through the gateway share: real records, and `evisift serve` with their vectors in place."""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil
from retrain import CRITERIA, QUESTION, make_pool

from evisift.internal.runtime.settings import default_cache_dir
from evisift.internal.session.memory import LOCAL_TENANT
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift_cli.launcher.system import LOOPBACK
from evisift_cli.loadtest.own_gateway import free_ports
from evisift_cli.loadtest.pools import Pool, record_messages
from evisift_cli.loadtest.sessions import own_session
from evisift_cli.simulation.markdown import markdown_table
from evisift_cli.target import Target
from evisift_embedder.main import local_embedder
from evisift_gateway.auth.keys import DEFAULT_TENANT

# Apart from the default cache, whose vectors must all be true.
SEEDED = default_cache_dir() / "benchmarks"
REALLY_EMBEDDED = 1_000
PATIENCE_SECONDS = 60


def is_quick(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="small and short, to see that it runs")
    return parser.parse_args().quick


def print_table(rows):
    print(markdown_table(list(rows[0]), [list(row.values()) for row in rows]), end="\n\n", flush=True)


def seeded_records(size):
    """Records and labels, after giving each record a vector in the cache that `serving` copies."""
    folder = Path(os.environ.get("EVISIFT_TEST_DATA", "")) / "reviews"
    if not folder.is_dir():
        sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    records, labels = make_pool(folder, size)
    texts = [Text(record_text(record.title, record.abstract)) for record in records]
    keys, seeded = [text.key() for text in texts], vector_cache(local_embedder(data_dir=SEEDED), DEFAULT_TENANT)
    if absent := np.flatnonzero(~seeded.get(keys)[1]).tolist():
        seeded.add([keys[index] for index in absent], likely_vectors(records, texts)[absent])
    return records, labels


def vector_cache(embedder, tenant):
    # The port has no way to store a vector that the encoder did not compute, and should have none.
    return embedder._open(Job(tenant, "benchmark", "minilm"))[1]


def likely_vectors(records, texts):
    """A text's own vector if the default cache has it. Otherwise the mean of two real ones.

    One of the two is that of the record that gave it its title, where there is one.
    """
    embedder = local_embedder()
    embedder.embed(Job(LOCAL_TENANT, "benchmark", "minilm"), texts[:REALLY_EMBEDDED])
    vectors, found = vector_cache(embedder, LOCAL_TENANT).get([text.key() for text in texts])
    real, absent = np.flatnonzero(found), np.flatnonzero(~found)
    with_title = {records[index].title: index for index in real}
    one, other = np.random.default_rng(0).choice(real, (2, len(absent)))
    sources = [with_title.get(records[index].title, instead) for index, instead in zip(absent, one, strict=True)]
    vectors[absent] = (vectors[sources] + vectors[other]) / 2
    print(f"Seeding vectors: {len(real):,} of {len(texts):,} are the text's own.", file=sys.stderr)
    return vectors


def as_pool(records, labels):
    """Each record's id is its position, because two reviews may use one id."""
    messages = record_messages(records)
    for position, message in enumerate(messages):
        message.record_id = str(position)
    return Pool(QUESTION, messages, frozenset(map(str, np.flatnonzero(labels))), CRITERIA)


class Server(NamedTuple):
    target: Target
    pid: int

    def cpu_seconds(self):
        """So far, for each service."""
        return {
            command[command.index("service") + 1]: sum(child.cpu_times()[:2])
            for child in psutil.Process(self.pid).children()
            if "service" in (command := child.cmdline())
        }


@contextmanager
def serving():
    """`evisift serve` on a new store. It lies beside the cache, because /tmp is not always a disk."""
    port, http_port = free_ports()
    environment = {"EVISIFT_LOG_LEVEL": "WARNING", **os.environ, "EVISIFT_DATABASE_URL": ""}
    with TemporaryDirectory(dir=SEEDED) as folder:
        shutil.copytree(SEEDED / "vectors", Path(folder) / "vectors")
        flags = ["--port", str(port), "--http-port", str(http_port), "--data-dir", folder]
        with subprocess.Popen([sys.executable, "-m", "evisift_cli", "serve", *flags], env=environment) as process:
            try:
                while not is_open(port):
                    if process.poll() is not None:
                        sys.exit("evisift serve did not start.")
                    time.sleep(0.1)
                yield Server(Target(f"{LOOPBACK}:{port}"), process.pid)
            finally:
                process.terminate()


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def bring_into_use(session, pool, votes):
    session.cast_earlier_votes(pool, votes, seed=0)
    session.await_vectors(PATIENCE_SECONDS)
    session.await_ranking()
    assert session.uses_vectors()


@contextmanager
def session_in_use(target, pool, votes, **settings):
    with own_session(target, pool, **settings) as session:
        session.upload(pool)
        session.await_ranking()
        bring_into_use(session, pool, votes)
        yield session
