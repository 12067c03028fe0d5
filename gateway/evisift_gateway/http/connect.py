"""The RPCs over the Connect protocol, through the same endpoints as gRPC."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import anyio
from anyio import from_thread, to_thread
from connectrpc import server as connect
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from google.protobuf.message_factory import GetMessageClass

from evisift.internal import limits
from evisift.internal.errors import EvisiftError, ExhaustedError, InvalidInputError
from evisift.internal.rpc.calls import Endpoint
from evisift_gateway.http.codecs import BinaryCodec, JsonCodec, connect_error

_END = object()


def _caller(context: RequestContext[Any, Any]) -> tuple[dict[str, str], float | None]:
    timeout = context.timeout_ms
    return dict(context.request_headers.items()), None if timeout is None else timeout / 1000


def _blocking(requests: AsyncIterator[Any]) -> Iterator[Any]:
    async def receive() -> Any:
        return await anext(requests, _END)

    try:
        while (request := from_thread.run(receive)) is not _END:
            yield request
    except ConnectError as error:
        raise InvalidInputError(f"The upload broke off: {error.message}") from None


class ConnectApp(connect.ConnectASGIApplication[None]):
    def __init__(self, endpoints: Iterable[Endpoint], max_concurrent_calls: int) -> None:
        self._free_calls = max_concurrent_calls
        self._threads = anyio.CapacityLimiter(max_concurrent_calls)
        routes = {
            f"/{each.method.containing_service.full_name}/{each.method.name}": self._route(each) for each in endpoints
        }
        super().__init__(
            service=None,
            endpoints=lambda _: routes,
            # Room for a full binary message in base64.
            read_max_bytes=limits.MESSAGE_BYTES * 4 // 3,
            codecs=[BinaryCodec(), JsonCodec("json"), JsonCodec("json; charset=utf-8")],
        )

    @property
    def path(self) -> str:
        return "/"

    def _route(self, endpoint: Endpoint) -> Any:
        async def respond(request: Any, context: RequestContext[Any, Any]) -> Any:
            with self._admitted():
                request = _blocking(request) if endpoint.method.client_streaming else request
                return await self._in_thread(endpoint.call, request, *_caller(context))

        async def stream(request: Any, context: RequestContext[Any, Any]) -> AsyncIterator[Any]:
            with self._admitted():
                messages = endpoint.stream(request, *_caller(context))
                while (message := await self._in_thread(next, messages, _END)) is not _END:
                    if message is not None:
                        yield message

        method = endpoint.method
        kind = StreamType.CLIENT_STREAM if method.client_streaming else StreamType.UNARY
        info = MethodInfo(
            name=method.name,
            service_name=method.containing_service.full_name,
            input=GetMessageClass(method.input_type),
            output=GetMessageClass(method.output_type),
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if method.server_streaming else kind,
        )
        if method.server_streaming:
            return connect.Endpoint.server_stream(info, stream)
        return (connect.Endpoint.client_stream if method.client_streaming else connect.Endpoint.unary)(info, respond)

    async def _in_thread(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return await to_thread.run_sync(work, *arguments, limiter=self._threads)

    @contextmanager
    def _admitted(self) -> Iterator[None]:
        self._free_calls -= 1
        try:
            if self._free_calls < 0:
                raise ExhaustedError("The gateway is serving its limit of calls at once. Try again shortly.")
            yield
        except EvisiftError as error:
            raise connect_error(error) from None
        finally:
            self._free_calls += 1
