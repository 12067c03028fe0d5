"""The learner's settings."""

from pathlib import Path

from pydantic import Field

from evisift.internal.runtime.settings import CommaSeparated, ServiceSettings


class LearnerSettings(ServiceSettings):
    port: int = Field(default=50053, ge=1, le=65535, description="The gRPC port.")
    embedder_addresses: CommaSeparated = Field(
        default=["127.0.0.1:50054"], description="The embedder's replicas, as `host:port,host:port`."
    )
    learner_memory_mb: int | None = Field(
        default=None,
        ge=1,
        description="Memory for sessions' features. The least recently used are dropped, and rebuilt when next needed. "
        "Unset means half of the container's or the machine's memory.",
    )
    max_concurrent_fits: int = Field(
        default=64, ge=1, description="Sessions retrained at once. Past it another is refused with RESOURCE_EXHAUSTED."
    )
    word2vec_file: Path | None = Field(
        default=None,
        description="Vectors for `word2vec`, in its text format or, named `.bin` or `.bin.gz`, its binary one. "
        "Unset means that they are trained on each session's records.",
    )
    glove_source: str | None = Field(
        default=None,
        description="Vectors for `glove`: a GloVe text file, or a folder or hub name in the layout of "
        "`sentence-transformers/average_word_embeddings_glove.6B.300d`. Unset means that `glove` is not offered.",
    )
