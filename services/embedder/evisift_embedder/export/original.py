"""A model as its makers published it: the graph to start from, and the vectors that its export must match."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Text
from evisift_embedder.catalog import Source
from evisift_embedder.encoder import TOKENIZER_FILE, load_tokenizer, padded_inputs, tokenise
from evisift_embedder.sessions import open_session


@dataclass(frozen=True, slots=True)
class Original:
    # Its first output is the last hidden state.
    graph: Any
    # The text of its tokenizer.json.
    tokenizer: str
    max_tokens: int
    # With the names of a BERT's config.json.
    config: Any
    # For each of the texts to check on, a row for each token.
    hidden_states: list[NDArray[np.float32]]


def truncating(tokenizer: str, max_tokens: int) -> str:
    """Turns padding off and truncation on. It edits the JSON, which every version of tokenizers reads alike."""
    truncation = {"direction": "Right", "max_length": max_tokens, "strategy": "LongestFirst", "stride": 0}
    return json.dumps(json.loads(tokenizer) | {"padding": None, "truncation": truncation})


def feeds(graph: Any, tokenizer: str, texts: Sequence[Text]) -> list[dict[str, NDArray[np.int64]]]:
    """The graph's inputs for each text alone."""
    names = [graph_input.name for graph_input in graph.graph.input]
    return [padded_inputs(names, [encoding]) for encoding in tokenise(load_tokenizer(tokenizer), texts)]


def from_onnx(folder: Path, source: Source, texts: Sequence[Text]) -> Original:
    config = SimpleNamespace(**json.loads((folder / "config.json").read_text()))
    tokenizer = truncating((folder / TOKENIZER_FILE).read_text(encoding="utf-8"), source.max_tokens)
    content = (folder / source.onnx_file).read_bytes()
    session = open_session(content, "cpu")
    graph = onnx.load_from_string(content)
    hidden_states = [session.run(None, feed)[0][0] for feed in feeds(graph, tokenizer, texts)]
    return Original(graph, tokenizer, source.max_tokens, config, hidden_states)
