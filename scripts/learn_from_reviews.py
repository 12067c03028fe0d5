"""Rebuild the built-in prior and the stop's calibration from the reviews under $EVISIFT_TEST_DATA.

Run it whenever the default model or the replay changes. The files hold only common words, weights and statistics.
"""

import os
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from evisift.internal.session.presets import REPLAY_LANGUAGES
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_cli.terminal import say
from evisift_embedder.main import local_embedder
from evisift_learner.priors import registry
from evisift_ranker.stopping import calibration


def main() -> None:
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews = read_reviews([Path(data) / "reviews"])
    left_out, calls = LeftOut(reviews, local_embedder()), {preset: [] for preset in REPLAY_LANGUAGES}
    for review in reviews:
        say(f"{review.name}: {len(review.records):,} records")
        for preset, so_far in calls.items():
            so_far.append(calibration.closest_calls(left_out.replayed_labels(review, preset)))
    calibrations = {preset: calibration.by_target(each) for preset, each in calls.items()}
    Path(registry.__file__).with_name(registry.BUILTIN_FILE).write_bytes(left_out.prior_from_all)
    Path(calibration.__file__).with_name(calibration.FILE).write_text(calibration.to_json(calibrations))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
