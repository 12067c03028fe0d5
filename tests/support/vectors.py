"""Made-up texts for encoders, and ways to compare their vectors."""

import numpy as np
from prometheus_client import REGISTRY

from evisift.internal.session.ports.embedder import KEY_BYTES, Text

_SUBJECTS = ["Asthma in Children", "Hip Fracture", "Type 2 Diabetes", "Sjögren's Syndrome", "HIV in Pregnancy"]
_SENTENCE = "Of {} patients seen at two clinics, those given the drug recovered sooner than those given placebo. "


def made_up_texts(count):
    """All different, and of several lengths."""
    return [Text(f"{_SUBJECTS[n % 5]}: Trial {n}. " + _SENTENCE.format(40 + n) * (n % 4)) for n in range(count)]


def keys_of(texts):
    return [text.key() for text in texts]


def cosines(ours, theirs):
    return (ours * theirs).sum(axis=1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)


def vectors_computed():
    return REGISTRY.get_sample_value("evisift_embedder_vectors_computed_total")


def transformers_vectors(name, texts, max_tokens=512):
    """By pooling, as the model's own tokenizer and transformers give them."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    options = {"truncation": True, "max_length": max_tokens, "return_tensors": "pt"}
    with torch.no_grad():
        states = [model(**tokenizer(text.first, text.second or None, **options))[0][0].numpy() for text in texts]
    return {"mean": np.array([rows.mean(axis=0) for rows in states]), "cls": np.array([rows[0] for rows in states])}


def traces_in(folder, keys, vectors):
    """The indices of the texts whose key, or either end of whose vector, is in some file under the folder."""
    content = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    pieces = {content[start : start + KEY_BYTES] for start in range(len(content))}
    pairs = enumerate(zip(keys, map(np.ndarray.tobytes, vectors), strict=True))
    return [index for index, (key, vector) in pairs if pieces & {key, vector[:KEY_BYTES], vector[-KEY_BYTES:]}]
