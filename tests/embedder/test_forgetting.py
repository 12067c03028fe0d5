"""Forgetting and eviction through the port, with a real encoder."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from evisift.internal.session.ports.embedder import Job, Text
from evisift_embedder.main import local_embedder
from tests.support.processes import eventually
from tests.support.vectors import keys_of, made_up_texts, traces_in, vectors_computed

JOB = Job("tenant", "job", "minilm")
OTHER = replace(JOB, name="other")
TEXTS = made_up_texts(6)
KEYS = keys_of(TEXTS)


def test_a_job_is_forgotten_in_every_folder_with_no_encoder(new_embedder, tmp_path):
    embedder = new_embedder()
    means, firsts = embedder.embed(JOB, TEXTS), embedder.embed(replace(JOB, pooling="cls"), TEXTS)
    embedder.embed(OTHER, TEXTS[:1])
    embedder.lookup(OTHER, KEYS[1:2])

    new_embedder(encoders=["gone=/nowhere"]).forget(JOB.tenant, JOB.name)
    assert traces_in(tmp_path, KEYS, means) == traces_in(tmp_path, KEYS, firsts) == [0, 1]
    assert embedder.missing(replace(OTHER, pooling="cls"), KEYS) == list(range(6))
    np.testing.assert_array_equal(embedder.lookup(OTHER, KEYS[:2]), means[:2])

    embedder.forget(OTHER.tenant, OTHER.name)
    assert traces_in(tmp_path, KEYS, means) == []


def test_another_tenant_keeps_its_vectors(new_embedder):
    embedder = new_embedder()
    embedder.embed(JOB, TEXTS)
    embedder.forget("another", JOB.name)
    assert embedder.missing(JOB, KEYS) == []


def test_queued_and_later_work_leaves_nothing(new_embedder, tmp_path):
    embedder, texts, before = new_embedder(), made_up_texts(100), vectors_computed()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(embedder.embed, JOB, texts)
        eventually(lambda: vectors_computed() > before)
        embedder.forget(JOB.tenant, JOB.name)
        assert vectors_computed() - before < len(texts)
    new_embedder().embed(JOB, TEXTS)
    assert traces_in(tmp_path, keys_of(texts), call.result()) == []


def test_local_commands_record_no_owner(model_dir, tmp_path):
    embedder = local_embedder(model_dir=model_dir, data_dir=tmp_path, device="cpu")
    embedder.embed(JOB, TEXTS)
    embedder.lookup(JOB, KEYS)
    (folder,) = tmp_path.glob("vectors/*/*/*")
    assert sorted(path.name for path in folder.iterdir()) == ["000000.faiss", "keys"]


def test_a_job_larger_than_the_cache_gets_every_vector(new_embedder, tmp_path):
    embedder, texts = new_embedder(vector_cache_mb=1), [Text(f"Trial {number}") for number in range(1000)]
    vectors = embedder.embed(JOB, texts)
    evicted = embedder.missing(JOB, keys_of(texts))
    assert 0 < len(evicted) < len(texts)
    assert sum(512 * path.stat().st_blocks for path in tmp_path.rglob("*.faiss")) <= 1.02 * 2**20
    np.testing.assert_array_equal(embedder.embed(JOB, texts), vectors)
