"""What the replay needs of each record's text, beside its words."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.text.languages import language_of
from evisift_ranker.fusion import resized
from evisift_ranker.stopping.standings import Mask, Positions


@dataclass(frozen=True, slots=True)
class Traits:
    """By position."""

    # Empty where it cannot be told.
    language: NDArray[np.bytes_] = field(default_factory=lambda: np.zeros(0, "S3"))
    digest: NDArray[np.uint64] = field(default_factory=lambda: np.zeros(0, np.uint64))
    length: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))

    def updated(self, texts: Iterable[RecordText], count: int) -> "Traits":
        """A copy for `count` records, with these added or replaced."""
        language, digest = np.zeros(count, self.language.dtype), resized(self.digest, count).copy()
        length = resized(self.length, count).copy()
        language[: len(self.language)] = self.language
        for record in texts:
            text = record_text(record.title, record.abstract)
            language[record.position], length[record.position] = language_of(text), len(text)
            digest[record.position] = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
        return Traits(language, digest, length)

    def read_as(self, duplicate_of: Mapping[int, int]) -> Positions:
        """For each record, the one whose text stands for its group: the longest, whichever of them has the votes."""
        fullest = np.arange(len(self.length))
        for copy, original in duplicate_of.items():
            fullest[original] = max(copy, fullest[original], key=lambda at: (self.length[at], self.digest[at], -at))
        return fullest

    def unreadable(self, readable: Collection[str], eligible: Collection[str]) -> Mask:
        foreign = ~np.isin(self.language, np.array(["", *readable], "S3"))
        return foreign & np.isin(self.language, np.array(eligible, "S3")) if eligible else foreign

    def ties(self, seed: int) -> NDArray[np.uint64]:
        """A seeded lot for each record. The order of adding would not do: a file may list its includes last."""
        by_text = np.argsort(self.digest, kind="stable")
        copy_number = np.empty_like(self.digest)
        copy_number[by_text] = np.arange(len(by_text)) - np.searchsorted(self.digest[by_text], self.digest[by_text])
        # Multiplying by an odd number shuffles, and leaves the others' lots as they are when a record is added.
        first, second = np.random.default_rng(seed % 2**64).integers(2**64, size=2, dtype=np.uint64) | np.uint64(1)
        return np.asarray((self.digest + copy_number * first) * second)
