"""Errors of the disk and of ONNX Runtime, in plain words."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError

# As "CUDA failure 100: ... ; GPU=0" or "CUDA error cudaErrorNoKernelImageForDevice:...".
_CUDA_CAUSE = re.compile(r"\bCU[A-Z]+ (?:failure|error) [^;\n]+")
_END_CHARS = 250


def cause_of(error: Exception) -> str:
    """One short line. ONNX Runtime puts the cause after paths and C++ signatures, so an error's end is always kept."""
    if found := _CUDA_CAUSE.search(str(error)):
        return found[0].rstrip(". ")
    said = " ".join(str(error).split()).rstrip(".")
    return said if len(said) <= 2 * _END_CHARS else f"{said[:_END_CHARS]} ... {said[-_END_CHARS:]}"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise ExhaustedError(
                f"The disk that holds {folder} is full. Free some space.", reason="DISK_FULL"
            ) from error
        raise PreconditionError(
            f"Cannot write to {folder}: {error.strerror}. Make it a folder that this user can write to.",
            reason="NOT_WRITABLE",
        ) from error
