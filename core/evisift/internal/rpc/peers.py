"""Calls to the replicas of another service."""

import hashlib
import time
from collections.abc import Sequence
from typing import Any

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from evisift.internal import deadlines, telemetry
from evisift.internal.errors import DeadlineError, UnavailableError
from evisift.internal.rpc.server import INTERNAL_MESSAGE_BYTES, internal_token, read_pem
from evisift.internal.rpc.status import from_rpc_error
from evisift.internal.settings import ServiceSettings

# How long a replica that failed is tried last.
_SHUN_SECONDS = 5.0
_OPTIONS = [
    ("grpc.max_receive_message_length", INTERNAL_MESSAGE_BYTES),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Despite its name, this is how long an attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 2000),
    # A frozen replica keeps its socket open. Only an unanswered ping tells it from a busy one.
    ("grpc.keepalive_time_ms", 1000),
    ("grpc.keepalive_timeout_ms", 2000),
    ("grpc.http2.ping_timeout_ms", 2000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.enable_http_proxy", 0),
]


class _Replica:
    def __init__(self, service: ServiceDescriptor, address: str, credentials: grpc.ChannelCredentials | None) -> None:
        self.address = address
        self.shunned_until = 0.0
        self.channel = (
            grpc.secure_channel(address, credentials, _OPTIONS)
            if credentials
            else grpc.insecure_channel(address, _OPTIONS)
        )
        self.methods = {
            method.name: self.channel.unary_unary(
                f"/{service.full_name}/{method.name}",
                GetMessageClass(method.input_type).SerializeToString,
                GetMessageClass(method.output_type).FromString,
            )
            for method in service.methods
        }


class Peers:
    """Sends each key to the same replica while that one lives (rendezvous hashing), to keep its cache warm."""

    def __init__(self, service: ServiceDescriptor, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._service = service.name.removesuffix("Service").lower()
        self._authorization = ("authorization", f"Bearer {internal_token(settings)}")
        authority = settings.internal_tls_ca
        credentials = grpc.ssl_channel_credentials(read_pem(authority)) if authority else None
        self._replicas = [_Replica(service, address, credentials) for address in addresses]

    def call(self, method: str, request: Message, key: str = "") -> Any:
        """The answer of the first replica that is up, within the deadline of the call being served."""
        metadata = (self._authorization, *telemetry.outgoing_headers().items())
        for replica in self._by_preference(key):
            try:
                return replica.methods[method](request, timeout=deadlines.remaining(), metadata=metadata)
            except grpc.RpcError as failure:
                error = from_rpc_error(failure)
                if isinstance(error, DeadlineError):
                    raise DeadlineError(f"The {self._service} did not answer in time.") from None
                if not isinstance(error, UnavailableError) or error.reason != UnavailableError.default_reason:
                    raise error from None
                replica.shunned_until = time.monotonic() + _SHUN_SECONDS
        # Its own reason keeps the caller's caller from blaming the replica that passes this on.
        raise UnavailableError(f"The {self._service} cannot be reached. Try again shortly.", reason="SERVICE_DOWN")

    def close(self) -> None:
        for replica in self._replicas:
            replica.channel.close()

    def _by_preference(self, key: str) -> list[_Replica]:
        now = time.monotonic()
        return sorted(
            self._replicas,
            key=lambda replica: (
                replica.shunned_until > now,
                hashlib.blake2b(f"{replica.address} {key}".encode(), digest_size=8).digest(),
            ),
        )
