"""Which device and precision to use, and ONNX Runtime sessions that never leave that device."""

import logging
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError
from evisift_embedder.settings import Device, DeviceChoice, Precision, PrecisionChoice

_CUDA = "CUDAExecutionProvider"
# TF32 would quietly round fp32 to the precision of fp16.
_PROVIDERS = {"cuda": (_CUDA, {"use_tf32": "0"}), "cpu": ("CPUExecutionProvider", {})}
_log = logging.getLogger(__name__)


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


def choose_device(choice: DeviceChoice) -> Device:
    if choice == "cpu" or (choice == "auto" and _CUDA not in onnxruntime.get_available_providers()):
        return "cpu"
    if not (problem := _cuda_problem()):
        return "cuda"
    if choice == "cuda":
        raise PreconditionError(f"The device is set to cuda, but {problem}", reason="NO_GPU")
    _log.warning("Embedding on the CPU, because %s", problem)
    return "cpu"


def choose_precision(choice: PrecisionChoice, device: Device) -> Precision:
    if choice == "auto":
        return "fp16" if device == "cuda" else "int8"
    if (choice, device) == ("int8", "cuda"):
        raise InvalidInputError("int8 runs only on the CPU. Choose fp16 or fp32 for a GPU.", field="precision")
    return choice


def _cuda_problem() -> str:
    if _CUDA not in onnxruntime.get_available_providers():
        return "this ONNX Runtime has no CUDA. Install evisift with its [gpu] extra in place of [cpu]."
    import onnx.parser

    probe = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["": 17]> probe (float[2, 2] x) => (float[2, 2] y) { y = MatMul(x, x) }'
    )
    try:
        with redirect_stdout(sys.stderr):
            onnxruntime.preload_dlls()
        open_session(probe.SerializeToString(), "cuda").run(None, {"x": np.eye(2, dtype=np.float32)})
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        return f"no GPU works here: {str(error)[:500]}"
    return ""
