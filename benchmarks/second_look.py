"""How many wrong exclusions the list for a second look brings up.

    EVISIFT_TEST_DATA=... python benchmarks/second_look.py

Every record of each review gets its true label, but 5% of the includes, and at least one, are excluded by mistake.
The prior is learned without the review being scored.
"""

import os
import sys
from pathlib import Path

import numpy as np
from ranking_report import print_table
from threadpoolctl import threadpool_limits

from evisift.internal.session.presets import choose_model
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_embedder.main import local_embedder
from evisift_learner.priors.registry import load_prior

FLIPPED_SHARE = 0.05
REREAD_SHARES = 0.01, 0.05, 0.1, 0.2


def places_of_slips(engine, review):
    """Each flipped record's place in the list, as a share of its length."""
    labels = np.array(review.labels, bool)
    count = max(1, round(FLIPPED_SHARE * labels.sum()))
    flipped = np.random.default_rng(0).choice(np.flatnonzero(labels), count, replace=False)
    labels[flipped] = False
    with engine.session(review.records, review.question, choose_model(), criteria=review.criteria) as session:
        session.label(dict(enumerate(labels)))
        listed = engine.ranker.score_exclusions(session.name).positions
    return (1 + np.flatnonzero(np.isin(listed, flipped))) / len(listed)


def main():
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews, embedder = read_reviews([Path(data) / "reviews"]), local_embedder()
    left_out, places = LeftOut(reviews, embedder), []
    for review in reviews:
        prior = load_prior(left_out.prior(review.name))
        places.append(places_of_slips(LocalEngine(embedder, fall_back=False, prior=prior), review))
    rows = [(f"{share:.0%}", f"{np.mean([np.mean(each <= share) for each in places]):.0%}") for share in REREAD_SHARES]
    print_table(("exclusions read again", f"of {sum(map(len, places))} slips found, mean of the reviews"), rows)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
