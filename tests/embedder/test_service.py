"""The embedder as a process, called over gRPC."""

import os
import re
import subprocess
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import numpy as np
import psutil
import pytest

from evisift.internal.runtime.errors import InvalidInputError, NotFoundError, PreconditionError, UnavailableError
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.ports.embedder import Job, Text
from evisift_embedder.catalog import BUILTIN
from evisift_embedder.exports import Export
from evisift_learner.main import remote_embedder
from tests.support.ports import free_port
from tests.support.processes import EVISIFT, eventually, is_open
from tests.support.vectors import keys_of, made_up_texts, traces_in

JOB = Job("tenant", "job", "minilm")
TOKEN = "made-up-token"


@contextmanager
def served(model_dir, data_dir, port=None, **environment):
    """Yields the process, a client, and a function that reads a metric."""
    port, metrics_port = port or free_port(), free_port()
    settings = {"PORT": port, "METRICS_PORT": metrics_port, "MODEL_DIR": model_dir, "DATA_DIR": data_dir}
    settings |= {"INTERNAL_TOKEN": TOKEN, "DEVICE": "cpu", "EMBEDDING_NICENESS": 0}
    environment |= {f"EVISIFT_{name}": str(value) for name, value in settings.items()}

    def metric(name):
        with urllib.request.urlopen(f"http://127.0.0.1:{metrics_port}/metrics") as response:
            return float(re.search(rf"^evisift_embedder_{name} (.+)", response.read().decode(), re.M)[1])

    with subprocess.Popen([EVISIFT, "service", "embedder"], env=os.environ | environment) as process:
        try:
            eventually(lambda: is_open(metrics_port))
            with closing(remote_embedder([f"127.0.0.1:{port}"], ServiceSettings(internal_token=TOKEN))) as remote:
                yield process, remote, metric
        finally:
            process.kill()


def test_a_server_with_no_torch_and_no_internet_serves_a_mounted_export(new_embedder, model_dir, tmp_path):
    texts, local = [*made_up_texts(6), Text("A question?", "An answer.")], new_embedder()
    keys, expected = keys_of(texts), local.embed(JOB, texts)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules.update(torch=None, transformers=None)")
    bare = {"PYTHONPATH": str(tmp_path), "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}

    with served(model_dir, tmp_path / "server", **bare) as (_, remote, metric):
        assert remote.missing(JOB, keys) == list(range(7))
        np.testing.assert_array_equal(remote.embed(JOB, texts), expected)
        np.testing.assert_array_equal(remote.lookup(JOB, keys * 2000), np.tile(expected, (2000, 1)))
        assert remote.neighbours(JOB, keys[0], keys, 3) == local.neighbours(JOB, keys[0], keys, 3)
        assert remote.embed(JOB, []).shape == remote.lookup(JOB, []).shape == (0, 384)
        assert (metric("vectors_computed_total"), metric("backlog_texts")) == (7, 0)
        assert metric("cache_hits_total") >= 14_000

        with pytest.raises(NotFoundError):
            remote.lookup(JOB, keys_of([Text("never embedded")]))
        with pytest.raises(InvalidInputError):
            remote.embed(replace(JOB, encoder="glove"), texts)
        assert [bool(status.problem) for status in remote.describe()] == [False, True, True, True]
        with pytest.raises(PreconditionError, match=r"needs torch.*\[export\]"):
            remote.embed(replace(JOB, encoder="bert"), texts)
        assert metric('encoder_failing{encoder="bert"}') == 1


def test_after_kill_9_no_vector_is_computed_again(model_dir, tmp_path):
    Export(model_dir, BUILTIN["minilm"], "int8").ensure()
    texts = made_up_texts(5000)
    with served(model_dir, tmp_path) as (process, remote, metric), ThreadPoolExecutor(1) as pool:
        call = pool.submit(remote.embed, JOB, texts)
        computed = eventually(lambda: (count := metric("vectors_computed_total")) >= 30 and count)
        process.kill()
        assert isinstance(call.exception(), UnavailableError)
    with served(model_dir, tmp_path) as (_, remote, metric):
        lost = set(remote.missing(JOB, keys_of(texts)))
        kept = [text for index, text in enumerate(texts) if index not in lost]
        assert len(remote.embed(JOB, kept)) >= computed
        assert metric("vectors_computed_total") == 0


def test_forgetting_reaches_every_replica_and_fails_while_one_is_away(model_dir, tmp_path):
    texts, ports = made_up_texts(3), [free_port(), free_port()]
    keys, addresses = keys_of(texts), [f"127.0.0.1:{port}" for port in ports]
    with (
        served(model_dir, tmp_path / "steady", ports[0]) as (_, steady, _),
        closing(remote_embedder(addresses, ServiceSettings(internal_token=TOKEN))) as both,
    ):
        vectors = steady.embed(JOB, texts)
        with served(model_dir, tmp_path / "away", ports[1]) as (_, away, _):
            away.embed(JOB, texts)
        with pytest.raises(UnavailableError, match=addresses[1]):
            both.forget(JOB.tenant, JOB.name)
        assert traces_in(tmp_path / "steady", keys, vectors) == []
        assert traces_in(tmp_path / "away", keys, vectors) == [0, 1, 2]

        def forgotten():
            with suppress(UnavailableError):
                both.forget(JOB.tenant, JOB.name)
                return True

        with served(model_dir, tmp_path / "away", ports[1]):
            eventually(forgotten)
        assert traces_in(tmp_path, keys, vectors) == []


def test_an_export_ends_with_the_server_that_started_it(tmp_path):
    with served(tmp_path / "encoders", tmp_path) as (process, remote, _), ThreadPoolExecutor(1) as pool:
        pool.submit(remote.missing, JOB, [])
        (exporter,) = eventually(psutil.Process(process.pid).children)
        process.kill()

    def ended():
        try:
            return exporter.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(ended)
    assert not list(tmp_path.rglob("encoder.json"))
