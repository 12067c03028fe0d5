"""The RPCs over the Connect protocol, through the same endpoints as gRPC."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from connectrpc import server as connect
from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from google.protobuf.message_factory import GetMessageClass

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.runtime.rpc.calls import ProtoEndpoint
from evisift_gateway.http.codecs import JsonCodec, connect_error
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


async def _only_message(requests: AsyncIterator[Any]) -> Any:
    request = await anext(requests, None)
    if request is None or await anext(requests, None) is not None:
        raise InvalidInputError(
            f"The body holds {'no message' if request is None else 'several messages'}, and this RPC takes one. "
            "Send a zero byte, the message's length in four big-endian bytes, then the message."
        )
    return request


class ConnectApp(connect.ConnectASGIApplication[None]):
    def __init__(self, endpoints: Iterable[ProtoEndpoint], max_concurrent_calls: int) -> None:
        self._threads = CallThreads(max_concurrent_calls)
        routes = {
            f"/{each.method.containing_service.full_name}/{each.method.name}": self._route(each) for each in endpoints
        }
        super().__init__(
            service=None,
            endpoints=lambda _: routes,
            # Room for a full binary message in base64.
            read_max_bytes=limits.MESSAGE_BYTES * 4 // 3,
            codecs=[google_protobuf_binary_codec(), JsonCodec("json"), JsonCodec("json; charset=utf-8")],
        )

    @property
    def path(self) -> str:
        return "/"

    def _route(self, endpoint: ProtoEndpoint) -> Any:
        async def respond(request: Any, context: RequestContext[Any, Any]) -> Any:
            with _connect_errors():
                return await self._threads.call(endpoint.call, request, *_caller(context))

        async def upload(requests: AsyncIterator[Any], context: RequestContext[Any, Any]) -> Any:
            async with blocking_upload(requests) as messages:
                return await respond(messages, context)

        async def stream(requests: AsyncIterator[Any], context: RequestContext[Any, Any]) -> AsyncIterator[Any]:
            with _connect_errors():
                request = await _only_message(requests)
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
            # Left to count the messages itself, the library calls a wrong number "unimplemented".
            return connect.Endpoint.bidi_stream(info, stream)
        if method.client_streaming:
            return connect.Endpoint.client_stream(info, upload)
        return connect.Endpoint.unary(info, respond)
