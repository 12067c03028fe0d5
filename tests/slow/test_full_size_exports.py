"""BERT's real weights, exported and held beside transformers."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from evisift.internal.session.ports.embedder import Text
from evisift_embedder.catalog import BUILTIN, Source
from evisift_embedder.export.pipeline import export
from evisift_embedder.manifest import Manifest
from tests.embedder.test_export import CASED, LONG, SHORT, least_cosine
from tests.support.processes import evisift
from tests.support.vectors import cosines, transformers_vectors

# The tracer warns of every Python condition that it meets. The comparisons below show that none mattered.
pytestmark = pytest.mark.filterwarnings("ignore")

BERT = "google-bert/bert-base-uncased"


def test_embed_with_bert_matches_transformers_in_fp32(tmp_path):
    records = [("Asthma in CHILDREN", LONG.first), ("A title alone", ""), ("", "An abstract alone, on Sjögren's.")]
    with (tmp_path / "records.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("title", "abstract"), *records])
    environment = {"EVISIFT_CACHE_DIR": str(tmp_path), "EVISIFT_DEVICE": "cpu"}
    done = evisift("embed", tmp_path / "records.csv", "--encoder", "bert", "--out", tmp_path / "o.npy", env=environment)
    assert "3 vectors of 768 numbers" in done.stderr
    expected = transformers_vectors(BERT, [Text(" ".join(record)) for record in records])["mean"]
    np.testing.assert_allclose(np.load(tmp_path / "o.npy"), expected, atol=1e-3)
    assert cosines(np.load(tmp_path / "o.npy"), expected).min() >= 0.9999

    report = json.loads(evisift("export", "bert", "--precision", "fp32", "--json", env=environment).stdout)["bert"]
    assert (report["precision"], report["fused_layers"], report["max_tokens"]) == ("fp32", 12, 512)


def test_bert_matches_transformers_in_fp16(tmp_path):
    export(BUILTIN["bert"], "fp16", folder := tmp_path / "export")
    graph = onnx.load(folder / "model.onnx").graph
    types = {constant.name: constant.data_type for constant in graph.initializer}
    attention = [types[node.input[1]] for node in graph.node if node.op_type == "Attention"]
    assert attention == [onnx.TensorProto.FLOAT16] * 12
    assert least_cosine(folder, transformers_vectors(BERT, SHORT)) >= 0.999


def test_a_folder_laid_out_like_biobert_is_exported_and_keeps_its_case(tmp_path):
    """No model type, no tokenizer files but the vocabulary, and the weights in torch's own format."""
    config = json.loads(Path(hf_hub_download(CASED, "config.json")).read_text())
    del config["model_type"], config["architectures"]
    (tmp_path / "config.json").write_text(json.dumps(config))
    shutil.copy(hf_hub_download(CASED, "vocab.txt"), tmp_path)
    torch.save(load_file(hf_hub_download(CASED, "model.safetensors")), tmp_path / "pytorch_model.bin")

    export(Source(str(tmp_path)), "fp32", folder := tmp_path / "export")
    assert Manifest.read(folder).fused_layers == 12
    assert least_cosine(folder, transformers_vectors(CASED, SHORT)) >= 0.9999
