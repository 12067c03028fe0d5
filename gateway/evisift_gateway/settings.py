"""The gateway's settings."""

from pathlib import Path
from typing import Self

from pydantic import Field, SecretStr, model_validator

from evisift.internal.runtime.settings import CommaSeparated, ServiceSettings


class GatewaySettings(ServiceSettings):
    http_port: int = Field(default=8080, ge=1, le=65535, description="The port for JSON over HTTP and the console.")
    database_connections: int = Field(
        default=8, ge=2, description="Of a gateway's, exports, uploads and other long calls take at most half."
    )
    ranker_addresses: CommaSeparated = Field(
        default=["127.0.0.1:50052"], description="Each ranker replica's `host:port`."
    )
    learner_addresses: CommaSeparated = Field(
        default=["127.0.0.1:50053"], description="Each learner replica's `host:port`."
    )
    tls_cert: Path | None = Field(default=None, description="PEM certificate for both public ports.")
    tls_key: Path | None = Field(default=None, description="Its PEM private key.")
    first_key: SecretStr | None = Field(
        default=None,
        min_length=32,
        description="A random API key of 32 characters or more to accept for the tenant `default`.",
    )
    calls_per_second: float | None = Field(
        default=None,
        ge=0,
        description="Each tenant's limit on each replica; 0 for none. Unset means 500 with keys and none without.",
    )

    @model_validator(mode="after")
    def _tls_is_whole(self) -> Self:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("Set both EVISIFT_TLS_CERT and EVISIFT_TLS_KEY, or neither")
        return self

    @property
    def tls(self) -> tuple[Path, Path] | None:
        return (self.tls_cert, self.tls_key) if self.tls_cert and self.tls_key else None
