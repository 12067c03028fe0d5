"""The ranker's settings."""

from pydantic import Field

from evisift.internal.runtime.settings import CommaSeparated, ServiceSettings


class RankerSettings(ServiceSettings):
    port: int = Field(default=50052, ge=1, le=65535, description="The gRPC port.")
    learner_addresses: CommaSeparated = Field(default=["127.0.0.1:50053"], description="Every learner, as `host:port`.")
    ranker_cache_mb: int = Field(
        default=512,
        ge=1,
        description="Memory for sessions. Past it the least recently used are dropped, and rebuilt on demand.",
    )
