"""The embedder's settings."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from evisift.internal.runtime.settings import CommaSeparated, ServiceSettings, default_cache_dir

Device = Literal["cpu", "cuda"]
Precision = Literal["fp32", "fp16", "int8"]
DeviceChoice = Literal["auto", Device]
PrecisionChoice = Literal["auto", Precision]


class EmbedderSettings(ServiceSettings):
    port: int = Field(default=50054, ge=1, le=65535, description="The gRPC port.")
    encoders: CommaSeparated = Field(
        default=["minilm", "multilingual", "bert", "biobert"],
        description="The encoders on offer, each loaded on first use: a built-in name, or `NAME=hub name or folder`.",
    )
    model_dir: Path = Field(
        default_factory=lambda: default_cache_dir() / "encoders",
        description="Where exported encoders are kept. It may be read-only once `evisift export` has filled it.",
    )
    vector_cache_mb: int = Field(
        default=8192,
        ge=1,
        description="Disk for the vectors of all tenants. Past it the least recently used go, to be computed again.",
    )
    device: DeviceChoice = Field(
        default="auto", description="`auto` uses a GPU if one works. `cuda` refuses to start without one."
    )
    precision: PrecisionChoice = Field(default="auto", description="`auto` is fp16 on a GPU and int8 on the CPU.")
    embedding_workers: int | None = Field(
        default=None, ge=1, description="Threads that run encoders. Unset means one for each core, or two for a GPU."
    )
    embedding_niceness: int = Field(
        default=10, ge=0, le=19, description="How far embedding gives way to other work on the machine, as with `nice`."
    )
    batch_tokens: int = Field(
        default=16_384,
        ge=512,
        description="Tokens in a GPU batch, padding included. More is faster and takes more memory.",
    )
    max_queued_texts: int = Field(
        default=50_000, ge=1, description="Texts that may wait for an encoder. Past it a call gets RESOURCE_EXHAUSTED."
    )
    encoder_retry_seconds: float = Field(
        default=60, ge=0, description="How long an encoder that failed to load is left before a request tries it again."
    )

    @property
    def vector_dir(self) -> Path:
        return self.data_dir / "vectors"
