"""Loads a model with transformers and traces it to ONNX. The only module that needs torch."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
import transformers

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder.catalog import Source
from evisift_embedder.export.original import Original, truncating

# The pooling that we add is written for opsets up to this one.
_OPSET = 17


class _HiddenStates(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any, input_names: list[str]) -> None:
        super().__init__()
        self.model = model
        self.input_names = input_names

    def forward(self, *inputs: Any) -> Any:
        return self.model(**dict(zip(self.input_names, inputs, strict=True))).last_hidden_state


def from_torch(folder: Path, source: Source, texts: Sequence[Text]) -> Original:
    config = _load_config(folder)
    model, tokenizer = _load_model(folder, config), _load_tokenizer(folder, config, source.lowercase)
    # RoBERTa and its kin keep their first positions for padding.
    reserved = getattr(model.embeddings, "padding_idx", -1) + 1
    max_tokens = min(source.max_tokens, tokenizer.model_max_length, config.max_position_embeddings - reserved)
    names = ["input_ids", "attention_mask"] + (["token_type_ids"] if getattr(config, "type_vocab_size", 1) > 1 else [])
    module = _HiddenStates(model, names).eval()

    def inputs(*texts: Any) -> tuple[Any, ...]:
        options = {"padding": True, "truncation": True, "max_length": max_tokens, "return_token_type_ids": True}
        tokens = tokenizer(*texts, **options, return_tensors="pt")
        return tuple(tokens[name] for name in names)

    with torch.no_grad():
        hidden_states = [module(*inputs(text.first, text.second or None))[0].numpy() for text in texts]
        # With padding, or the trace would leave the mask out.
        graph = _trace(module, inputs(["A text that is long enough.", "Short."]))
    description = truncating(tokenizer.backend_tokenizer.to_str(), max_tokens)
    return Original(graph, description, max_tokens, config, hidden_states)


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _load_config(folder: Path) -> Any:
    # Early repositories, BioBERT's among them, name no model type.
    if "model_type" not in _read_json(folder / "config.json"):
        return transformers.BertConfig.from_pretrained(folder)
    return transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)


def _load_model(folder: Path, config: Any) -> Any:
    model, report = transformers.AutoModel.from_pretrained(
        folder,
        config=config,
        attn_implementation="eager",
        dtype=torch.float32,
        weights_only=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    if not hasattr(model, "embeddings"):
        raise PreconditionError(f"A {config.model_type} model is not an encoder of the BERT family.")
    # transformers fills absent weights at random, and the check against it could not tell.
    if absent := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise PreconditionError(f"The weights in {folder} lack {len(absent)} tensors, such as {absent[0]}.")
    return model


def _load_tokenizer(folder: Path, config: Any, lowercase: bool | None) -> Any:
    lowercase = _lowercases(folder) if lowercase is None else lowercase
    casing = {} if lowercase is None else {"do_lower_case": lowercase}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, config=config, trust_remote_code=False, **casing)
    # With no vocabulary file, transformers makes one of the special tokens alone.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise PreconditionError(f"{folder} has no vocabulary. It needs tokenizer.json or vocab.txt.")
    return tokenizer


def _lowercases(folder: Path) -> bool | None:
    """Left to itself, BERT's tokenizer lowercases even for a cased model."""
    if (stated := _read_json(folder / "tokenizer_config.json").get("do_lower_case")) is not None:
        return bool(stated)
    if (stated := (_read_json(folder / "tokenizer.json").get("normalizer") or {}).get("lowercase")) is not None:
        return bool(stated)
    if (vocabulary := folder / "vocab.txt").is_file():
        return "A" not in vocabulary.read_text(encoding="utf-8").split("\n")
    return None


def _trace(module: _HiddenStates, example: tuple[Any, ...]) -> Any:
    traced = io.BytesIO()
    torch.onnx.export(
        module,
        example,
        traced,
        input_names=module.input_names,
        output_names=["last_hidden_state"],
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in [*module.input_names, "last_hidden_state"]},
        opset_version=_OPSET,
        # The fusion knows the patterns of this exporter, with eager attention.
        dynamo=False,
    )
    return onnx.load_from_string(traced.getvalue())
