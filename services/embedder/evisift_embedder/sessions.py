"""ONNX Runtime sessions that never leave their device."""

from pathlib import Path
from typing import Any

import onnxruntime

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.settings import Device

_CUDA = "CUDAExecutionProvider"
# TF32 would quietly round fp32 to the precision of fp16.
_PROVIDERS = {"cuda": (_CUDA, {"use_tf32": "0"}), "cpu": ("CPUExecutionProvider", {})}


def cuda_is_installed() -> bool:
    return _CUDA in onnxruntime.get_available_providers()


def open_session(model: Path | bytes, device: Device) -> Any:
    options = onnxruntime.SessionOptions()
    # Several workers with one thread each beat one worker with several, and keep to their own priority.
    options.intra_op_num_threads = 1
    # Memory patterns are kept for each input shape, and nearly every text has another length.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    provider, provider_options = _PROVIDERS[device]
    session = onnxruntime.InferenceSession(model, options, [provider], [provider_options], enable_fallback=False)
    # A provider whose libraries fail to load is left out with no more than a warning.
    if session.get_providers()[0] != provider:
        raise PreconditionError(f"ONNX Runtime could not start its {provider}.", reason="NO_GPU")
    return session
