"""Which device and precision to use."""

import logging

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError
from evisift_embedder.gpu_probe import cuda_problem
from evisift_embedder.sessions import cuda_is_installed
from evisift_embedder.settings import Device, DeviceChoice, Precision, PrecisionChoice

_log = logging.getLogger(__name__)


def expects_gpu(choice: DeviceChoice) -> bool:
    return choice == "cuda" or (choice == "auto" and cuda_is_installed())


def choose_device(choice: DeviceChoice) -> Device:
    if not expects_gpu(choice):
        return "cpu"
    if not (problem := cuda_problem()):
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
