"""Page sizes and page tokens."""

import base64
import hashlib
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from google.protobuf.message import Message

from evisift.internal.runtime import limits
from evisift_gateway.requests import checks

_DEFAULT_SIZE = 100
# gRPC clients refuse a message past 4 MiB unless told otherwise.
_PAGE_BYTES = 3 * 2**20
_TOKEN = re.compile(r"(\w+) (\d{1,18}) ([\w/]*)", re.ASCII)

# A number, with a name beside it where the number alone does not tell entries apart.
Cursor = int | tuple[int, str]
Response = TypeVar("Response", bound=Message)


class Page:
    """One page of a List request: the entries past the cursor (`after`, `after_name`)."""

    def __init__(self, request: Any, default: int = _DEFAULT_SIZE, limit: int = limits.PAGE_SIZE) -> None:
        if request.page_size < 0:
            raise checks.invalid("page_size", f"is negative. Give 1 to {limit:,}, or leave it out.")
        self.size: int = min(request.page_size or default, limit)
        self._query = _digest_of_query(request)
        self.after, self.after_name = self._read(request.page_token) if request.page_token else (-1, "")

    def fill(
        self, response: Response, field: str, entries: Iterable[tuple[Cursor, Message | str]], overhead: int = 0
    ) -> Response:
        """Append entries to `field` until the page is full, and set the next page's token if any are left.

        Each entry takes `overhead` bytes elsewhere in the answer.
        """
        into, used, last = getattr(response, field), 0, (self.after, self.after_name)
        for cursor, entry in entries:
            used += overhead + (len(entry.encode()) if isinstance(entry, str) else entry.ByteSize())
            if len(into) == self.size or (len(into) and used > _PAGE_BYTES):
                token = base64.urlsafe_b64encode(f"{self._query} {last[0]} {last[1]}".encode()).decode()
                response.next_page_token = token  # type: ignore[attr-defined]
                break
            into.append(entry)
            last = cursor if isinstance(cursor, tuple) else (cursor, "")
        return response

    def _read(self, token: str) -> tuple[int, str]:
        try:
            parts = _TOKEN.fullmatch(base64.urlsafe_b64decode(token).decode())
        except ValueError:
            parts = None
        if not parts or parts[1] != self._query:
            raise checks.invalid(
                "page_token", "is not from this listing. Pass next_page_token as it came, with the same other fields."
            )
        return int(parts[2]), parts[3]


def _digest_of_query(request: Message) -> str:
    query = type(request)()
    query.CopyFrom(request)
    query.ClearField("page_token")
    query.ClearField("page_size")
    content = request.DESCRIPTOR.name.encode() + query.SerializeToString(deterministic=True)
    return hashlib.blake2b(content, digest_size=6).hexdigest()
