"""The steps of an export: fetch, convert, fuse, lower the precision, check, keep."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.catalog import Source
from evisift_embedder.checking import PROBES, Agreement, compare, write_reference
from evisift_embedder.encoder import GRAPH_FILE, TOKENIZER_FILE, Encoder
from evisift_embedder.export import graph, int8
from evisift_embedder.export.download import fetch
from evisift_embedder.export.original import Original, feeds, from_onnx
from evisift_embedder.failures import writing_to
from evisift_embedder.manifest import Manifest, checksum
from evisift_embedder.settings import Precision


def export(source: Source, precision: Precision, folder: Path) -> None:
    """The caller holds the folder's lock. The folder appears whole or not at all."""
    files, revision = fetch(source)
    if source.onnx_file:
        original = from_onnx(files, source, PROBES)
    else:
        from evisift_embedder.export.tracing import from_torch

        original = from_torch(files, source, PROBES)
    fused = graph.fuse(original.graph, original.config.num_attention_heads, original.config.hidden_size)
    draft = folder.with_name(f"{folder.name}.draft")
    try:
        with writing_to(folder.parent):
            reached, agreement = _write_fastest(draft, fused, original, precision)
            Manifest(
                location=source.location,
                revision=revision,
                max_tokens=original.max_tokens,
                lowercase=source.lowercase,
                precision=reached,
                recipe=int8.RECIPE if reached == "int8" else reached,
                layers=original.config.num_hidden_layers,
                fused_layers=graph.fused_layers(fused),
                mean_cosine=agreement.mean_cosine,
                least_cosine=agreement.least_cosine,
                checksums={path.name: checksum(path) for path in sorted(draft.iterdir())},
            ).write(draft)
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write_fastest(draft: Path, fused: Any, original: Original, precision: Precision) -> tuple[Precision, Agreement]:
    """Write the first candidate that matches the original."""
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    (draft / TOKENIZER_FILE).write_text(original.tokenizer, encoding="utf-8")
    write_reference(draft, original.hidden_states)
    for reached, model in _candidates(fused, original, precision):
        graph.add_pooling(model, original.config.hidden_size)
        (draft / GRAPH_FILE).write_bytes(model.SerializeToString())
        # A graph that a GPU may run is checked in padded batches, as it would be run there.
        agreement = compare(Encoder(draft, "cpu", batch_tokens=0 if reached == "int8" else 512), draft)
        if agreement.suffices_for(reached):
            return reached, agreement
    raise PreconditionError(f"The exported graph does not match the model: cosine {agreement.least_cosine:.5f}.")


def _candidates(fused: Any, original: Original, precision: Precision) -> Iterator[tuple[Precision, Any]]:
    """A model that lower precision would spoil ends in fp32."""
    if precision == "fp16":
        yield "fp16", graph.to_fp16(fused)
    if precision == "int8":
        yield "int8", int8.to_int8(fused, feeds(fused, original.tokenizer, PROBES))
    yield "fp32", fused
