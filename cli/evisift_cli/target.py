"""The address and credentials of the gateway that a command works on."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from evisift import Client
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

# A large upload or a first ranking takes far longer than a measured call may.
PATIENT_SECONDS = 600
_OPTIONS = [
    ("grpc.max_receive_message_length", limits.MESSAGE_BYTES),
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2000),
]


@dataclass(frozen=True, slots=True)
class Target:
    address: str
    api_key: str = field(default="", repr=False)
    tls: bool | bytes = False

    def client(self, timeout: float = PATIENT_SECONDS) -> Client:
        """For setting up and checking. It retries, so the load test does not use it for the calls that it times."""
        return Client(self.address, api_key=self.api_key, tls=self.tls, timeout=timeout)

    def channel(self) -> grpc.Channel:
        """For the load test's timed calls, which are never retried."""
        if not self.tls:
            return grpc.insecure_channel(self.address, _OPTIONS)
        credentials = grpc.ssl_channel_credentials(None if self.tls is True else self.tls)
        return grpc.secure_channel(self.address, credentials, _OPTIONS)

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        return (("authorization", f"Bearer {self.api_key}"),) if self.api_key else ()


def running_gateway(address: str, tls: bool, tls_ca: Path | None) -> Target:
    if not address.strip() or address.startswith(("http://", "https://")):
        raise InvalidInputError("--address takes the gateway's gRPC port as HOST:PORT, such as localhost:50051.")
    key = os.environ.get("EVISIFT_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InvalidInputError("EVISIFT_API_KEY has a character that no key has.")
    authority = tls_ca.read_bytes() if tls_ca else b""
    if tls_ca and b"-----BEGIN" not in authority:
        raise InvalidInputError(f"{tls_ca} holds no PEM certificate.")
    return Target(address, key, authority or tls)
