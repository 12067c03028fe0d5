"""The settings that every service reads from EVISIFT_* environment variables."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _split_commas(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


CommaSeparated = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]


def default_cache_dir() -> Path:
    """Where exported models, and the vectors of commands that run without a server, are kept."""
    if chosen := os.environ.get("EVISIFT_CACHE_DIR"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "evisift"


def explain_invalid(error: ValidationError) -> str:
    problems = []
    for each in error.errors():
        # The only lengths that are checked are those of secrets, which pydantic counts as items.
        said = each["msg"].removeprefix("Value error, ").replace("items after validation", "characters")
        problems.append(f"EVISIFT_{str(each['loc'][0]).upper()}: {said}" if each["loc"] else said)
    return f"A setting is wrong. {'; '.join(problems)}."


class Settings(BaseSettings):
    # Inputs are hidden because a database URL holds a password.
    model_config = SettingsConfigDict(env_prefix="EVISIFT_", env_ignore_empty=True, hide_input_in_errors=True)


class StoreSettings(Settings):
    data_dir: Path = Field(default=Path("evisift-data"), description="Holds the SQLite store and the vector cache.")
    database_url: SecretStr | None = Field(
        default=None, description="`postgresql://…` or `sqlite:///…`. Unset means SQLite in the data folder."
    )

    def store_url(self) -> str:
        if self.database_url:
            # A secret that was read from a file often ends in a line break.
            return self.database_url.get_secret_value().strip()
        file = str(self.data_dir / "evisift.db")
        return "sqlite:///" + file.replace("%", "%25").replace("?", "%3F")


class ServiceSettings(StoreSettings):
    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    port: int = Field(default=50051, ge=1, le=65535, description="The gRPC port.")
    socket: Path | None = Field(
        default=None, description="A Unix socket for gRPC in place of the port. Its address is `unix:PATH`."
    )
    database_connections: int = Field(
        default=4, ge=2, description="The most connections that each gateway, ranker or learner opens to PostgreSQL."
    )
    metrics_port: int | None = Field(
        default=None, ge=1, le=65535, description="A plain HTTP port for `/metrics`, `/healthz` and `/readyz`."
    )
    internal_token: SecretStr | None = Field(
        default=None, description="The secret by which the services know each other. Every service needs the same one."
    )
    internal_tls_cert: Path | None = Field(default=None, description="PEM certificate for TLS between the services.")
    internal_tls_key: Path | None = Field(default=None, description="Its PEM private key.")
    internal_tls_ca: Path | None = Field(
        default=None, description="The PEM authority that signed the services' certificates."
    )
    max_concurrent_calls: int = Field(
        default=256, ge=1, description="Calls served at once. Past it a call is refused with RESOURCE_EXHAUSTED."
    )
    drain_seconds: float = Field(
        default=0, ge=0, description="After SIGTERM, how long to go on serving while reporting not ready."
    )
    grace_seconds: float = Field(
        default=10, ge=0, description="After that, how long the calls in flight may take to end."
    )
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR. DEBUG logs every call."
    )
    log_format: Literal["json", "text"] = Field(
        default="json", description="`json` is one object a line. `evisift serve` defaults to `text`."
    )
    otlp_endpoint: str | None = Field(
        default=None, description="An OTLP/gRPC collector for traces, as `http://host:4317`."
    )

    @model_validator(mode="after")
    def _internal_tls_is_whole(self) -> Self:
        if len({path is None for path in (self.internal_tls_cert, self.internal_tls_key, self.internal_tls_ca)}) > 1:
            raise ValueError("Set all of EVISIFT_INTERNAL_TLS_CERT, _KEY and _CA, or none")
        return self
