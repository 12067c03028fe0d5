"""Outside scores, and the say that each source earns.

Only a source's order counts, as a normal deviate. Its weight follows how far above the exclusions it has put the
includes. Both were served by the same ranking, so a source cannot earn weight by having been followed.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from evisift.internal.session.arrays import resized
from evisift.internal.session.ports.learner import Relevance
from evisift.internal.session.ports.sessions import ScoreSource, SessionHead, SessionReader
from evisift.v1 import progress_pb2

# benchmarks/outside_scores.py measures what a change of these does.
# A new source is taken to have put so many includes this many deviations above the exclusions.
_ASSUMED_LABELS, _ASSUMED_GAP = 3, 0.5
_WEIGHT_PER_GAP = 0.4
# Of all sources together, where the model has 1. With more, includes that they bury would come after the stop.
_MOST_WEIGHT = 0.75
# A source lifts a record as far as its deviate goes, and sinks one no further than this.
_LOWEST_DEVIATE = -0.5

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    about: ScoreSource
    # By position, with mean 0 and deviation 1. Not a number where it gave no score.
    deviates: Floats
    scored_count: int

    def of_groups(self, duplicate_of: Mapping[int, int], count: int) -> "Source":
        """For `count` records, where duplicates share the mean of their scores."""
        deviates = np.where(resized(np.isfinite(self.deviates), count), resized(self.deviates, count), np.nan)
        groups = defaultdict(list)
        for copy, original in duplicate_of.items():
            groups[original].append(copy)
        for original, copies in groups.items():
            members = sorted([original, *copies])
            if np.isfinite(deviates[members]).any():
                deviates[members] = np.nanmean(deviates[members])
        return replace(self, deviates=deviates.astype(np.float32))

    def by_label(self, positions: NDArray[np.intp], relevant: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """Its deviates of the includes, and of the exclusions."""
        deviates = self.deviates[positions]
        return deviates[relevant & np.isfinite(deviates)], deviates[~relevant & np.isfinite(deviates)]


def weights(sources: Sequence[Source], positions: NDArray[np.intp], relevant: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Given these labels. Sources share a weight, or those that agree would count one opinion several times."""
    squares = np.square([_earned(*source.by_label(positions, relevant)) for source in sources])
    return np.asarray(squares * min(_MOST_WEIGHT, squares.sum() ** 0.5) / (squares.sum() or 1))


def fused(
    relevance: Relevance, sources: Sequence[Source], positions: NDArray[np.intp], relevant: NDArray[np.bool_]
) -> Floats:
    """The learner's scores, lifted by each source as far as these labels say that it has earned."""
    if not sources:
        return relevance.scores
    lifts = (np.nan_to_num(np.maximum(source.deviates, _LOWEST_DEVIATE)) for source in sources)
    weighted = zip(weights(sources, positions, relevant), lifts, strict=True)
    lift = np.asarray(sum(np.float32(weight * relevance.deviation) * each for weight, each in weighted), np.float32)
    return relevance.scores[: len(lift)] + lift


def described(
    sources: Sequence[Source], positions: NDArray[np.intp], relevant: NDArray[np.bool_]
) -> Iterator[progress_pb2.ScoreSource]:
    for source, weight in zip(sources, weights(sources, positions, relevant), strict=True):
        yield progress_pb2.ScoreSource(
            source=source.about.name,
            label_free=source.about.label_free,
            scored_count=source.scored_count,
            weight=weight,
            auc=_auc(*source.by_label(positions, relevant)),
        )


class SessionSources:
    """One session's sources. Each is read again only when it has changed."""

    def __init__(self, reader: SessionReader, session: str) -> None:
        self._reader, self._session = reader, session
        self._lock = threading.Lock()
        self._read: dict[ScoreSource, Source] = {}
        self._made_for: tuple[object, ...] = ()
        self._grouped: list[Source] = []

    @property
    def nbytes(self) -> int:
        return 2 * sum(source.deviates.nbytes for source in self._grouped)

    def at(self, head: SessionHead, duplicate_of: Mapping[int, int]) -> list[Source]:
        """As they were at this head, or later."""
        if not head.scores_version:
            return []
        with self._lock:
            if self._made_for != (wanted := (head.scores_version, head.record_count, duplicate_of)):
                self._refresh()
                self._grouped = [each.of_groups(duplicate_of, head.record_count) for each in self._read.values()]
                self._made_for = wanted
            return self._grouped

    def _refresh(self) -> None:
        known = {}
        for about in self._reader.score_sources(self._session):
            if about not in self._read:
                scores = self._reader.outside_scores(self._session, about.name)
                self._read[about] = Source(about, _deviates(scores), len(scores))
            known[about] = self._read[about]
        # Scores that arrived during the reading may have seen votes, which only a second look at their source can tell.
        now = {about.name: about.label_free for about in self._reader.score_sources(self._session)}
        self._read = {about: source for about, source in known.items() if now.get(about.name) == about.label_free}


def _deviates(scores: Mapping[int, float]) -> Floats:
    deviates = np.full(max(scores, default=-1) + 1, np.nan, np.float32)
    if scores:
        _, levels, ties = np.unique(list(scores.values()), return_inverse=True, return_counts=True)
        normal = ndtri((ties.cumsum() - ties / 2) / len(scores))[levels]
        deviates[list(scores)] = (normal - normal.mean()) / (normal.std() or 1)
    return deviates


def _earned(included: Floats, excluded: Floats) -> float:
    usual = float(excluded.sum()) / (len(excluded) + _ASSUMED_LABELS)
    gap = (float((included - usual).sum()) + _ASSUMED_LABELS * _ASSUMED_GAP) / (len(included) + _ASSUMED_LABELS)
    return _WEIGHT_PER_GAP * max(0.0, gap)


def _auc(included: Floats, excluded: Floats) -> float | None:
    if not len(included) or not len(excluded):
        return None
    excluded = np.sort(excluded)
    below = np.searchsorted(excluded, included, "left") + np.searchsorted(excluded, included, "right")
    return float(below.mean() / (2 * len(excluded)))
