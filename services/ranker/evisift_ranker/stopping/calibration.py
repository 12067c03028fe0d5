"""Conformal calibration: what finished reviews say about how low the calibrated rule's statistic must be.

A review's closest call is the least statistic that its replay showed while recall was still under the target. If a new
review is like the n finished ones, its own is among the k lowest of them all with chance k / (n + 1).
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from evisift_ranker.priors.base import Prior
from evisift_ranker.priors.registry import builtin_prior
from evisift_ranker.stopping.rules.calibrated import statistic
from evisift_ranker.stopping.urn import Calibration, Goal, Urn

FILE = "calibration.json"
# A target between two of these is held to the higher.
TARGETS = tuple(percent / 100 for percent in range(50, 100))


@dataclass(frozen=True, slots=True)
class PastReviews:
    """All that the stop has learned from finished reviews."""

    prior: Prior
    # For each preset, by rising target.
    calibrations: Mapping[str, Sequence[Calibration]]

    def goal(self, preset: str, recall_target: float, confidence: float) -> Goal:
        bare = Goal(recall_target, confidence)
        nearest = next(
            (each for each in self.calibrations.get(preset, ()) if each.recall_target >= recall_target), None
        )
        # No p-value is under 1 / (n + 1).
        return bare._replace(calibration=nearest) if nearest and bare.is_met(1 / (1 + len(nearest[1]))) else bare


@cache
def builtin_past_reviews() -> PastReviews:
    stored = json.loads(resources.files(__package__).joinpath(FILE).read_bytes())
    calibrations = {
        preset: [Calibration(float(target), tuple(calls)) for target, calls in by_target.items()]
        for preset, by_target in stored.items()
    }
    return PastReviews(builtin_prior(), calibrations)


def closest_calls(relevant: NDArray[np.bool_]) -> list[float]:
    """One review's, for each of TARGETS, given every record's label in the replay's order."""
    hits = np.flatnonzero(relevant)
    # The statistic is lowest just before a hit.
    urns = [Urn.after(int(draws), hits[:found], found, len(relevant)) for found, draws in enumerate(hits)]
    return [
        min(statistic(urn, target) for urn in urns if len(hits) - urn.found >= urn.misses(target)) for target in TARGETS
    ]


def calibrate(reviews: Sequence[Sequence[float]]) -> list[Calibration]:
    """From each review's `closest_calls`."""
    by_target = zip(TARGETS, zip(*reviews, strict=True), strict=True)
    return [Calibration(target, tuple(sorted(float(f"{call:.4g}") for call in calls))) for target, calls in by_target]


def to_json(calibrations: Mapping[str, Sequence[Calibration]]) -> str:
    """With one line for each target, so that a change can be read."""
    presets = (
        f'"{preset}": {{\n' + ",\n".join(f'"{target}": {json.dumps(calls)}' for target, calls in each) + "\n}"
        for preset, each in calibrations.items()
    )
    return "{" + ",\n".join(presets) + "}\n"
