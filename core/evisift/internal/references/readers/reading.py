"""Reads a reference file of any format, detected from its content."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from evisift.internal.references.entries import Entry, ReadResult
from evisift.internal.references.readers.archives import ZIP_SIGNS, Archive
from evisift.internal.references.readers.collection import Collection
from evisift.internal.references.readers.decoding import FILE_BYTES, check_count, check_size, gunzipped, unreadable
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
    with _naming(name):
        content = gunzipped(_load(source))
        if content.startswith(ZIP_SIGNS) and (archive := Archive(content)).kind == "zip":
            _add_members(collection, archive, prefix)
        else:
            collection.add_file(*open_content(content), prefix)


def _add_members(collection: Collection, archive: Archive, prefix: str) -> None:
    """An export often comes with a log or a page of instructions, so a member that cannot be read is only told of."""
    refusals, found = [], 0
    for name in archive.names:
        try:
            with _naming(f"holds {name[:200]!r}, which"):
                format, findings, warnings = open_content(archive.read(name))
                read = list(findings)
        except InvalidInputError as error:
            if error.reason not in ("UNREADABLE_FILE", "NO_TITLE_COLUMN"):
                raise
            refusals.append(error)
            collection.warn(f"{prefix}The archive {error} That file was left out.")
        else:
            check_count(found := found + sum(isinstance(finding, Entry) for finding in read))
            collection.add_file(format, read, warnings, f"{prefix}{name[:200]}: ")
    if len(refusals) == len(archive.names):
        raise unreadable(
            "is a zip archive with no file of references" + "".join(f". It {e}"[:-1] for e in refusals[:1])
        )


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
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
