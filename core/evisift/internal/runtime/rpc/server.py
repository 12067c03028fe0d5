"""A gRPC server for one service, with health and reflection."""

import logging
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError, PreconditionError
from evisift.internal.runtime.rpc import status
from evisift.internal.runtime.rpc.calls import Endpoint, ProtoEndpoint
from evisift.internal.runtime.rpc.tls_files import grpc_problem, read_key, read_pem
from evisift.internal.runtime.settings import ServiceSettings

# The ranking of the largest session, or its keys, must fit one message between services.
INTERNAL_MESSAGE_BYTES = 256 * 2**20
_NO_DEADLINE_SECONDS = 1e8
_log = logging.getLogger(__name__)


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listening_address(settings: ServiceSettings) -> str:
    return socket_address(settings.socket) if settings.socket else address(settings.host, settings.port)


def socket_address(path: Path) -> str:
    return f"unix:{quote(str(path))}"


def internal_token(settings: ServiceSettings) -> str:
    if settings.internal_token is None:
        raise InvalidInputError("Set EVISIFT_INTERNAL_TOKEN to the same random secret for all four services.")
    return settings.internal_token.get_secret_value()


def _credentials(certificate: Path, key: Path) -> grpc.ServerCredentials:
    # Only a warning, since the HTTP port can still serve.
    if problem := grpc_problem(certificate):
        _log.warning("%s", problem)
    return grpc.ssl_server_credentials([(read_key(key), read_pem(certificate))])


@contextmanager
def _aborting(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except EvisiftError as error:
        details = status.to_status(error)
        context.set_trailing_metadata(((status.DETAILS_HEADER, details.SerializeToString()),))
        context.abort(status.code_of(error), details.message)


def _headers_and_timeout(context: grpc.ServicerContext) -> tuple[Mapping[str, str], float | None]:
    headers = {name: value for name, value in context.invocation_metadata() if isinstance(value, str)}
    timeout = context.time_remaining()
    return headers, timeout if timeout is not None and timeout < _NO_DEADLINE_SECONDS else None


def handler_of(endpoint: Endpoint) -> "grpc.RpcMethodHandler[Any, Any]":
    """An endpoint that has no proto takes and gives bytes."""

    def respond(request: Any, context: grpc.ServicerContext) -> Any:
        with _aborting(context):
            return endpoint.call(request, *_headers_and_timeout(context))

    def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        with _aborting(context), closing(endpoint.stream(request, *_headers_and_timeout(context))) as messages:
            for message in messages:
                if not context.is_active():
                    return
                if message is not None:
                    yield message

    if not isinstance(endpoint, ProtoEndpoint):
        return grpc.unary_unary_rpc_method_handler(respond)
    method = endpoint.method
    codecs = GetMessageClass(method.input_type).FromString, GetMessageClass(method.output_type).SerializeToString
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, *codecs)
    if method.client_streaming:
        return grpc.stream_unary_rpc_method_handler(respond, *codecs)
    return grpc.unary_unary_rpc_method_handler(respond, *codecs)


class RpcServer:
    def __init__(
        self,
        service: str,
        handlers: "dict[str, grpc.RpcMethodHandler[Any, Any]]",
        settings: ServiceSettings,
        *,
        tls: tuple[Path, Path] | None = None,
        message_bytes: int = limits.MESSAGE_BYTES,
    ) -> None:
        """`tls` is (certificate, key)."""
        self._address = listening_address(settings)
        self._credentials = tls and _credentials(*tls)
        self._names = ("", service)
        self._server = grpc.server(
            ThreadPoolExecutor(settings.max_concurrent_calls, thread_name_prefix="rpc"),
            maximum_concurrent_rpcs=settings.max_concurrent_calls,
            options=[
                # Otherwise two servers share a port without a word.
                ("grpc.so_reuseport", 0),
                ("grpc.max_receive_message_length", message_bytes),
                # Clients find new replicas only when a connection ends.
                ("grpc.max_connection_age_ms", 300_000),
                ("grpc.http2.min_ping_interval_without_data_ms", 1000),
                ("grpc.http2.max_ping_strikes", 0),
            ],
        )
        self._server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])
        self._health = health.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = (service, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, self._server)

    def start(self) -> None:
        for name in self._names:
            self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        try:
            if self._credentials:
                self._server.add_secure_port(self._address, self._credentials)
            else:
                self._server.add_insecure_port(self._address)
        except RuntimeError as error:
            cause = "the port is taken or the address is not this machine's"
            if self._credentials:
                cause += ", or the TLS key does not fit its certificate"
            raise PreconditionError(f"Cannot listen on {self._address}: {cause}.") from error
        self._server.start()

    def drain(self) -> None:
        self._health.enter_graceful_shutdown()

    def stop(self, grace: float) -> threading.Event:
        return self._server.stop(grace)
