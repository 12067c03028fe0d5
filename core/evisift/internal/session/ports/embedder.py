"""The embedder: text to vectors, cached."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Pooling = Literal["mean", "cls"]
KEY_BYTES = 16


class Text(NamedTuple):
    first: str
    # If given, the encoder reads "first [SEP] second".
    second: str = ""

    def key(self) -> bytes:
        content = f"{len(self.first)}:{self.first}{self.second}".encode()
        return hashlib.blake2b(content, digest_size=KEY_BYTES).digest()


def record_text(title: str, abstract: str) -> str:
    """What an encoder reads of a record."""
    return " ".join(part for part in (title, abstract) if part)


@dataclass(frozen=True, slots=True)
class Job:
    """Whose vectors, made how."""

    tenant: str
    # Opaque. Jobs of different names share the encoder fairly, and one name keeps to one replica.
    name: str
    encoder: str
    pooling: Pooling = "mean"


@dataclass(frozen=True, slots=True)
class EncoderStatus:
    name: str
    device: str = ""
    precision: str = ""
    problem: str = ""
    # Of its weights: the hub's commit, or a digest of a folder's files.
    revision: str = field(default="", compare=False)


class Embedder(Protocol):
    """An unknown encoder raises InvalidInputError, and one that failed to load PreconditionError."""

    def describe(self) -> Sequence[EncoderStatus]: ...

    def missing(self, job: Job, keys: Sequence[bytes]) -> list[int]:
        """The indices of the keys that have no vector yet."""

    def embed(self, job: Job, texts: Sequence[Text]) -> NDArray[np.float32]:
        """One vector a text, not normalised, from the cache or computed now.

        It blocks, so callers send a few hundred texts at a time. Past the deadline the work not yet begun is dropped.
        """

    def lookup(self, job: Job, keys: Sequence[bytes]) -> NDArray[np.float32]:
        """The cached vectors of the keys. NotFoundError if one has none."""

    def neighbours(self, job: Job, key: bytes, among: Sequence[bytes], count: int) -> list[tuple[int, float]]:
        """(index into `among`, cosine) of the nearest cached vectors, nearest first.

        NotFoundError if `key` has no vector. Those of `among` that have none are passed over.
        """

    def forget(self, tenant: str, name: str) -> None:
        """Erases the vectors that the job `name` used, unless another job of the tenant used them.

        It covers every encoder, and the name can never be used again. After a failure it is safe to repeat.
        """
