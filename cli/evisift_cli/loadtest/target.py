"""The gateway under test."""

from dataclasses import dataclass, field

import grpc

from evisift import Client
from evisift.internal.runtime import limits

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
        """For setting up and checking. It retries, so nothing that it does counts as a vote's latency."""
        return Client(self.address, api_key=self.api_key, tls=self.tls, timeout=timeout)

    def channel(self) -> grpc.Channel:
        """For the measured calls, each of which is tried once."""
        if not self.tls:
            return grpc.insecure_channel(self.address, _OPTIONS)
        credentials = grpc.ssl_channel_credentials(None if self.tls is True else self.tls)
        return grpc.secure_channel(self.address, credentials, _OPTIONS)

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        return (("authorization", f"Bearer {self.api_key}"),) if self.api_key else ()
