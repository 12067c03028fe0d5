"""The mean of pretrained GloVe vectors."""

import json
from pathlib import Path

import numpy as np

from evisift_learner.featurising.corpus import Corpus
from evisift_learner.representations.base import Projection
from evisift_learner.representations.word_vectors import WordVectors, load_once, read_text
from evisift_learner.settings import LearnerSettings

_WORDS = "0_WordEmbeddings/whitespacetokenizer_config.json"
_VECTORS = "0_WordEmbeddings/model.safetensors"


def build(corpus: Corpus, settings: LearnerSettings) -> Projection:
    return load(settings.glove_source or "").projection(corpus, shared=True)


def load(source: str) -> WordVectors:
    return load_once(source, _read)


def _read(source: str) -> WordVectors:
    path = Path(source)
    if path.is_dir():
        return _read_pair(path / _WORDS, path / _VECTORS)
    if path.exists() or path.is_absolute() or len(path.parts) != 2 or path.suffix in (".txt", ".gz"):
        return read_text(source)
    from huggingface_hub import hf_hub_download

    return _read_pair(Path(hf_hub_download(source, _WORDS)), Path(hf_hub_download(source, _VECTORS)))


def _read_pair(words: Path, vectors: Path) -> WordVectors:
    from safetensors.numpy import load_file

    table = load_file(vectors)["emb_layer.weight"].astype(np.float32, copy=False)
    return WordVectors(json.loads(words.read_bytes())["vocab"], table)
