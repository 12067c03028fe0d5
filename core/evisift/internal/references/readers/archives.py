"""Zip archives, unpacked within the size limit."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from evisift.internal.references.readers.decoding import gunzipped, unpacked_limit, unpacks_too_far, unreadable
from evisift.internal.runtime.errors import InvalidInputError

ZIP_SIGNS = (b"PK\x03\x04", b"PK\x05\x06")
# Folders, and the files that macOS and Windows add to them.
_NO_FILE = re.compile(r"/$|^__MACOSX/|(?:^|/)(?:\.[^/]*|Thumbs\.db)$")


@contextmanager
def refusing_damage() -> Iterator[None]:
    """zipfile and openpyxl have no one error class for a damaged file, and may raise any."""
    try:
        yield
    except InvalidInputError:
        raise
    except Exception:
        raise unreadable("is a workbook or archive that is damaged, or has a password. Save it again") from None


class Archive:
    """All that is read from it, and from the archives in it, counts towards one limit."""

    def __init__(self, content: bytes) -> None:
        with refusing_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.names = [name for name in self._zip.namelist() if not _NO_FILE.search(name)]
        # zipfile never unpacks more than a member's stated size.
        self.size = sum(member.file_size for member in self._zip.infolist())
        self._limit, self._unpacked = unpacked_limit(len(content)), 0

    @property
    def kind(self) -> str:
        if any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in self.names):
            return "xlsx"
        if {"mimetype", "content.xml"} <= set(self.names):
            return "ods"
        return "asreview" if "project.json" in self.names and any(n.startswith("data/") for n in self.names) else "zip"

    def check_size(self) -> None:
        """For a library that unpacks the archive by itself."""
        self._count(self.size)

    def read(self, name: str) -> bytes:
        with refusing_damage():
            self._count(self._zip.getinfo(name).file_size)
            packed = self._zip.read(name)
        content = gunzipped(packed)
        self._count(Archive(content).size if content.startswith(ZIP_SIGNS) else max(0, len(content) - len(packed)))
        return content

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > self._limit:
            raise unpacks_too_far(self._limit)
