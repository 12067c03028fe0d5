"""Times a retrain after one vote, and the first ranking, beside ASReview's default model.

    EVISIFT_TEST_DATA=... python benchmarks/retrain.py [--quick]

evisift runs its default preset through the real learner and ranker, in process, with vectors in place. ASReview runs
the steps of its own simulation loop. They take turns on the same labels, so that noise falls on both.
"""

import argparse
import json
import multiprocessing
import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from evisift.internal.references import read_file
from evisift.internal.session.labels import State
from evisift.internal.session.memory import LOCAL_TENANT, MemorySessions
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings

# Records, and for each number of votes how many retrains are timed.
SIZES = {10_000: {1_000: 40}, 100_000: {5_000: 20, 50_000: 5}}
QUICK_SIZES = {2_000: {200: 10}}
REALLY_EMBEDDED = 1_000
SESSION = "sessions/benchmark"
QUESTION = "Accuracy of diagnostic tests and effects of drug treatments in randomised controlled trials"
CRITERIA = "Original studies in humans that report outcomes for patients. No reviews, letters or case reports."


def make_pool(folder, size):
    """The real reviews' records and labels, the smallest review first. Past those, halves of two of them joined."""
    index = json.loads((folder / "index.json").read_text())
    records, labels = [], []
    for name in sorted(index, key=lambda name: index[name]["records"]):
        if len(records) < size:
            entries = read_file(folder / f"{name}.csv.gz").entries
            records += [entry.record for entry in entries]
            labels += [entry.decision == "include" for entry in entries]
    real, generator = len(records), np.random.default_rng(0)
    for first in generator.integers(real, size=max(0, size - real)):
        # A neighbour is nearly always from the same review.
        one, other = records[first], records[(first + generator.integers(1, 50)) % real]
        abstract = one.abstract[: len(one.abstract) // 2] + other.abstract[len(other.abstract) // 2 :]
        records.append(Record(f"joined-{len(records)}", one.title, abstract, one.keywords))
        labels.append(labels[first])
    return records[:size], np.array(labels[:size])


def real_vectors(folder):
    from evisift_embedder.main import local_embedder

    records, _ = make_pool(folder, REALLY_EMBEDDED)
    texts = [Text(record_text(record.title, record.abstract)) for record in records]
    return local_embedder().embed(Job(LOCAL_TENANT, "benchmark", "minilm"), texts)


class ReusedVectors:
    """Stands in for an embedder with a full cache: each text gets the sum of two real vectors, chosen by its key."""

    def __init__(self, vectors):
        self._vectors = vectors

    def missing(self, job, keys):
        return []

    def lookup(self, job, keys):
        chosen = np.frombuffer(b"".join(keys), np.uint64).reshape(len(keys), 2) % len(self._vectors)
        return self._vectors[chosen[:, 0]] + self._vectors[chosen[:, 1]]


class Evisift:
    def __init__(self, sessions, embedder):
        self._learner = Learner(sessions, embedder, LearnerSettings())
        self._ranker = Ranker(sessions, self._learner, RankerSettings())

    def rank(self, version, count=10):
        return self._ranker.rank(SESSION, version, Listing.TO_SERVE, count)

    def rank_with_vectors(self, version, count=10):
        while not (ranking := self.rank(version, count)).vectors.in_use:
            assert not ranking.vectors.problem, ranking.vectors.problem
            time.sleep(0.05)
        return ranking


class Asreview:
    def __init__(self, records):
        import pandas as pd
        from asreview import ActiveLearningCycle
        from asreview.models.models import get_ai_config

        self._cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
        table = pd.DataFrame([(record.title, record.abstract) for record in records], columns=["title", "abstract"])
        self._features, self.feature_seconds = timed(self._cycle.transform, table)

    def rank(self, labels, voted):
        self._cycle.fit(self._features[np.flatnonzero(voted)], labels[voted].astype(int))
        pool = np.flatnonzero(~voted)
        return pool[self._cycle.rank(self._features[pool])]


def timed(function, *arguments):
    started = time.perf_counter()
    return function(*arguments), time.perf_counter() - started


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def measure(folder, size, retrains, vectors):
    """The row of the first table, and the rows of the second."""
    records, labels = make_pool(folder, size)
    sessions, embedder, voted = MemorySessions(), ReusedVectors(vectors), np.zeros(size, bool)
    sessions.create(SESSION, QUESTION, choose_model(), criteria=CRITERIA)
    version = sessions.add_records(SESSION, records)

    def vote(positions):
        voted[positions] = True
        return sessions.set_states(
            SESSION, {int(p): State.INCLUDED if labels[p] else State.EXCLUDED for p in positions}
        )

    def vote_up_to(votes):
        chosen = np.random.default_rng(votes).choice(np.flatnonzero(~voted), votes - voted.sum(), replace=False)
        return vote(chosen)

    threadpool_limits(1)
    before = psutil.Process().memory_info().rss
    evisift = Evisift(sessions, embedder)
    _, first_seconds = timed(evisift.rank, version)
    evisift.rank_with_vectors(vote_up_to(min(retrains)))
    megabytes = (peak_memory() - before) / 2**20
    asreview = Asreview(records)
    start = (
        f"| {size:,} | {first_seconds:.1f} s | {asreview.feature_seconds:.1f} s "
        f"| {first_seconds / asreview.feature_seconds:.2f} | {megabytes:,.0f} MB |"
    )

    rows = []
    for votes, rounds in retrains.items():
        ranking, ours, theirs = evisift.rank(vote_up_to(votes)), [], []
        for _ in range(rounds):
            version = vote(ranking.positions[:1])
            ranking, seconds = timed(evisift.rank, version)
            assert (ranking.version, ranking.vectors.in_use) == (version, True)
            ours.append(seconds)
            theirs.append(timed(asreview.rank, labels, voted)[1])
        rows.append(
            f"| {size:,} | {votes:,} | {1000 * median(ours):,.1f} ms | {1000 * median(theirs):,.0f} ms "
            f"| {median(ours) / median(theirs):.2f} | {agreement(evisift, Evisift(sessions, embedder), version)} |"
        )
    return start, rows


def agreement(warm, fresh, version):
    """Compares the order with that of a learner and a ranker that have never seen the session."""
    one, other = (each.rank_with_vectors(version, count=None) for each in (warm, fresh))
    shared = len(np.intersect1d(one.positions[:100], other.positions[:100]))
    gap = np.abs(one.scores[np.argsort(one.positions)] - other.scores[np.argsort(other.positions)]).max()
    return f"{shared} | {gap / one.scores.std():.0e}"


def in_new_process(function, *arguments):
    """So that what one step leaves in memory is not counted against the next."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="one small session")
    sizes = QUICK_SIZES if parser.parse_args().quick else SIZES
    folder = Path(os.environ.get("EVISIFT_TEST_DATA", "")) / "reviews"
    if not folder.is_dir():
        sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    vectors = in_new_process(real_vectors, folder)
    results = [in_new_process(measure, folder, size, retrains, vectors) for size, retrains in sizes.items()]

    print("| records | first ranking | ASReview's features | ratio | peak memory, learner and ranker |")
    print("| --- " * 5 + "|", *(start for start, _ in results), "", sep="\n")
    print(
        "| records | votes | fit and rank | ASReview | ratio | of the first 100, as from scratch "
        "| largest gap to a score from scratch, in standard deviations |"
    )
    print("| --- " * 7 + "|", *(row for _, rows in results for row in rows), sep="\n")


if __name__ == "__main__":
    main()
