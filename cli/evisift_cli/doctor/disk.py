"""The folders that the services write to."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError
from evisift_cli.doctor.check import Check, attempt
from evisift_embedder.settings import EmbedderSettings

# Room for one gRPC message of the largest size.
_LEAST_BYTES = 64 * 2**20


def check_disk(settings: EmbedderSettings) -> Iterator[Check]:
    yield attempt("data folder", lambda: _data_folder(settings))
    yield attempt("temporary folder", lambda: report_free_space(Path(tempfile.gettempdir()), "TMPDIR"))


def require_writable(folder: Path, setting: str) -> Path:
    """Tries a file in the folder, or where the folder would be made, and returns that place. Nothing is left behind."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"evisift")
    except OSError as error:
        raise PreconditionError(
            f"Cannot write to {nearest}: {error.strerror}. Let this user write there, or set {setting}."
        ) from error
    return nearest


def require_access(paths: Iterable[Path]) -> None:
    """For what an earlier run made, perhaps as another user."""
    for path in paths:
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise PreconditionError(f"This user cannot both read and write {path}. Change its owner or its mode.")


def report_free_space(folder: Path, setting: str) -> str:
    if (free := shutil.disk_usage(require_writable(folder, setting)).free) < _LEAST_BYTES:
        raise ExhaustedError(f"The disk that holds {folder} has only {free / 2**20:.0f} MiB left. Free some space.")
    return f"{folder} has {free / 2**30:,.1f} GiB free."


def _data_folder(settings: EmbedderSettings) -> str:
    found = report_free_space(settings.data_dir.absolute(), "EVISIFT_DATA_DIR")
    require_writable(vectors := settings.vector_dir.absolute(), "EVISIFT_DATA_DIR")
    require_access(vectors.rglob("*"))
    return f"{found} The vector cache may grow to {settings.vector_cache_mb:,} MiB (EVISIFT_VECTOR_CACHE_MB)."
