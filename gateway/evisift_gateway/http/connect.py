"""The RPCs over the Connect protocol, through the same endpoints as gRPC."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from connectrpc import server as connect
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from google.protobuf.message_factory import GetMessageClass

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.runtime.rpc.calls import Endpoint
from evisift_gateway.http.codecs import BinaryCodec, JsonCodec, connect_error
from evisift_gateway.http.threads import CallThreads, blocking_upload


def _caller(context: RequestContext[Any, Any]) -> tuple[dict[str, str], float | None]:
    timeout = context.timeout_ms
    return dict(context.request_headers.items()), None if timeout is None else timeout / 1000


@contextmanager
def _connect_errors() -> Iterator[None]:
    try:
        yield
    except EvisiftError as error:
        raise connect_error(error) from None


class ConnectApp(connect.ConnectASGIApplication[None]):
    def __init__(self, endpoints: Iterable[Endpoint], max_concurrent_calls: int) -> None:
        self._threads = CallThreads(max_concurrent_calls)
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
            with _connect_errors():
                return await self._threads.call(endpoint.call, request, *_caller(context))

        async def upload(requests: AsyncIterator[Any], context: RequestContext[Any, Any]) -> Any:
            async with blocking_upload(requests) as messages:
                return await respond(messages, context)

        async def stream(request: Any, context: RequestContext[Any, Any]) -> AsyncIterator[Any]:
            with _connect_errors():
                async with aclosing(self._threads.stream(endpoint.stream(request, *_caller(context)))) as messages:
                    async for message in messages:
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
        if method.client_streaming:
            return connect.Endpoint.client_stream(info, upload)
        return connect.Endpoint.unary(info, respond)
