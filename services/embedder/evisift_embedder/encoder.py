"""Runs an exported graph: tokenise, batch, infer."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from evisift.internal.session.ports.embedder import Pooling, Text
from evisift_embedder.sessions import open_session
from evisift_embedder.settings import Device

GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
# The graph's inputs, and the attribute of a tokenised text that fills each.
_INPUTS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


def load_tokenizer(description: str) -> Any:
    """`description` is the text of a tokenizer.json, which also holds the truncation and padding."""
    tokenizer = Tokenizer.from_str(description)
    # tokenizers 1 must compile before it encodes. transformers still needs tokenizers 0, which cannot.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def tokenise(tokenizer: Any, texts: Sequence[Text]) -> list[Any]:
    return list(tokenizer.encode_batch([tuple(text) if text.second else text.first for text in texts]))


def padded_inputs(names: Sequence[str], encodings: Sequence[Any]) -> dict[str, NDArray[np.int64]]:
    inputs = {name: np.zeros((len(encodings), max(map(len, encodings))), np.int64) for name in names}
    for name, rows in inputs.items():
        for row, encoding in zip(rows, encodings, strict=True):
            row[: len(encoding)] = getattr(encoding, _INPUTS[name])
    return inputs


def batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices, longest first, in groups that fit the budget once padded. A group holds at least one."""
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    while order:
        size = max(1, budget // lengths[order[0]])
        yield order[:size]
        order = order[size:]


class Encoder:
    """Safe for several threads. With `batch_tokens` 0, each text runs alone and always gives the very same vector."""

    def __init__(self, folder: Path, device: Device, batch_tokens: int = 0) -> None:
        description = (folder / TOKENIZER_FILE).read_text(encoding="utf-8")
        self._tokenizer = load_tokenizer(description)
        self._session = open_session(folder / GRAPH_FILE, device)
        self.device = device
        self._inputs = [graph_input.name for graph_input in self._session.get_inputs()]
        # One batch has the GPU at a time, while the next is tokenised.
        self._device_lock = threading.Lock() if device == "cuda" else nullcontext()
        self._batch_tokens = batch_tokens
        self.dimensions: int = self._session.get_outputs()[0].shape[1]
        # A few batches' worth, so that texts of like length can be put together.
        self.texts_per_turn: int = max(1, 4 * batch_tokens // json.loads(description)["truncation"]["max_length"])

    @classmethod
    def for_serving(cls, folder: Path, device: Device, batch_tokens: int) -> Self:
        # On a CPU a batch is no faster, and int8 would make a vector depend on the rest of its batch.
        return cls(folder, device, batch_tokens if device == "cuda" else 0)

    def encode(self, texts: Sequence[Text], pooling: Pooling) -> NDArray[np.float32]:
        encodings = tokenise(self._tokenizer, texts)
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        for batch in batches(list(map(len, encodings)), self._batch_tokens):
            feed = padded_inputs(self._inputs, [encodings[index] for index in batch])
            with self._device_lock:
                vectors[batch] = self._session.run([pooling], feed)[0]
        return vectors
