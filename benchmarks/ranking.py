"""How much the default preset leaves to read, beside ASReview's results.

    EVISIFT_TEST_DATA=... python benchmarks/ranking.py [--quick] [--no-ablation] [--curves FILE.png]

The product's own learner and ranker screen each review in batches of 10. The prior is learned without the review
being scored. Nothing is timed. The first run embeds every record; later ones use the vector cache.
"""

import argparse
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ranking_report import print_ablation, print_fields, print_ranking, print_reviews, save_curves
from threadpoolctl import threadpool_limits

from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import NO_PRIOR, choose_model
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_cli.simulation.whole_pool import BATCH
from evisift_cli.terminal import say

QUICK_RECORDS = 400


class Variant(NamedTuple):
    preset: str = "default"
    prior: bool = True
    question: bool = True


ABLATION = {
    "without the prior": Variant(prior=False),
    "without vectors (preset `words`)": Variant("words"),
    "without the question and criteria": Variant(question=False),
    "without all three": Variant("words", prior=False, question=False),
}


class Run(NamedTuple):
    # Every record's label, in the order of reading.
    labels: np.ndarray


def screen(engine, review, variant, prior, known_ids):
    """Ranks until the last relevant record is served. No figure depends on the order of the rest."""
    if not variant.question:
        review = replace(review, question="", criteria="")
    model = choose_model(variant.preset, prior=prior if variant.prior else NO_PRIOR)
    ids = [record.record_id for record in review.records]
    labels, served, read = np.array(review.labels), [ids.index(known) for known in known_ids], []
    with engine.session(review.records, review.question, model, criteria=review.criteria) as session:
        while True:
            session.label({position: labels[position] for position in served})
            read += served
            if labels[read].sum() == labels.sum():
                return Run(np.pad(labels[read], (0, len(labels) - len(read))))
            served = session.rank(Listing.TO_SERVE, BATCH).positions.tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help=f"score only reviews of up to {QUICK_RECORDS} records")
    parser.add_argument("--no-ablation", action="store_true")
    parser.add_argument("--curves", type=Path, help="where to draw the recall curves")
    options = parser.parse_args()
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    folder = Path(data) / "reviews"
    peer = json.loads((folder / "asreview.json").read_text())
    reviews = sorted(read_reviews([folder]), key=lambda review: len(review.records))
    scored = [review for review in reviews if not options.quick or len(review.records) <= QUICK_RECORDS]

    engine = LocalEngine(fall_back=False)
    from_known, from_question, without_prior, ablation = {}, {}, {}, {}
    about = json.loads((folder / "index.json").read_text())
    left_out = LeftOut(reviews, engine.embedder)
    for review in scored:
        prior = engine.add_prior(left_out.prior(review.name))
        say(f"{review.name}: {len(review.records):,} records")
        starts = [run["known"] for run in peer[review.name]]
        from_known[review.name] = [screen(engine, review, Variant(), prior, known) for known in starts]
        from_question[review.name] = [screen(engine, review, Variant(), prior, [])]
        if about[review.name].get("field", "medicine") != "medicine":
            without_prior[review.name] = [
                screen(engine, review, Variant(prior=False), prior, known) for known in starts
            ]
        if not options.no_ablation:
            ablation.setdefault("default", {})[review.name] = from_known[review.name][:1]
            for name, variant in ABLATION.items():
                ablation.setdefault(name, {})[review.name] = [screen(engine, review, variant, prior, starts[0])]

    print_ranking(from_known, from_question, peer)
    print_fields(from_known, without_prior, peer)
    if ablation:
        print_ablation(ablation, peer)
    print_reviews(from_known, peer)
    if options.curves:
        save_curves(from_known, peer, options.curves)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
