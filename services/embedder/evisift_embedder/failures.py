"""Errors that both the vector cache and the export can meet."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise ExhaustedError(
                f"The disk that holds {folder} is full. Free some space.", reason="DISK_FULL"
            ) from error
        raise PreconditionError(f"Cannot write to {folder}: {error.strerror}.", reason="NOT_WRITABLE") from error
