import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest

from evisift.internal.references import read_file
from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, InvalidInputError, NotFoundError, PreconditionError
from evisift.internal.session.ports.embedder import EncoderStatus, Job, Text, record_text
from evisift_embedder import embedder as embedding
from evisift_embedder.catalog import BUILTIN, Source, parse_encoders
from evisift_embedder.devices import choose_device, choose_precision
from evisift_embedder.exports import Export
from evisift_embedder.sessions import open_session
from tests.support.vectors import cosines, keys_of, made_up_texts, transformers_vectors, vectors_computed

JOB = Job("tenant", "job", "minilm")
TEXTS = made_up_texts(20)
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
without_cuda = pytest.mark.skipif(
    "CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="this ONNX Runtime has CUDA"
)


def test_int8_minilm_keeps_the_vectors_of_real_abstracts(new_embedder, real_data):
    entries = read_file(real_data / "reviews/clef2017-cd010705.csv.gz").entries[:24]
    texts = [Text(record_text(entry.record.title, entry.record.abstract)) for entry in entries]
    assert cosines(new_embedder().embed(JOB, texts), transformers_vectors(MINILM, texts, 256)["mean"]).mean() >= 0.995


def test_pairs_poolings_and_odd_texts_match_transformers(new_embedder):
    texts = [
        Text("Which drug?", TEXTS[3].first),
        Text(""),
        Text("哮喘 🙂 \0"),
        Text("word " * 5000),
        Text("a", "b " * 900),
    ]
    embedder = new_embedder()
    for pooling, expected in transformers_vectors(MINILM, texts, 256).items():
        ours = embedder.embed(replace(JOB, pooling=pooling), texts)
        assert cosines(ours, expected).min() >= 0.97
        assert np.linalg.norm(ours, axis=1) == pytest.approx(np.linalg.norm(expected, axis=1), rel=0.05)


def test_a_vector_does_not_depend_on_what_else_is_in_flight(new_embedder):
    embedder = new_embedder()
    alone = [embedder.embed(JOB, [text])[0] for text in TEXTS]
    with ThreadPoolExecutor(3) as pool:
        crowds = pool.map(lambda tenant: embedder.embed(replace(JOB, tenant=tenant), TEXTS), "abc")
    for crowd in crowds:
        np.testing.assert_array_equal(crowd, alone)


def test_no_vector_is_computed_twice_across_calls_sessions_and_restarts(new_embedder):
    embedder, before = new_embedder(), vectors_computed()
    with ThreadPoolExecutor(4) as pool:
        first, *_ = pool.map(lambda name: embedder.embed(replace(JOB, name=name), TEXTS * 2), "abcd")
    np.testing.assert_array_equal(new_embedder().embed(JOB, TEXTS * 2), first)
    assert vectors_computed() - before == len(TEXTS)


def test_tenants_poolings_precisions_and_pairs_share_no_vector(new_embedder):
    embedder, keys = new_embedder(), keys_of([Text("ab"), Text("a", "b")])
    embedder.embed(JOB, [Text("ab")])
    assert embedder.missing(JOB, keys) == [1]
    assert embedder.missing(replace(JOB, tenant="../other"), keys) == [0, 1]
    assert embedder.missing(replace(JOB, pooling="cls"), keys) == [0, 1]
    assert new_embedder(precision="fp16").missing(JOB, keys) == [0, 1]


def test_a_corrupt_cache_is_rebuilt(new_embedder, tmp_path):
    embedder = new_embedder()
    expected = embedder.embed(JOB, TEXTS)
    (segment,) = tmp_path.rglob("*.faiss")
    segment.write_bytes(b"?" * 2000 + segment.read_bytes()[2000:])
    with pytest.raises(NotFoundError, match="2 of 20"):
        embedder.lookup(JOB, keys_of(TEXTS))
    np.testing.assert_array_equal(embedder.embed(JOB, TEXTS), expected)
    np.testing.assert_array_equal(new_embedder().lookup(JOB, keys_of(TEXTS)), expected)


def test_neighbours_are_the_nearest_among_the_named_keys(new_embedder, monkeypatch):
    monkeypatch.setattr(embedding, "_CHUNK", 4)
    embedder = new_embedder()
    vectors = embedder.embed(JOB, TEXTS)
    query, among = TEXTS[0].key(), keys_of([Text("never embedded"), *TEXTS[6:]])
    expected = cosines(vectors[6:], vectors[:1])
    indices, found = zip(*embedder.neighbours(JOB, query, among, 5), strict=True)
    assert list(indices) == list(1 + np.argsort(-expected)[:5])
    assert found == pytest.approx(np.sort(expected)[::-1][:5], abs=1e-5)
    assert len(embedder.neighbours(JOB, query, among, 100)) == 14
    assert embedder.neighbours(JOB, query, [], 5) == embedder.neighbours(JOB, query, among, 0) == []
    with pytest.raises(NotFoundError):
        embedder.neighbours(JOB, among[0], among, 5)


@pytest.mark.parametrize("change", [{"encoder": "bert"}, {"encoder": MINILM}, {"pooling": "max"}])
def test_a_request_can_name_only_what_is_on_offer(new_embedder, change):
    with pytest.raises(InvalidInputError, match="Choose one of"):
        new_embedder(encoders=["minilm"]).embed(replace(JOB, **change), TEXTS)


def test_an_encoder_that_fails_says_why_spares_the_others_and_is_tried_again(new_embedder, model_dir, tmp_path):
    absent, job = tmp_path / "absent", replace(JOB, encoder="mine")
    embedder = new_embedder(encoders=["minilm", f"mine={absent}"], encoder_retry_seconds=0)
    with deadlines.within(0), pytest.raises(DeadlineError, match="still loading"):
        embedder.embed(job, TEXTS)
    expected = embedder.embed(JOB, TEXTS)
    with pytest.raises(PreconditionError, match="is not a model's folder"):
        embedder.embed(job, TEXTS)
    working, failing = embedder.describe()
    assert working == EncoderStatus("minilm", "cpu", "int8")
    assert str(absent) in failing.problem

    # The operator mounts its export.
    mounted = Export(model_dir, Source(str(absent)), "int8").folder
    shutil.copytree(Export(model_dir, BUILTIN["minilm"], "int8").folder, mounted)
    np.testing.assert_array_equal(embedder.embed(job, TEXTS), expected)
    assert not embedder.describe()[1].problem


@without_cuda
def test_cuda_without_a_gpu_fails_at_start(new_embedder):
    with pytest.raises(PreconditionError, match=r"\[gpu\] extra"):
        new_embedder(device="cuda")


@without_cuda
@pytest.mark.filterwarnings("ignore:Specified provider")
def test_cuda_that_does_not_start_is_never_replaced_in_silence(model_dir, monkeypatch, caplog):
    export = Export(model_dir, BUILTIN["minilm"], "int8")
    export.ensure()
    with pytest.raises(PreconditionError, match="could not start"):
        open_session(export.folder / "model.onnx", "cuda")
    # As with onnxruntime-gpu on a machine that has no GPU.
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    with pytest.raises(PreconditionError, match=r"no GPU works here.*(driver for CUDA|could not start)"):
        choose_device("cuda")
    assert choose_device("auto") == "cpu"
    assert "Embedding on the CPU" in caplog.text


def test_int8_is_refused_on_a_gpu():
    with pytest.raises(InvalidInputError, match="only on the CPU"):
        choose_precision("int8", "cuda")


def test_encoders_are_named_by_built_in_name_hub_name_or_folder(tmp_path):
    entries = ["bert", "sci=allenai/scibert_scivocab_uncased@v2", "bert-base-cased", f"biobert={tmp_path}"]
    assert parse_encoders(entries) == {
        "bert": BUILTIN["bert"],
        "sci": Source("allenai/scibert_scivocab_uncased", "v2"),
        "bert-base-cased": Source("bert-base-cased"),
        "biobert": Source(str(tmp_path)),
    }
    for bad in (["minlm"], [""], ["bert="], ["a=bert", "a=minilm"]):
        with pytest.raises(InvalidInputError):
            parse_encoders(bad)
