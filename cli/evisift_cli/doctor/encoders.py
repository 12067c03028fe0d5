"""The device, and each encoder on it."""

import time
from collections.abc import Iterator
from functools import partial

from evisift.internal.runtime.errors import EvisiftError, PreconditionError
from evisift_cli.doctor.check import Check, attempt, failure, verdict
from evisift_embedder.catalog import parse_encoders
from evisift_embedder.checking import TYPICAL_ABSTRACT, require_agreement
from evisift_embedder.devices import choose_precision, expects_gpu
from evisift_embedder.encoder import Encoder
from evisift_embedder.exports import Export
from evisift_embedder.failures import cause_of
from evisift_embedder.gpu_probe import cuda_problem
from evisift_embedder.settings import Device, EmbedderSettings

# The default preset uses it. The other built-in encoders are large, and most installs never load them.
_ALWAYS_CHECKED = "minilm"
_TIMED_SECONDS = 1.0
_ADVICE = {
    "cuda": "Lower EVISIFT_BATCH_TOKENS, or set EVISIFT_DEVICE=cpu.",
    "cpu": "Its files are intact, so suspect onnxruntime or tokenizers. Install the versions in constraints.txt.",
}


def check_encoders(settings: EmbedderSettings) -> Iterator[Check]:
    device: Device = "cpu"
    if expects_gpu(settings.device):
        problem = cuda_problem()
        works = "A GPU, which runs the encoders' kernels in fp32 and fp16."
        yield verdict("device", problem and f"A GPU is expected, but {problem}", works)
        device = "cpu" if problem else "cuda"
    else:
        yield verdict("device", "", "The CPU.")
    try:
        precision = choose_precision(settings.precision, "cuda" if settings.device == "cuda" else device)
        sources = parse_encoders(settings.encoders)
    except EvisiftError as error:
        yield failure("encoders", error)
        return
    for name, source in sources.items():
        export = Export(settings.model_dir, source, precision)
        if "encoders" in settings.model_fields_set or name == _ALWAYS_CHECKED or export.folder.is_dir():
            yield attempt(f"encoder {name}", partial(_encoder, export, device, settings.batch_tokens))
        else:
            unused = f"Not checked, as it has not been used yet. To check it, set EVISIFT_ENCODERS={name}."
            yield verdict(f"encoder {name}", "", unused)


def _encoder(export: Export, device: Device, batch_tokens: int) -> str:
    manifest = export.ensure()
    try:
        encoder = Encoder.for_serving(export.folder, device, batch_tokens)
        agreement = require_agreement(encoder, export.folder, manifest.precision)
        # Full batches, so that a lack of memory shows here.
        encoder.encode(texts := [TYPICAL_ABSTRACT] * encoder.texts_per_turn, "mean")
    except EvisiftError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise PreconditionError(f"It does not run on {device}: {cause_of(error)}. {_ADVICE[device]}") from error
    count, started = 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < _TIMED_SECONDS:
        count += len(encoder.encode(texts, "mean"))
    return (
        f"Runs on {encoder.device} in {manifest.precision}, with cosine {agreement.mean_cosine:.5f} to the original "
        f"model on a CPU. One worker embeds {count / seconds:,.1f} abstracts a second."
    )
