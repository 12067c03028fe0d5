"""Which records are served next. A new sampler is a function, and a line in SAMPLERS."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from evisift.internal.session.ports.sessions import SessionHead
from evisift_learner.classifiers.base import Labels
from evisift_learner.featurising.rows import Floats


class Sampling(NamedTuple):
    # The sampler in effect.
    name: str
    # Higher to be served sooner. None means the order of the ranking.
    priority: Floats | None


class Sampler(NamedTuple):
    sample: Callable[[SessionHead, Labels, Floats | None], Sampling]
    needs_boundary: bool = False


def by_relevance(head: SessionHead, labels: Labels, margins: Floats | None) -> Sampling:
    return Sampling("relevance", None)


def at_random(head: SessionHead, labels: Labels, margins: Floats | None) -> Sampling:
    # Drawn anew when records are added: the old ones still unread are those that drew low, and would all come last.
    generator = np.random.default_rng([head.seed % 2**64, head.record_count])
    return Sampling("random", generator.permutation(head.record_count).astype(np.float32))


def by_uncertainty(head: SessionHead, labels: Labels, margins: Floats | None) -> Sampling:
    """Least confidence, which for two classes is nearness to the boundary. There is none until both have appeared."""
    if margins is None or not labels.both_classes:
        return by_relevance(head, labels, margins)
    return Sampling("uncertainty", -np.abs(margins))


def by_schedule(head: SessionHead, labels: Labels, margins: Floats | None) -> Sampling:
    exploring = len(labels.positions) < head.model.uncertainty_votes
    return (by_uncertainty if exploring else by_relevance)(head, labels, margins)


SAMPLERS = {
    "relevance": Sampler(by_relevance),
    "uncertainty": Sampler(by_uncertainty, needs_boundary=True),
    "random": Sampler(at_random),
    "schedule": Sampler(by_schedule, needs_boundary=True),
}
