"""The address and credentials of the gateway that a command works on."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from evisift import Client
from evisift.internal.runtime.errors import InvalidInputError

# A large upload or a first ranking takes far longer than a measured call may.
PATIENT_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Target:
    address: str
    api_key: str = field(default="", repr=False)
    tls: bool | bytes = False

    def client(self, timeout: float = PATIENT_SECONDS) -> Client:
        """For setting up and checking. It retries, so the load test does not use it for the calls that it times."""
        return Client(self.address, api_key=self.api_key, tls=self.tls, timeout=timeout)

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
