"""Exports beside transformers, on other texts than those that an export checks itself on."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder import checking
from evisift_embedder.catalog import BUILTIN, Source
from evisift_embedder.encoder import Encoder
from evisift_embedder.export.pipeline import export
from evisift_embedder.exports import Export
from evisift_embedder.manifest import Manifest
from tests.support.processes import evisift
from tests.support.vectors import cosines, made_up_texts, transformers_vectors

# The tracer warns of every Python condition that it meets. The comparisons below show that none mattered.
pytestmark = pytest.mark.filterwarnings("ignore")

BERT, CASED = "google-bert/bert-base-uncased", "google-bert/bert-base-cased"
SHORT = [*made_up_texts(4), Text("Does DRUG X help?", "It did not help in 12 NHS trusts.")]
LONG = Text(" ".join(text.first for text in made_up_texts(20)))


def least_cosine(folder, expected, texts=SHORT, batch_tokens=512):
    encoder = Encoder(folder, "cpu", batch_tokens)
    return min(cosines(encoder.encode(texts, pooling), vectors).min() for pooling, vectors in expected.items())


def tiny_model(folder, kind="bert"):
    """Random weights, large enough that attention matters, and a cased vocabulary."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(CASED)
    sizes = {"hidden_size": 128, "num_attention_heads": 4, "num_hidden_layers": 2, "max_position_embeddings": 130}
    sizes |= {"hidden_dim" if kind == "distilbert" else "intermediate_size": 256, "initializer_range": 0.08}
    torch.manual_seed(0)
    model = transformers.AutoModel.from_config(
        transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **sizes)
    )
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(parameter, std=0.1)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Source(str(folder))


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


@pytest.mark.parametrize(
    ("kind", "precision", "max_tokens", "required"),
    [
        ("bert", "int8", 130, 0.995),
        ("distilbert", "int8", 130, 0.995),
        ("electra", "fp16", 130, 0.999),
        ("roberta", "fp32", 128, 0.9999),
    ],
)
def test_the_bert_family_is_exported(tmp_path, kind, precision, max_tokens, required):
    export(tiny_model(tmp_path, kind), precision, folder := tmp_path / "export")
    manifest, texts = Manifest.read(folder), [*SHORT[:4], LONG]
    assert (manifest.precision, manifest.max_tokens, manifest.fused_layers) == (precision, max_tokens, 2)
    expected = transformers_vectors(tmp_path, texts, max_tokens)
    assert least_cosine(folder, expected, texts, 0 if precision == "int8" else 512) >= required


def test_a_precision_that_fails_its_check_is_not_kept(tmp_path, monkeypatch):
    source, unreachable = tiny_model(tmp_path), checking.Agreement(2, 2)
    monkeypatch.setitem(checking._REQUIRED, "int8", unreachable)
    export(source, "int8", tmp_path / "kept")
    assert Manifest.read(tmp_path / "kept").precision == "fp32"
    monkeypatch.setitem(checking._REQUIRED, "fp32", unreachable)
    with pytest.raises(PreconditionError, match="does not match"):
        export(source, "fp32", tmp_path / "refused")
    assert not list(tmp_path.glob("refused*"))


def drop_a_tensor(folder):
    weights = load_file(folder / "model.safetensors")
    del weights["encoder.layer.1.output.dense.weight"]
    save_file(weights, folder / "model.safetensors")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (drop_a_tensor, "lack 1 tensors"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "no vocabulary"),
        (lambda folder: (folder / "model.safetensors").unlink(), "not a model's folder"),
    ],
)
def test_a_model_with_parts_missing_is_refused(tmp_path, damage, message):
    source = tiny_model(tmp_path)
    damage(tmp_path)
    with pytest.raises(PreconditionError, match=message):
        export(source, "fp32", tmp_path / "export")


def test_a_damaged_or_outdated_export_is_made_again(tmp_path, monkeypatch):
    made = []

    def make_in_process(self, niceness):
        export(self.source, self.precision, self.folder)
        made.append(Manifest.read(self.folder))
        return made[-1]

    monkeypatch.setattr(Export, "_make", make_in_process)
    kept = Export(tmp_path / "encoders", tiny_model(tmp_path / "model"), "fp32")
    first = kept.ensure()
    assert (kept.ensure(), len(made)) == (first, 1)
    (kept.folder / "model.onnx").write_bytes(b"damaged")
    assert (kept.ensure().identity, len(made)) == (first.identity, 2)
    tiny_model(tmp_path / "model", "distilbert")
    assert kept.ensure().identity != first.identity


def test_with_no_internet_the_error_names_the_mend(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "EVISIFT_CACHE_DIR": str(tmp_path)}
    done = evisift("export", "minilm", check=False, env=offline)
    assert done.returncode == 1
    assert done.stderr.startswith("evisift: Cannot download Xenova/all-MiniLM-L6-v2")
    assert "EVISIFT_MODEL_DIR" in done.stderr
