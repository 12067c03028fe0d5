"""What the replay makes of each record's language, length and digest."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.learner import Traits
from evisift_ranker.stopping.statuses import Mask, Positions


def fullest_copies(traits: Traits, duplicate_of: Mapping[int, int]) -> Positions:
    """For each record, the one whose text stands for its group: the longest, whichever of them has the votes."""
    fullest = np.arange(len(traits.length))
    for copy, original in duplicate_of.items():
        fullest[original] = max(copy, fullest[original], key=lambda at: (traits.length[at], traits.digest[at], -at))
    return fullest


def unreadable(traits: Traits, readable: Collection[str], eligible: Collection[str]) -> Mask:
    foreign = ~np.isin(traits.language, np.array(["", *readable], "S3"))
    may_be_eligible = np.isin(traits.language, np.array(eligible, "S3")) | ~traits.language_is_sure
    return foreign & may_be_eligible if eligible else foreign


def known_studies(traits: Traits, duplicate_of: Mapping[int, int]) -> Positions:
    """The records that are screened for them."""
    return np.array([duplicate_of.get(at, at) for at in np.flatnonzero(traits.is_known).tolist()], np.intp)


def tie_breakers(traits: Traits, seed: int) -> NDArray[np.uint64]:
    """A seeded random number for each record. The order of adding would not do: a file may list its includes last."""
    digest = traits.digest
    by_text = np.argsort(digest, kind="stable")
    copy_number = np.empty_like(digest)
    copy_number[by_text] = np.arange(len(by_text)) - np.searchsorted(digest[by_text], digest[by_text])
    # Multiplying by an odd number shuffles, and leaves the others' numbers as they are when a record is added.
    first, second = np.random.default_rng(seed % 2**64).integers(2**64, size=2, dtype=np.uint64) | np.uint64(1)
    return np.asarray((digest + copy_number * first) * second)
