"""How soon eligible studies in other languages are served.

    EVISIFT_TEST_DATA=... python benchmarks/languages.py

made_up_translations.jsonl is model-written and model-labelled: 36 studies that do not exist, each in English and in
two of twelve other languages. Half are eligible. They are added to three real reviews, in one language at a time, and
each review is screened from its question. The prior is learned without the review being scored.
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from ranking_report import print_table
from threadpoolctl import threadpool_limits

from evisift.internal.session.presets import DEFAULT_PRESET, MULTILINGUAL_PRESET, choose_model
from evisift.internal.session.records import Record
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_cli.simulation.whole_pool import screen

STUDIES = Path(__file__).with_name("made_up_translations.jsonl")


def editions(review):
    """The review's studies in English, in their first translations, and in their second."""
    by_study = defaultdict(list)
    for study in map(json.loads, STUDIES.read_text().splitlines()):
        if study["review"] == review.name:
            by_study[study["study"]].append(study)
    return zip(*(sorted(each, key=lambda study: study["language"] != "en") for each in by_study.values()), strict=True)


def shares_read(engine, review, model, studies):
    """For each study, the share of the records that had been read when it was served."""
    records = [*review.records, *(Record(f"made-up-{n}", s["title"], s["abstract"]) for n, s in enumerate(studies))]
    labels = [*review.labels, *(study["eligible"] for study in studies)]
    with engine.session(records, review.question, model, criteria=review.criteria) as session:
        order = screen(session, labels, ask_rules=False).order
    return (1 + np.argsort(order)[len(review.records) :]) / len(records)


def measure(engine, reviews, priors):
    rows = []
    for preset in (DEFAULT_PRESET, MULTILINGUAL_PRESET):
        shares = defaultdict(list)
        for review in reviews:
            for studies in editions(review):
                served = shares_read(engine, review, choose_model(preset, prior=priors[review.name]), studies)
                for study, share in zip(studies, served, strict=True):
                    shares[study["language"] == "en", study["eligible"]].append(share)
        for english in (True, False):
            figures = *np.quantile(shares[english, True], [0.5, 0.9, 1]), np.median(shares[english, False])
            rows.append((f"`{preset}`", "English" if english else "translated", *(f"{each:.0%}" for each in figures)))
    print_table(("preset", "studies", "eligible: median", "90th percentile", "last", "ineligible: median"), rows)


def main():
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    reviews, engine = read_reviews([Path(data) / "reviews"]), LocalEngine(fall_back=False)
    left_out, chosen = LeftOut(reviews, engine.embedder), [review for review in reviews if any(editions(review))]
    measure(engine, chosen, {review.name: engine.add_prior(left_out.prior(review.name)) for review in chosen})


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
