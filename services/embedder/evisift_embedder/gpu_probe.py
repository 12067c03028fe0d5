"""Whether a GPU can run the encoders.

A MatMul proves little: cuBLAS runs it on any card, while the wheel holds its own kernels for only some. So the probe is
a layer of BERT with the fused operators of a real export, and it needs no model.
"""

import ctypes
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import numpy as np
import onnxruntime

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.failures import cause_of
from evisift_embedder.sessions import cuda_is_installed, open_session
from evisift_embedder.settings import Device

_WIDTH, _TOKENS = 128, 16
_LAYER = """
<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>
probe (int64[batch, tokens] input_ids, int64[batch, tokens] attention_mask) => (float[batch, tokens, {width}] hidden) {{
    ids = Cast<to = 6>(input_ids)
    mask = Cast<to = 6>(attention_mask)
    embedded, lengths = com.microsoft.EmbedLayerNormalization(ids, ids, table, table, table, bias, bias, mask)
    attended = com.microsoft.Attention<num_heads = {heads}>(embedded, qkv, qkv_bias, lengths)
    mixed = com.microsoft.SkipLayerNormalization(attended, embedded, bias, bias, bias)
    projected = MatMul(mixed, table)
    activated = com.microsoft.BiasGelu(projected, bias)
    hidden = Cast<to = 1>(activated)
}}
"""
# Patterns in CUDA's errors, and what to do about them.
_ADVICE = {
    "no kernel image": "This ONNX Runtime has no kernels for this card. Use another card, or a build made for it",
    "driver|libcuda": "Install NVIDIA's driver for CUDA 13, and put its folder on LD_LIBRARY_PATH",
    "no CUDA-capable device": "Give this machine or container a GPU",
    "could not start": "Install the library that its log names, as evisift's [gpu] extra does",
    "": "Check the card with nvidia-smi",
}


def probe_graphs() -> Iterator[Any]:
    """Attention picks its kernel by the precision and the size of a head: 64 in BERT and 32 in MiniLM."""
    import onnx.parser

    from evisift_embedder.export.graph import add_pooling

    shapes = {"table": (_WIDTH, _WIDTH), "bias": (_WIDTH,), "qkv": (_WIDTH, 3 * _WIDTH), "qkv_bias": (3 * _WIDTH,)}
    generator = np.random.default_rng(0)
    for kind in (np.float32, np.float16):
        for head_size in (64, 32):
            model = onnx.parser.parse_model(_LAYER.format(width=_WIDTH, heads=_WIDTH // head_size))
            model.graph.initializer.extend(
                onnx.numpy_helper.from_array(generator.normal(0, 0.1, shape).astype(kind), name)
                for name, shape in shapes.items()
            )
            add_pooling(model, _WIDTH)
            yield model


def run_probe(device: Device) -> None:
    mask = np.ones((2, _TOKENS), np.int64)
    mask[1, _TOKENS // 2 :] = 0
    for model in probe_graphs():
        session = open_session(model.SerializeToString(), device)
        if not np.isfinite(session.run(None, {"input_ids": mask.cumsum(axis=1), "attention_mask": mask})).all():
            raise PreconditionError("its vectors are not numbers")


def cuda_problem() -> str:
    if not cuda_is_installed():
        return "this ONNX Runtime has no CUDA. Install evisift with its [gpu] extra in place of [cpu]."
    try:
        if sys.platform == "linux":
            # ONNX Runtime would only log that the driver is missing.
            ctypes.CDLL("libcuda.so.1")
        with redirect_stdout(sys.stderr):
            onnxruntime.preload_dlls()
        run_probe("cuda")
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        cause = cause_of(error)
        advice = next(advice for pattern, advice in _ADVICE.items() if re.search(pattern, cause))
        return f"no GPU works here: {cause}. {advice}, or set EVISIFT_DEVICE=cpu."
    return ""
