"""Temporary files for what is too large to hold in memory."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from evisift.internal.runtime.errors import ExhaustedError


@contextmanager
def scratch_file() -> Iterator[BinaryIO]:
    try:
        with tempfile.TemporaryFile() as file:
            yield file
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise ExhaustedError(
            "The gateway's temporary folder is full. Free some space.", reason="STORAGE_FULL"
        ) from None
