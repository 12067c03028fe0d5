"""A connection to a gateway, with retries."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import grpc
from google.protobuf.message import Message

from evisift.internal.client.retries import Retries
from evisift.internal.runtime import limits
from evisift.internal.runtime.rpc.pings import ping_options
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub

Response = TypeVar("Response")

# Calls that work through a whole file or session get this many times the timeout.
_LONG_CALL_FACTOR = 10
_LONG_CALLS = ("Import", "Export", "CreatePrior", "DeleteSession", "DeleteImport")
_OPTIONS = [
    # A thousand candidates of the largest size, rather than gRPC's 4 MiB.
    ("grpc.max_receive_message_length", 16 * limits.MESSAGE_BYTES),
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2000),
]
_PINGS = ping_options(silence_seconds=3, patience_seconds=5)
# A ping queues behind what is being sent, so large requests have a connection of their own, with more patience.
_UPLOAD_PINGS = ping_options(silence_seconds=3, patience_seconds=30)
_UPLOAD_BYTES = 2**16


def open_channel(address: str, tls: bool | bytes, pings: Iterable[tuple[str, Any]] = ()) -> grpc.aio.Channel:
    """It connects at its first call."""
    options = [*_OPTIONS, *pings]
    if not tls:
        return grpc.aio.insecure_channel(address, options)
    return grpc.aio.secure_channel(address, grpc.ssl_channel_credentials(None if tls is True else tls), options)


class AsyncTransport:
    def __init__(self, address: str, api_key: str, tls: bool | bytes, timeout: float) -> None:
        if not (api_key.isascii() and api_key.strip().isprintable()):
            raise ValueError("api_key holds a character that no key has. Copy it again.")
        self._channels = [open_channel(address, tls, pings) for pings in (_PINGS, _UPLOAD_PINGS)]
        self._stub, self._upload_stub = (ScreeningServiceStub(channel) for channel in self._channels)
        self._metadata = (("authorization", f"Bearer {api_key.strip()}"),) if api_key else ()
        self._timeout = timeout

    async def close(self) -> None:
        for channel in self._channels:
            await channel.close()

    async def call(self, request: Any, kind: type[Response]) -> Response:
        return await self.send(type(request), lambda: request, kind)

    async def send(self, request_kind: type, make_request: Callable[[], Any], kind: type[Response]) -> Response:
        """`make_request` gives each attempt its request, or its stream of requests."""
        retries = self._retries(request_kind)
        while True:
            try:
                response: Response = await self._start(request_kind, make_request(), retries.remaining())
                return response
            except grpc.RpcError as failure:
                await asyncio.sleep(retries.pause_after(failure))

    async def pages(self, request: Any, field: str, kind: type[Response]) -> AsyncIterator[Response]:
        """The entries in `field` of every page."""
        request.page_size = limits.PAGE_SIZE
        while True:
            page: Any = await self.call(request, object)
            for entry in getattr(page, field):  # noqa: UP028, RUF100 (an async generator cannot yield from)
                yield entry
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def whole(self, request: Any, kind: type[Response]) -> Response:
        """Every page in one answer."""
        merged: Any = kind()
        while True:
            merged.MergeFrom(page := await self.call(request, type(merged)))
            if not page.next_page_token:
                merged.ClearField("next_page_token")
                return cast(Response, merged)
            request.page_token = page.next_page_token

    async def watch(self, request: Any, kind: type[Response]) -> AsyncIterator[Response]:
        """A stream's messages, opening it again whenever it ends, without repeating the last one."""
        retries, last = Retries(self._timeout), None
        while True:
            stream, heard = self._start(type(request), request, None), False
            try:
                async for message in stream:
                    heard = True
                    if message != last:
                        yield (last := message)
            except grpc.RpcError as failure:
                retries = Retries(self._timeout) if heard else retries
                await asyncio.sleep(retries.pause_after(failure))
            else:
                retries = Retries(self._timeout)
            finally:
                stream.cancel()

    async def download(self, request: Any, path: Path) -> None:
        """Write a streamed file. `path` is replaced only by a whole one."""
        retries, partial = self._retries(type(request)), path.with_name(f"{path.name}.partial")
        try:
            while True:
                try:
                    with partial.open("wb") as file:
                        async for chunk in self._start(type(request), request, retries.remaining()):
                            file.write(chunk.data)
                    break
                except grpc.RpcError as failure:
                    await asyncio.sleep(retries.pause_after(failure))
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _retries(self, request_kind: type) -> Retries:
        return Retries(self._timeout * (_LONG_CALL_FACTOR if request_kind.__name__.startswith(_LONG_CALLS) else 1))

    def _start(self, request_kind: type, request: Any, timeout: float | None) -> Any:
        is_small = isinstance(request, Message) and request.ByteSize() < _UPLOAD_BYTES
        method = getattr(self._stub if is_small else self._upload_stub, request_kind.__name__.removesuffix("Request"))
        return method(request, timeout=timeout, metadata=self._metadata)
