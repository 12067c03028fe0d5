"""Cutting what is too large for one request into several."""

import gzip
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from evisift.internal.client.retries import ApiError
from evisift.internal.runtime import limits
from evisift.v1.screening_pb2 import ImportSessionRequest

Item = TypeVar("Item", bound=Message | str)

_BATCH_ITEMS = 1_000
_BATCH_BYTES = 16 * 2**20
_CHUNK_BYTES = 2**20
_FILE_BYTES = limits.MESSAGE_BYTES - 2**16


def or_new_id(request_id: str) -> str:
    return request_id or uuid.uuid4().hex


def several(names: Iterable[str]) -> Iterable[str]:
    """A lone string is one name. Taken letter by letter, "12" would name the records "1" and "2"."""
    return [names] if isinstance(names, str) else names


def _batch_id(base: str, number: int) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, f"{base}/{number}").hex if number else base


def batches(items: Iterable[Item], request_id: str, seen_version: int = 0) -> Iterator[tuple[list[Item], str]]:
    """Each batch with a request id of its own, which follows from the one given. No items make one empty batch.

    With `seen_version` there is only one, since the second would take the first for a colleague's change.
    """
    base = or_new_id(request_id)
    batch: list[Item] = []
    number = used = 0
    for item in items:
        size = len(item) if isinstance(item, str) else item.ByteSize()
        if batch and not seen_version and (len(batch) == _BATCH_ITEMS or used + size > _BATCH_BYTES):
            yield batch, _batch_id(base, number)
            batch, used, number = [], 0, number + 1
        batch.append(item)
        used += size
    yield batch, _batch_id(base, number)


def file_content(path: Path) -> bytes:
    """A file's bytes, gzipped if that is what it takes to fit a message."""
    content = path.read_bytes()
    if len(content) > _FILE_BYTES:
        content = gzip.compress(content, 6, mtime=0)
    if len(content) > _FILE_BYTES:
        raise ApiError(
            f"{path.name} is past the limit of {limits.MESSAGE_BYTES // 2**20} MiB even when gzipped. Split it.",
            grpc.StatusCode.INVALID_ARGUMENT,
            "LIMIT_EXCEEDED",
            "content",
        )
    return content


def archive_pieces(path: Path, session_id: str, request_id: str) -> Iterator[ImportSessionRequest]:
    with path.open("rb") as file:
        while data := file.read(_CHUNK_BYTES):
            yield ImportSessionRequest(data=data, session_id=session_id, request_id=request_id)
