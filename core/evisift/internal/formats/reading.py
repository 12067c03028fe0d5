"""Reads a reference file of any format, which it tells by content."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from evisift.internal.errors import InvalidInputError
from evisift.internal.formats.collection import Collection
from evisift.internal.formats.decoding import FILE_BYTES, check_size, decode, gunzipped, unreadable
from evisift.internal.formats.delimited import Layout, read_delimited
from evisift.internal.formats.entries import Finding, ReadResult
from evisift.internal.formats.ris import read_ris


def read_bytes(content: bytes, name: str = "", *, ids_per: str = "", keep_untitled: bool = False) -> ReadResult:
    """Reads one file. `name` is what messages call it.

    `ids_per` names a column, such as "question", under whose different values one id may recur.
    `keep_untitled` keeps an entry that has only authors, a DOI or a PubMed id. No session takes such a record.
    """
    collection = Collection(ids_per=ids_per, keep_untitled=keep_untitled)
    _add(collection, content, name or "The file", "")
    return collection.result()


def read_file(path: Path | str, *, ids_per: str = "", keep_untitled: bool = False) -> ReadResult:
    return read_files([path], ids_per=ids_per, keep_untitled=keep_untitled)


def read_files(paths: Iterable[Path | str], *, ids_per: str = "", keep_untitled: bool = False) -> ReadResult:
    """Reads files into one result, in which no two records share an id."""
    files = [Path(path) for path in paths]
    collection = Collection(ids_per=ids_per, keep_untitled=keep_untitled)
    for path in files:
        _add(collection, path, str(path), f"{path}: " if len(files) > 1 else "")
    return collection.result()


def _add(collection: Collection, source: Path | bytes, name: str, prefix: str) -> None:
    try:
        collection.add_file(*_open(source), prefix)
    except InvalidInputError as error:
        raise InvalidInputError(f"{name} {str(error).lstrip()}", reason=error.reason, field="content") from None


def _load(path: Path) -> bytes:
    check_size(size := path.stat().st_size)
    with path.open("rb") as file:
        # A pipe has no size.
        return file.read() if size else file.read(FILE_BYTES + 1)


def _open(source: Path | bytes) -> tuple[str, Iterator[Finding], list[str]]:
    content = _load(source) if isinstance(source, Path) else source
    check_size(len(content))
    text, warnings = decode(gunzipped(content))
    if not text or text.isspace():
        raise unreadable("is empty")
    if re.search(r"^TY +-", text[:10000], re.M):
        return "ris", read_ris(text), warnings
    return "csv", read_delimited(text, Layout(text)), warnings
