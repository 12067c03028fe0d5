"""Calls to the replicas of another service."""

import hashlib
import logging
import threading
from collections.abc import Sequence
from typing import Any

import grpc
from grpc_health.v1 import health_pb2
from grpc_health.v1.health_pb2_grpc import HealthStub

from evisift.internal.runtime import deadlines, telemetry
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, UnavailableError
from evisift.internal.runtime.rpc.pings import ping_options
from evisift.internal.runtime.rpc.server import INTERNAL_MESSAGE_BYTES, internal_token
from evisift.internal.runtime.rpc.status import from_rpc_error
from evisift.internal.runtime.rpc.tls_files import read_pem
from evisift.internal.runtime.settings import ServiceSettings

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 10.0
_HEALTH_SECONDS = 3.0
_OPTIONS = [
    ("grpc.max_receive_message_length", INTERNAL_MESSAGE_BYTES),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Despite its name, this is how long an attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 2000),
    # A frozen replica keeps its socket open. Only an unanswered ping tells it from a busy one.
    *ping_options(silence_seconds=1, patience_seconds=2),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.enable_http_proxy", 0),
]
_log = logging.getLogger(__name__)


class _Replica:
    """Once a call finds it down, a thread watches for its return, so that no other call has to wait on it."""

    def __init__(self, address: str, credentials: grpc.ChannelCredentials | None) -> None:
        self.address = address
        self.is_down = False
        self._credentials = credentials
        self._channel = self._connect()
        self._closed = threading.Event()
        self._lock = threading.Lock()

    def call(self, path: str, request: bytes, metadata: tuple[tuple[str, str], ...]) -> Any:
        channel = self._channel
        try:
            method: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)
            return method(request, timeout=deadlines.remaining(), metadata=metadata)
        except grpc.RpcError as failure:
            error = from_rpc_error(failure)
        except ValueError:
            # gRPC's way of saying that the channel was closed.
            if channel is self._channel and not self._closed.is_set():
                raise
            error = UnavailableError("The connection was closed.")
        raise error

    def mark_down(self, cause: str) -> None:
        with self._lock:
            if self.is_down:
                return
            self.is_down = True
        _log.debug("%s is down: %s", self.address, cause)
        threading.Thread(target=self._await_return, name="replica", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._channel.close()

    def _connect(self) -> grpc.Channel:
        if self._credentials:
            return grpc.secure_channel(self.address, self._credentials, _OPTIONS)
        return grpc.insecure_channel(self.address, _OPTIONS)

    def _await_return(self) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while not self._closed.wait(pause) and self.is_down:
            try:
                health = HealthStub(self._channel).Check(health_pb2.HealthCheckRequest(), timeout=_HEALTH_SECONDS)
            except grpc.RpcError as failure:
                if failure.code() == grpc.StatusCode.UNAVAILABLE:
                    self._reconnect()
            except ValueError:
                return
            else:
                if health.status == health_pb2.HealthCheckResponse.SERVING:
                    self.is_down = False
                    return
            pause = min(1.5 * pause, _LONGEST_PAUSE_SECONDS)

    def _reconnect(self) -> None:
        """A channel whose name did not resolve, as with a pod yet to come, may not look again for two minutes."""
        with self._lock:
            if not self._closed.is_set():
                failed, self._channel = self._channel, self._connect()
                failed.close()


class Peers:
    """Sends each key to the same replica while that one lives (rendezvous hashing), to keep its cache warm.

    `addresses` may name replicas that do not exist yet, which is how an autoscaler's new ones are found.
    """

    def __init__(self, service: str, addresses: Sequence[str], settings: ServiceSettings) -> None:
        self._path, self._service = f"/{service}/", service.rpartition(".")[2].removesuffix("Service").lower()
        self._authorization = ("authorization", f"Bearer {internal_token(settings)}")
        authority = settings.internal_tls_ca
        credentials = grpc.ssl_channel_credentials(read_pem(authority)) if authority else None
        self._replicas = [_Replica(address, credentials) for address in addresses]
        self._all_down = False

    def call(self, method: str, request: bytes, key: str = "") -> Any:
        """The answer of the first replica that is up, within the deadline of the call being served."""
        metadata = (self._authorization, *telemetry.outgoing_headers().items())
        causes = []
        for replica in self._by_preference(key):
            try:
                answer = replica.call(self._path + method, request, metadata)
            except DeadlineError:
                raise DeadlineError(f"The {self._service} did not answer in time.") from None
            except UnavailableError as error:
                if error.reason != UnavailableError.default_reason:
                    raise
                replica.mark_down(str(error))
                causes.append(f"{replica.address}: {error}")
            else:
                replica.is_down = self._all_down = False
                return answer
        if not self._all_down:
            self._all_down = True
            _log.warning("No %s can be reached. %s", self._service, "; ".join(causes))
        # Its own reason keeps the caller's caller from blaming the replica that passes this on.
        raise UnavailableError(f"The {self._service} cannot be reached. Try again shortly.", reason="SERVICE_DOWN")

    def call_all(self, method: str, request: bytes) -> None:
        """Calls every replica, even after one has failed, and raises unless all of them answered."""
        metadata = (self._authorization, *telemetry.outgoing_headers().items())
        causes = []
        # Those that are down come last, so that they cannot use up the others' time.
        for replica in self._by_preference(""):
            try:
                replica.call(self._path + method, request, metadata)
            except EvisiftError as error:
                if error.reason == UnavailableError.default_reason:
                    replica.mark_down(str(error))
                causes.append(f"{replica.address}: {error}")
        if causes:
            raise UnavailableError(f"Not every {self._service} answered. {'; '.join(causes)}", reason="SERVICE_DOWN")

    def close(self) -> None:
        for replica in self._replicas:
            replica.close()

    def _by_preference(self, key: str) -> list[_Replica]:
        return sorted(
            self._replicas,
            key=lambda replica: (
                replica.is_down,
                hashlib.blake2b(f"{replica.address} {key}".encode(), digest_size=8).digest(),
            ),
        )
