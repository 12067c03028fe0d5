"""The four services as processes, with a prior and a calibration that have not seen the review that is screened."""

import multiprocessing
import os
import shutil
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from served import is_open

from evisift import Client
from evisift.internal.runtime.rpc.server import socket_address
from evisift.internal.runtime.settings import default_cache_dir
from evisift.internal.session.memory import LOCAL_TENANT
from evisift_cli.loadtest.own_gateway import free_ports
from evisift_cli.loadtest.pools import record_messages
from evisift_cli.simulation.reviews import read_reviews
from evisift_cli.store_access import open_store
from evisift_gateway.auth.keys import Keys

_SERVICES = "gateway", "ranker", "learner", "embedder"
# Alembic migrates one store at a time, and a free port is free only until the next gateway takes it.
_STARTING = threading.Lock()
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    ["__main__", "evisift_learner.featurising.kernels", *(f"evisift_{name}.main" for name in _SERVICES)]
)


def data_folder(name):
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit(f"Set EVISIFT_TEST_DATA to the folder that holds {name}/.")
    return Path(data) / name


def real_reviews(name="reviews"):
    return sorted(read_reviews([data_folder(name)]), key=lambda review: len(review.records))


def _serve(name, settings, *arguments):
    os.environ.update({f"EVISIFT_{key.upper()}": str(value) for key, value in settings.items()})
    import_module(f"evisift_{name}.main").main(*arguments)


@contextmanager
def _running(name, folder, *arguments, **settings):
    shared = {"data_dir": folder, "internal_token": "benchmark", "log_level": "ERROR", "database_url": ""}
    shared |= {f"{each}_addresses": socket_address(folder / each) for each in _SERVICES[1:]}
    place = {} if name == "gateway" else {"socket": folder / name}
    process = _PROCESSES.Process(target=_serve, args=(name, shared | place | settings, *arguments))
    process.start()
    try:
        while not ((folder / name).exists() if place else is_open(settings["port"])):
            if not process.is_alive():
                sys.exit(f"The {name} did not start.")
            time.sleep(0.05)
        yield
    finally:
        process.kill()
        process.join()


@contextmanager
def embedder_process():
    """Yields its address. It works on a copy of the commands' vector cache."""
    with TemporaryDirectory(dir=default_cache_dir()) as folder:
        if (vectors := default_cache_dir() / "vectors").exists():
            shutil.copytree(vectors, Path(folder) / "vectors")
        with _running("embedder", Path(folder)):
            yield socket_address(Path(folder) / "embedder")


@contextmanager
def gateway(embedder_address, prior=None, past=None):
    """Yields a client. Without `prior` and `past`, the built-in ones serve."""
    with TemporaryDirectory(dir=default_cache_dir()) as name, ExitStack() as services:
        with _STARTING:
            (port, http_port), store = free_ports(), open_store(folder := Path(name))
            # The tenant whose vectors the commands have cached.
            _, key = Keys(store).create(LOCAL_TENANT)
            store.close()
            services.enter_context(_running("learner", folder, prior, embedder_addresses=embedder_address))
            services.enter_context(_running("ranker", folder, past))
            services.enter_context(_running("gateway", folder, port=port, http_port=http_port))
        with Client(f"127.0.0.1:{port}", api_key=key) as client:
            yield client


def start_session(client, session, records):
    """Its name, once its vectors are in use. A record's id is its position."""
    name, messages = client.create_session(session).name, record_messages(records)
    for position, message in enumerate(messages):
        message.record_id = str(position)
    client.add_records(name, messages)
    while (progress := client.get_progress(name)).stale or (
        progress.HasField("embedding") and not progress.embedding.in_use
    ):
        if progress.embedding.problem:
            sys.exit(progress.embedding.problem)
        time.sleep(0.1)
    return name
