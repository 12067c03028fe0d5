"""Conformal calibration: what finished reviews say about how low the calibrated rule's statistic must be.

A review's closest call is the least statistic that its replay showed while recall was still under the target. If a new
review is like the n finished ones, its own is among the k lowest of them all with chance k / (n + 1).
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift_ranker.stopping.rules import strict
from evisift_ranker.stopping.rules.calibrated import statistic
from evisift_ranker.stopping.urn import Calibration, Goal, Urn, conformal_p_value

FILE, SLIP_FILE = "calibration.json", "slip_calibration.json"
# The files of each earlier release, which its stored stops rest on. The second had no second readings.
_RELEASED = (("released/second_calibration.json", ""),)
SLIP_TARGET = 0.95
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
    # The closest calls of second readings after modelled slips, at SLIP_TARGET. See second_reading.py.
    slip_calls: Sequence[float] = ()

    def goal(self, preset: str, recall_target: float, confidence: float) -> Goal:
        bare, nearest = Goal(recall_target, confidence), bisect_left(TARGETS, recall_target)

        def can_vouch(calls: Sequence[float]) -> bool:
            return bare.is_met(conformal_p_value(calls, 0.0))

        # The rule also stops wherever the strict one does, so a review that fooled that one fools any threshold.
        calibrations = (
            Calibration(target, tuple(sorted(0.0 if bare.is_met(strict_p) else call for call, strict_p in calls)))
            for target, calls in zip(TARGETS[nearest:], self.calls.get(preset, ())[nearest:], strict=False)
        )
        return bare._replace(
            calibrations=tuple(each for each in calibrations if can_vouch(each.closest_calls)),
            slip_calls=tuple(self.slip_calls) if recall_target <= SLIP_TARGET and can_vouch(self.slip_calls) else (),
        )


@cache
def builtin_past_reviews() -> PastReviews:
    return _past_reviews(FILE, SLIP_FILE)


@cache
def released_past_reviews() -> list[PastReviews]:
    """This release's and every earlier one's."""
    return [builtin_past_reviews(), *(_past_reviews(*files) for files in _RELEASED)]


def _past_reviews(file: str, slip_file: str) -> PastReviews:
    stored = json.loads(resources.files(__package__).joinpath(file).read_bytes())
    calls = {preset: [*by_target.values()] for preset, by_target in stored.items()}
    return PastReviews(calls, thinned(slip_calls_by_review(slip_file).values()) if slip_file else ())


def slip_calls_by_review(file: str = SLIP_FILE) -> dict[str, list[float]]:
    return dict(json.loads(resources.files(__package__).joinpath(file).read_bytes()))


def thinned(reviews: Iterable[Sequence[float]]) -> list[float]:
    """Each review was run with many readers. Two calls a review keep their spread, in less room."""
    runs = list(reviews)
    return sorted(chain(*runs))[len(runs[0]) // 2 - 1 :: len(runs[0]) // 2]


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
