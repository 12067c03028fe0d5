"""A small file system of the campaign's own, which is the only kind that it fills."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import run


class Disk:
    """A tmpfs or, where this user cannot mount one, a plain folder that must not be filled."""

    def __init__(self, megabytes):
        self.folder = Path(tempfile.mkdtemp(prefix="evisift-disk-"))
        # PostgreSQL may run as another user.
        self.folder.chmod(0o755)
        if shutil.which("mount"):
            run("mount", "-ttmpfs", f"-osize={megabytes}m", "tmpfs", self.folder, check=False)

    @property
    def is_small(self):
        return self.folder.is_mount()

    @contextmanager
    def full(self):
        assert self.is_small
        ballast = self.folder / "ballast"
        with ballast.open("wb") as file:
            while free := shutil.disk_usage(self.folder).free:
                try:
                    os.posix_fallocate(file.fileno(), os.fstat(file.fileno()).st_size, free)
                except OSError:
                    # Somebody else took a part meanwhile.
                    if shutil.disk_usage(self.folder).free == free:
                        raise
        try:
            yield
        finally:
            ballast.unlink()

    def remove(self):
        if self.is_small:
            run("umount", "--lazy", self.folder)
        shutil.rmtree(self.folder)
