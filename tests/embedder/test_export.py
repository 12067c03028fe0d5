"""Exports beside transformers, on other texts than those that an export checks itself on."""

from functools import cache

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder import checking
from evisift_embedder.catalog import Source
from evisift_embedder.encoder import Encoder
from evisift_embedder.export.pipeline import export
from evisift_embedder.exports import Export
from evisift_embedder.manifest import Manifest
from tests.support.processes import evisift
from tests.support.vectors import cosines, made_up_texts, transformers_vectors

# The tracer warns of every Python condition that it meets. The comparisons below show that none mattered.
pytestmark = pytest.mark.filterwarnings("ignore")

CASED = "google-bert/bert-base-cased"
SHORT = [*made_up_texts(4), Text("Does DRUG X help?", "It did not help in 12 NHS trusts.")]
LONG = Text(" ".join(text.first for text in made_up_texts(20)))


def least_cosine(folder, expected, texts=SHORT, batch_tokens=512):
    encoder = Encoder(folder, "cpu", batch_tokens)
    return min(cosines(encoder.encode(texts, pooling), vectors).min() for pooling, vectors in expected.items())


@cache
def cased_tokenizer():
    return transformers.AutoTokenizer.from_pretrained(CASED)


def tiny_model(folder, kind="bert"):
    """Random weights, large enough that attention matters, and a cased vocabulary."""
    tokenizer = cased_tokenizer()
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
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "EVISIFT_MODEL_DIR": str(tmp_path)}
    done = evisift("export", "minilm", check=False, env=offline)
    assert done.returncode == 1
    assert done.stderr.startswith("evisift: Cannot download Xenova/all-MiniLM-L6-v2")
    assert "EVISIFT_MODEL_DIR" in done.stderr


def test_a_half_copied_export_that_cannot_be_made_again_is_named(tmp_path):
    kept = Export(tmp_path / "encoders", tiny_model(tmp_path / "model"), "fp32")
    export(kept.source, kept.precision, kept.folder)
    (kept.folder / "tokenizer.json").unlink()
    (tmp_path / "model/config.json").unlink()
    with pytest.raises(PreconditionError, match=f"{kept.folder.name} is incomplete or damaged"):
        kept.ensure()
