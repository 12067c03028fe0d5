"""Why a record ranks where it does, and which records resemble it."""

import heapq
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session.labels import POOLED
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Explanation
from evisift_learner.featurising.rows import Floats, Positions, Rows, inverse_lengths
from evisift_learner.featurising.stack import Stack
from evisift_learner.sessions.featuriser import Featuriser
from evisift_learner.sessions.snapshot import Snapshot
from evisift_learner.text import counting

TERMS_SHOWN = 8
SIMILAR_INCLUDED_SHOWN = 3
_NEIGHBOURS_SECONDS = 5.0


def explain(snapshot: Snapshot, positions: Sequence[int]) -> list[Explanation]:
    if not positions:
        return []
    rows = _rows(snapshot, _featuriser(snapshot, positions))
    included, fitted = snapshot.fit.labels.included, snapshot.fit.fitted
    explanations = []
    for position, cosines in zip(positions, _cosines(rows[included], rows[np.array(positions)]).T, strict=True):
        parts = [part for part in fitted.term_parts(position) if _says_something(part[0])] if fitted else []
        others = included != position
        explanations.append(
            Explanation(
                heapq.nlargest(TERMS_SHOWN, (part for part in parts if part[1] > 0), key=lambda part: part[1]),
                heapq.nsmallest(TERMS_SHOWN, (part for part in parts if part[1] < 0), key=lambda part: part[1]),
                _nearest(included[others], cosines[others], SIMILAR_INCLUDED_SHOWN),
            )
        )
    return explanations


def similar(snapshot: Snapshot, embedder: Embedder, position: int, count: int) -> list[tuple[int, float]]:
    featuriser = _featuriser(snapshot, [position])
    others = np.flatnonzero(POOLED.holds(snapshot.state))
    others = others[others != position]
    if count < 1 or not len(others):
        return []
    if snapshot.has_vectors and (keys := featuriser.keys):
        # The session's own features will do if the embedder is away, or is a replica without these vectors.
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(_NEIGHBOURS_SECONDS, share=0.5)):
            found = embedder.neighbours(featuriser.job, keys[position], [keys[other] for other in others], count)
            if len(found) == min(count, len(others)):
                return [(int(others[index]), min(cosine, 1.0)) for index, cosine in found]
    rows = _rows(snapshot, featuriser)
    one = rows[position : position + 1]
    return _nearest(others, np.concatenate([_cosines(block, one)[:, 0] for block in rows.blocks])[others], count)


def _says_something(term: str) -> bool:
    """Words such as "in" and "of the" carry weight in the model, but tell a reviewer nothing."""
    return not counting.stop_words().issuperset(term.split())


def _featuriser(snapshot: Snapshot, positions: Sequence[int]) -> Featuriser:
    if snapshot.featuriser is None or not all(0 <= position < len(snapshot.state) for position in positions):
        raise InvalidInputError(f"A position is not among the session's {len(snapshot.state)} records.")
    return snapshot.featuriser


def _rows(snapshot: Snapshot, featuriser: Featuriser) -> Stack:
    return snapshot.features.records if snapshot.features else featuriser.tfidf.records


def _cosines(rows: Rows, others: Rows) -> Floats:
    scales = np.outer(inverse_lengths(rows.squared_lengths()), inverse_lengths(others.squared_lengths()))
    cosines: Floats = rows.products(others) * scales
    return cosines


def _nearest(positions: Positions, cosines: Floats, count: int) -> list[tuple[int, float]]:
    best = np.argsort(-cosines, kind="stable")[:count]
    return [(int(positions[index]), min(float(cosines[index]), 1.0)) for index in best if cosines[index] > 0]
