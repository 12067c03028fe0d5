"""When the stopping rules stop on real reviews, and what untidy screening adds to the reading.

    EVISIFT_TEST_DATA=... python benchmarks/stopping.py [--quick] [--tidy-only | --replay-only]

The product's own learner and ranker screen each review from its question. The prior and the calibration are learned
without the review being scored. Nothing is timed. The first run embeds every record; later ones use the vector cache.
"""

import argparse
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from stopping_report import print_estimates, print_rules, print_targets, print_untidy
from threadpoolctl import threadpool_limits

from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import DEFAULT_PRESET, WORDS_PRESET, choose_model
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_cli.simulation.whole_pool import BATCH, screen
from evisift_cli.terminal import say
from evisift_embedder.main import local_embedder
from evisift_learner.priors.registry import load_prior
from evisift_ranker.stopping.calibration import PastReviews, by_target, closest_calls

QUICK_RECORDS = 400
RULE = "calibrated"
UPDATE_SHARE = 0.15
ESTIMATED_AT = 0.1, 0.3, 0.5, 0.7
embedder = cache(local_embedder)


class Team:
    """Screens one review, or its first `size` records, with true votes."""

    def __init__(self, engine, model, review, size=None, read=()):
        records, self.labels, self.read = review.records[:size], review.labels, []
        self._opened = engine.session(records, review.question, model, criteria=review.criteria)
        self._start = list(read)

    def __enter__(self):
        self.session = self._opened.__enter__()
        self.vote(self._start)
        return self

    def __exit__(self, *exception):
        return self._opened.__exit__(*exception)

    def vote(self, positions):
        self.session.label({position: self.labels[position] for position in positions})
        self.read += positions

    def relevant_left(self):
        progress = self.session.stopping(count=True).progress
        return progress.relevant_left if progress.HasField("relevant_left") else None

    def follow_next_records(self):
        while not self.session.stopping().verdicts[RULE].safe_to_stop:
            self.vote(self.session.rank(Listing.TO_SERVE, BATCH, gaps_first=True).positions.tolist())
        return self.read

    def follow_list(self):
        """In pages of a twentieth of what has been read."""
        while positions := self.session.records_to_read(RULE):
            self.vote(positions[: max(BATCH, len(self.read) // 20)])
        return self.read

    def follow_ranking_then_list(self):
        """As a platform might that looks at the countdown now and then, and turns to the list once it is short."""
        while len(self.session.records_to_read(RULE)) > max(BATCH, len(self.read) // 5):
            for _ in range(1 + len(self.read) // (10 * BATCH)):
                self.vote(self.session.rank(Listing.UNLABELLED, BATCH).positions.tolist())
        return self.follow_list()


def with_typo(review):
    word = max(review.question.split(), key=len)
    return replace(review, question=review.question.replace(word, word[:2] + word[3] + word[2] + word[4:], 1))


def measure(review, prior, calibration, tidy_only):
    threadpool_limits(1)
    engine = LocalEngine(
        embedder(), fall_back=False, prior=load_prior(prior), past=PastReviews({DEFAULT_PRESET: calibration})
    )
    model, labels, size = choose_model(), np.array(review.labels), len(review.labels)
    result, estimates = {"name": review.name}, {}
    with Team(engine, model, review) as team:

        def note_estimate(ranking, read):
            for share in ESTIMATED_AT:
                if read >= share * size and share not in estimates:
                    estimates[share] = read, team.relevant_left()

        run = screen(team.session, review.labels, on_batch=None if tidy_only else note_estimate)
    result |= {"labels": labels[run.order], "stopped_at": run.stopped_at, "estimates": estimates}
    if tidy_only:
        return result
    for way in (Team.follow_list, Team.follow_ranking_then_list):
        with Team(engine, model, review) as team:
            result[way.__name__] = len(way(team)) / size

    # The stop depends on no history, so a changed session is as good as a new one with the same labels.
    old, misspelt = round((1 - UPDATE_SHARE) * size), with_typo(review)
    with Team(engine, model, misspelt, old) as team:
        before = team.follow_next_records()
    for change, (changed, count) in {
        "update": (misspelt, size),
        "record": (misspelt, old + 1),
        "typo": (review, old),
    }.items():
        with Team(engine, model, changed, count, before) as team:
            more = np.array(team.follow_list()[len(before) :])
        result[change] = np.count_nonzero(more < old) / old, np.count_nonzero(more >= old) / max(count - old, 1)
    say(f"{review.name}: {size:,} records")
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help=f"screen only reviews of up to {QUICK_RECORDS} records")
    parser.add_argument("--tidy-only", action="store_true", help="leave out own queues, changes and the estimate")
    parser.add_argument("--replay-only", action="store_true", help="only the replays, at each target")
    options = parser.parse_args()
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews = sorted(read_reviews([Path(data) / "reviews"]), key=lambda review: -len(review.records))
    left_out, replays, calibrations = LeftOut(reviews, embedder()), {}, {}
    for preset in (DEFAULT_PRESET, WORDS_PRESET):
        replays[preset] = {review.name: left_out.replayed_labels(review, preset) for review in reviews}
        calls = {name: closest_calls(labels) for name, labels in replays[preset].items()}
        calibrations[preset] = {name: by_target([calls[other] for other in left_out.others(name)]) for name in calls}
    print_targets(replays, calibrations)
    if options.replay_only:
        return

    scored = [review for review in reviews if not options.quick or len(review.records) <= QUICK_RECORDS]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as workers:
        priors = [left_out.prior(review.name) for review in scored]
        results = list(
            workers.map(
                partial(measure, tidy_only=options.tidy_only),
                scored,
                priors,
                [calibrations[DEFAULT_PRESET][each.name] for each in scored],
            )
        )
    print_rules(results)
    if not options.tidy_only:
        print_untidy(results)
        print_estimates(results)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
