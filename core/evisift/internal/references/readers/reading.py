"""Reads a reference file of any format, detected from its content."""

from collections.abc import Iterable
from pathlib import Path

from evisift.internal.references.entries import ReadResult
from evisift.internal.references.readers.collection import Collection
from evisift.internal.references.readers.decoding import FILE_BYTES, check_size, gunzipped
from evisift.internal.references.readers.registry import open_content
from evisift.internal.runtime.errors import InvalidInputError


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
        collection.add_file(*open_content(gunzipped(_load(source))), prefix)
    except InvalidInputError as error:
        raise InvalidInputError(f"{name} {str(error).lstrip()}", reason=error.reason, field="content") from None


def _load(source: Path | bytes) -> bytes:
    if isinstance(source, Path):
        check_size(size := source.stat().st_size)
        with source.open("rb") as file:
            # A pipe has no size.
            source = file.read() if size else file.read(FILE_BYTES + 1)
    check_size(len(source))
    return source
