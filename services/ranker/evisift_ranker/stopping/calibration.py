"""Conformal calibration: what finished reviews say about how low the calibrated rule's statistic must be.

A review's closest call is the least statistic that its replay showed while recall was still under the target. If a new
review is like the n finished ones, its own is among the k lowest of them all with chance k / (n + 1).
"""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift_ranker.stopping.rules import strict
from evisift_ranker.stopping.rules.calibrated import statistic
from evisift_ranker.stopping.urn import Calibration, Goal, Urn

FILE = "calibration.json"
# A target between two of these is held to the higher.
TARGETS = tuple(percent / 100 for percent in range(50, 100))
_STRICT_TRIES = 10


class ClosestCall(NamedTuple):
    statistic: float
    strict_p_value: float


# For each of TARGETS, every review's closest call.
Calls = Sequence[Sequence[ClosestCall]]


@dataclass(frozen=True, slots=True)
class PastReviews:
    """What the stop has learned from finished reviews."""

    # By preset.
    calls: Mapping[str, Calls]

    def goal(self, preset: str, recall_target: float, confidence: float) -> Goal:
        bare, nearest = Goal(recall_target, confidence), bisect_left(TARGETS, recall_target)
        if preset not in self.calls or nearest == len(TARGETS):
            return bare
        # The rule also stops wherever the strict one does, so a review that fooled that one fools any threshold.
        calls = sorted(0.0 if bare.is_met(strict_p) else call for call, strict_p in self.calls[preset][nearest])
        least_p_value = (1 + calls.count(0.0)) / (1 + len(calls))
        calibration = Calibration(TARGETS[nearest], tuple(calls))
        return bare._replace(calibration=calibration) if bare.is_met(least_p_value) else bare


@cache
def builtin_past_reviews() -> PastReviews:
    stored = json.loads(resources.files(__package__).joinpath(FILE).read_bytes())
    return PastReviews({preset: [*by_target.values()] for preset, by_target in stored.items()})


def closest_calls(relevant: NDArray[np.bool_]) -> list[ClosestCall]:
    """One review's, for each of TARGETS, given every record's label in the replay's order."""
    hits, calls = np.flatnonzero(relevant), []
    # Both figures are lowest just before a hit.
    urns = [Urn.after(int(draws), hits[:found], found, len(relevant)) for found, draws in enumerate(hits)]
    for target in TARGETS:
        short = [(statistic(urn, target), urn) for urn in urns if len(hits) - urn.found >= urn.misses(target)]
        # The strict test is slow, and comes near to stopping only where the statistic is low too.
        lowest = sorted(short, key=lambda each: each[0])[:_STRICT_TRIES]
        strict_p = min(strict.p_value(urn, Goal(target, 0.5)) for _, urn in lowest)
        calls.append(ClosestCall(float(f"{lowest[0][0]:.4g}"), float(f"{strict_p:.3g}")))
    return calls


def by_target(reviews: Sequence[Sequence[ClosestCall]]) -> Calls:
    """From each review's `closest_calls`."""
    return [sorted(calls) for calls in zip(*reviews, strict=True)]


def to_json(calls: Mapping[str, Calls]) -> str:
    """With one line for each target, so that a change can be read."""
    lines = {
        preset: ",\n".join(f'"{target}": {json.dumps(row)}' for target, row in zip(TARGETS, each, strict=True))
        for preset, each in calls.items()
    }
    return "{" + ",\n".join(f'"{preset}": {{\n{rows}\n}}' for preset, rows in lines.items()) + "}\n"
