"""Rebuild the built-in prior and the stop's calibration from the reviews under $EVISIFT_TEST_DATA.

Run it whenever the default model or the replay changes. The files hold only common words, weights and statistics.
With the argument `slips` it rebuilds only the calibration of the second reading, which takes minutes.
"""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from evisift.internal.session.presets import REPLAY_LANGUAGES, WORDS_PRESET
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import Review, read_reviews
from evisift_cli.simulation.slips import SLIP_RATES, Readers
from evisift_cli.terminal import say
from evisift_embedder.main import local_embedder
from evisift_learner.priors import registry
from evisift_ranker.stopping import calibration


def main() -> None:
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews = read_reviews([Path(data) / "reviews"])
    left_out = LeftOut(reviews, local_embedder())
    if sys.argv[1:] != ["slips"]:
        learn_first_reading(reviews, left_out)
    learn_second_reading(reviews, left_out)


def learn_first_reading(reviews: Sequence[Review], left_out: LeftOut) -> None:
    calls = {preset: [] for preset in REPLAY_LANGUAGES}
    for review in reviews:
        say(f"{review.name}: {len(review.records):,} records")
        for preset, so_far in calls.items():
            so_far.append(calibration.closest_calls(left_out.replayed_labels(review, preset)))
    calibrations = {preset: calibration.by_target(each) for preset, each in calls.items()}
    Path(registry.__file__).with_name(registry.BUILTIN_FILE).write_bytes(left_out.prior_from_all)
    Path(calibration.__file__).with_name(calibration.FILE).write_text(calibration.to_json(calibrations))


def learn_second_reading(reviews: Sequence[Review], left_out: LeftOut) -> None:
    """One preset is enough, since the rule measures each session's own ranking. This one needs no vectors."""
    lines, depths = [], []
    for review in reviews:
        with left_out.prepared(review, WORDS_PRESET) as prepared:
            readers = Readers(prepared, review.name)
            of_readers, calls = zip(*map(readers.second_reading, range(2 * len(SLIP_RATES))), strict=True)
        lines.append(f"{json.dumps(review.name)}: {json.dumps(calls)}")
        depths += of_readers
    Path(calibration.__file__).with_name(calibration.SLIP_FILE).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    for share in (0.05, 0.1, 0.2, 0.4, 0.6):
        say(
            f"The first {share:.0%} of the exclusions hold {np.mean(np.concatenate(depths) <= share):.0%} of the slips."
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
