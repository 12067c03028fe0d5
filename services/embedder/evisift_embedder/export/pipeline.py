"""The steps of an export: fetch, convert, fuse, lower the precision, check, keep."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evisift.internal.errors import PreconditionError
from evisift_embedder.catalog import Source
from evisift_embedder.encoder import GRAPH_FILE, TOKENIZER_FILE, Encoder
from evisift_embedder.export import graph, int8
from evisift_embedder.export.download import fetch
from evisift_embedder.export.original import Original, feeds, from_onnx
from evisift_embedder.export.probes import PROBES
from evisift_embedder.failures import writing_to
from evisift_embedder.manifest import Manifest, checksum
from evisift_embedder.settings import Precision

# The least mean cosine to the original, and the least for any one text under either pooling.
_REQUIRED: dict[Precision, tuple[float, float]] = {
    "fp32": (0.9999, 0.9999),
    "fp16": (0.999, 0.999),
    "int8": (0.99, 0.95),
}


def export(source: Source, precision: Precision, folder: Path) -> None:
    """The caller holds the folder's lock. The folder appears whole or not at all."""
    files, revision = fetch(source)
    original = _load(files, source)
    fused = graph.fuse(original.graph, original.heads, original.dimensions)
    draft = folder.with_name(f"{folder.name}.draft")
    try:
        for reached, recipe, model in _candidates(fused, original, precision):
            with writing_to(folder.parent):
                graph.add_pooling(model, original.dimensions)
                draft.mkdir(exist_ok=True)
                (draft / GRAPH_FILE).write_bytes(model.SerializeToString())
                (draft / TOKENIZER_FILE).write_text(original.tokenizer.to_str(), encoding="utf-8")
            mean, least = _agreement(draft, original, reached)
            if mean >= _REQUIRED[reached][0] and least >= _REQUIRED[reached][1]:
                manifest = Manifest(
                    location=source.location,
                    revision=revision,
                    max_tokens=original.max_tokens,
                    lowercase=source.lowercase,
                    precision=reached,
                    recipe=recipe,
                    layers=original.layers,
                    fused_layers=graph.fused_layers(fused),
                    mean_cosine=mean,
                    least_cosine=least,
                    checksums={name: checksum(draft / name) for name in (GRAPH_FILE, TOKENIZER_FILE)},
                )
                _keep(draft, manifest, folder)
                return
        raise PreconditionError(f"The export of {source.location} does not match the model: cosine {least:.5f}.")
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _load(files: Path, source: Source) -> Original:
    if source.onnx_file:
        return from_onnx(files, source, PROBES)
    from evisift_embedder.export.tracing import from_torch

    return from_torch(files, source, PROBES)


def _candidates(fused: Any, original: Original, precision: Precision) -> Iterator[tuple[Precision, str, Any]]:
    """(precision, recipe, graph), fastest first. A model that lower precision would spoil ends in fp32."""
    if precision == "fp16":
        yield "fp16", "fp16", graph.to_fp16(fused)
    if precision == "int8":
        yield "int8", "int8-outliers", int8.to_int8(fused, feeds(fused, original.tokenizer, PROBES))
    yield "fp32", "fp32", fused


def _agreement(draft: Path, original: Original, precision: Precision) -> tuple[float, float]:
    # Graphs that a GPU may run are checked in padded batches, as it would run them.
    encoder = Encoder(draft, "cpu", batch_tokens=0 if precision == "int8" else 512)
    means = _cosines(encoder.encode(PROBES, "mean"), np.array([rows.mean(axis=0) for rows in original.hidden_states]))
    firsts = _cosines(encoder.encode(PROBES, "cls"), np.array([rows[0] for rows in original.hidden_states]))
    return float(means.mean()), float(np.min([means, firsts]))


def _cosines(ours: NDArray[np.float32], theirs: NDArray[np.float32]) -> Any:
    return (ours * theirs).sum(axis=1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)


def _keep(draft: Path, manifest: Manifest, folder: Path) -> None:
    with writing_to(folder.parent):
        manifest.write(draft)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
