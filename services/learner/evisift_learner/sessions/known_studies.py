"""Relevant studies that no search found. Like the question, they are examples from the start."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.text.terms import words
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Positions

_OPENING_CHARS = 200


@dataclass(frozen=True)
class KnownStudies:
    studies: Sequence[RecordText] = ()
    pool: Corpus | None = None

    @cached_property
    def texts(self) -> list[str]:
        return [record_text(study.title, study.abstract) for study in self.studies]

    @cached_property
    def in_pool(self) -> dict[int, set[str]]:
        """The records that are one of them, each with the marks that it shares."""
        wanted = {mark for study in self.studies for mark in _marks(study)}
        records = self.pool.records() if wanted and self.pool else ()
        return {record.position: shared for record in records if (shared := wanted.intersection(_marks(record)))}

    @cached_property
    def outside_pool(self) -> Positions:
        """Those that the stop's replay may learn from. One that a search found after all would give its label away."""
        found = set[str]().union(*self.in_pool.values())
        return np.flatnonzero([found.isdisjoint(_marks(study)) for study in self.studies])


def _marks(record: RecordText) -> Iterable[str]:
    return filter(
        None, ("".join(words(record.title)), "".join(words(record.abstract[: 2 * _OPENING_CHARS]))[:_OPENING_CHARS])
    )
