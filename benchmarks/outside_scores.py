"""What outside scores do to the order and to the stop.

    EVISIFT_TEST_DATA=... python benchmarks/outside_scores.py [--real-only]

Each review is replayed from its question, as the stop replays it, with one source at a time. The prior and the
calibration are learned without the review being scored. The sources are the published scores of language models in
scores/, and simulated ones: the label plus normal noise, with some relevant records buried.
"""

import argparse
import json
import os
import sys
from pathlib import Path

import numpy as np
from ranking_report import print_table
from scipy.stats import rankdata
from stopping_report import GOAL, stop_after
from threadpoolctl import threadpool_limits

from evisift.internal.session.presets import DEFAULT_PRESET
from evisift_cli import outside_scores
from evisift_cli.simulation import figures
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_embedder.main import local_embedder
from evisift_ranker.stopping.calibration import PastReviews, by_target, closest_calls

# How far the relevant records stand out, the share of them that is buried, and where those lie, in deviations.
SIMULATED = {
    "good, 3% buried at the bottom": (2.9, 0.03, -3),
    "good, 8% buried among the rest": (3.2, 0.08, 0),
    "fair, 15% buried at the bottom": (2.5, 0.15, -2),
    "random": (0, 0, 0),
    "reversed": (-2.3, 0, 0),
}


def simulated(review, gap, buried_share, buried_at):
    generator, labels = np.random.default_rng(len(review.labels)), np.array(review.labels)
    buried = generator.random(len(labels)) < buried_share
    return generator.normal(size=len(labels)) + labels * np.where(buried, buried_at, gap)


def auc(labels, scores):
    relevant = np.count_nonzero(labels)
    return (rankdata(scores)[np.array(labels, bool)].mean() - (relevant + 1) / 2) / (len(labels) - relevant)


class Bench:
    def __init__(self, reviews):
        self._left_out = LeftOut(reviews, local_embedder())
        self._alone = {review.name: self._left_out.replayed_labels(review, DEFAULT_PRESET) for review in reviews}
        self._calls = {name: closest_calls(labels) for name, labels in self._alone.items()}

    def figures(self, review, scores=None):
        """Loss, WSS@95, the share unread at the calibrated stop, and recall there."""
        labels = self._alone[review.name]
        if scores is not None:
            labels = self._left_out.replayed_labels(review, DEFAULT_PRESET, {"source": scores})
        calls = by_target([self._calls[other] for other in self._left_out.others(review.name)])
        read = stop_after(labels, "calibrated", PastReviews({"": calls}).goal("", *GOAL[:2]))
        return (
            figures.loss(labels),
            figures.wss(labels, 0.95),
            1 - read / len(labels),
            labels[:read].sum() / labels.sum(),
        )


def print_real(bench, reviews, folder):
    rows, losses = [], []
    for name, about in json.loads((folder / "index.json").read_text()).items():
        [review] = [each for each in reviews if each.name == about["review"]]
        [scores] = outside_scores.by_position(
            [folder / f"{name}.csv"], [each.record_id for each in review.records]
        ).values()
        alone, helped = bench.figures(review), bench.figures(review, scores)
        losses.append((alone[0], helped[0]))
        change = f"{helped[0] / alone[0] - 1:+.0%}"
        rows.append(
            (
                name,
                about["auc"],
                f"{alone[0]:.4f}",
                f"{helped[0]:.4f}",
                change,
                *(f"{each:.1%}" for each in (alone[2], *helped[2:])),
            )
        )
    alone, helped = np.mean(losses, axis=0)
    rows.append(("mean", "", f"{alone:.4f}", f"{helped:.4f}", f"{helped / alone - 1:+.0%}", "", "", ""))
    print_table(
        ("scores", "AUC", "loss without", "with", "change", "unread without", "with", "recall at the stop"), rows
    )


def print_simulated(bench, reviews):
    alone = np.array([bench.figures(review) for review in reviews])

    def row(name, area, results):
        loss, wss, unread, _ = results.mean(axis=0)
        misses = f"{np.count_nonzero(results[:, 3] < GOAL.recall_target)} of {len(results)}"
        return name, area, f"{loss:.4f}", f"{loss / alone[:, 0].mean() - 1:+.0%}", f"{wss:.3f}", f"{unread:.1%}", misses

    rows = [row("none", "", alone)]
    for name, quality in SIMULATED.items():
        sources = [(review, simulated(review, *quality)) for review in reviews]
        area = np.mean([auc(review.labels, scores) for review, scores in sources])
        results = np.array([bench.figures(review, dict(enumerate(scores))) for review, scores in sources])
        rows.append(row(name, f"{area:.2f}", results))
    print_table(("simulated source", "AUC", "loss", "change", "WSS@95", "left unread", "reviews under 95%"), rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--real-only", action="store_true")
    real_only = parser.parse_args().real_only
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews = read_reviews([Path(data) / "reviews"])
    bench = Bench(reviews)
    print_real(bench, reviews, Path(data) / "scores")
    if not real_only:
        print_simulated(bench, reviews)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
