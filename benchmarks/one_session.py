"""Times a first ranking, and a vote or an added record to the next fresh one, through the gateway beside ASReview.

    EVISIFT_TEST_DATA=... python benchmarks/one_session.py [--quick]

Each size gets a new `evisift serve`. The two take turns on the same labels, so that noise falls on both.
"""

import gc
import time
import uuid
from collections import Counter
from statistics import median
from typing import NamedTuple

import numpy as np
from retrain import Asreview, timed
from served import as_pool, bring_into_use, is_quick, print_table, seeded_records, serving

from evisift import Record
from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.report import percentiles_ms
from evisift_cli.loadtest.reviewers import Load, drive
from evisift_cli.loadtest.sessions import own_session


class Size(NamedTuple):
    records: int
    votes: int
    seconds_per_turn: float
    peer_retrains_per_turn: int


SIZES = [Size(10_000, 1_000, 2, 8), Size(100_000, 5_000, 5, 2)]
QUICK_SIZES = [Size(2_000, 200, 0.5, 2)]
TURNS = ADDED = 5
# Enough for the server to fall idle, and too little to hide work in.
THINK_SECONDS = 0.01


def measure(size, records, labels):
    """A row for each of the three tables."""
    pool, asreview = as_pool(records, labels), Asreview(records)
    # A collection of all these records would stall the reviewer, and count against the server.
    gc.freeze()
    with serving() as server, MemoryWatch(server.pid) as memory, own_session(server.target, pool) as session:
        upload, first_ranking = session.upload(pool), session.await_ranking()
        bring_into_use(session, pool, size.votes)
        before = server.cpu_seconds()
        turns, theirs = take_turns(server.target, session, asreview, labels, size)
        cpu_seconds = Counter(server.cpu_seconds())
        cpu_seconds.subtract(before)
        with server.target.client() as client:
            added = [add_one(client, session, records, number) for number in range(ADDED)]
            assert session.lost_votes(client) == 0
    start = {
        "records": f"{size.records:,}",
        "upload": f"{upload:.1f} s",
        "first ranking": f"{first_ranking:.1f} s",
        "ASReview's features": f"{asreview.feature_seconds:.1f} s",
        "ratio": f"{first_ranking / asreview.feature_seconds:.2f}",
        "ratio with the upload": f"{(upload + first_ranking) / asreview.feature_seconds:.2f}",
        "peak memory, all services": f"{memory.peak_bytes / 2**20:,.0f} MB",
        "above idle": f"{(memory.peak_bytes - memory.first_bytes) / 2**20:,.0f} MB",
    }
    latency = latency_row(size, turns, theirs, added)
    return start, latency, cost_row(size, turns, cpu_seconds)


def take_turns(target, session, asreview, labels, size):
    turns, theirs, voted = [], [], np.zeros(size.records, bool)
    for turn in range(TURNS):
        turns.append(seen := drive(target, [session], Load(1, THINK_SECONDS, size.seconds_per_turn, seed=turn)))
        assert not seen.failures, seen.failures[0]
        assert not any(seen.stale)
        voted[[int(record_id) for _, record_id, _ in session.acknowledged]] = True
        theirs += [timed(asreview.rank, labels, voted)[1] for _ in range(size.peer_retrains_per_turn)]
    return turns, theirs


def add_one(client, session, records, number):
    """Seconds from adding a record, which the encoder has never seen, to a ranking that has it."""
    like = records[-1 - number]
    record = Record(record_id=f"added-{number}", title=f"{like.title} {uuid.uuid4()}", abstract=like.abstract)
    started = time.perf_counter()
    client.add_records(session.name, [record])
    answer = client.next_records(session.name, f"reviewer of {record.record_id}", max_wait=60)
    seconds = time.perf_counter() - started
    assert not answer.stale
    # For the work that follows in the background.
    time.sleep(2)
    return seconds


def latency_row(size, turns, theirs, added):
    fresh = [timing for seen in turns for timing in seen.fresh]
    ours, peer = percentiles_ms(fresh), 1000 * median(theirs)
    return {
        "records": f"{size.records:,}",
        "votes": f"{size.votes:,} to {size.votes + len(fresh):,}",
        "vote to fresh record, median": f"{ours['p50']:.1f} ms",
        "ASReview in process": f"{peer:,.0f} ms",
        "ratio": f"{ours['p50'] / peer:.2f}",
        "p99": f"{ours['p99']:.1f} ms",
        "one record added": f"{1000 * median(added):,.0f} ms",
        "in votes": f"{1000 * median(added) / ours['p50']:.1f}",
        "p99 / median": f"{ours['p99'] / ours['p50']:.1f}",
    }


def cost_row(size, turns, cpu_seconds):
    votes = sum(len(seen.fresh) for seen in turns)
    medians = {
        part: percentiles_ms(timing for seen in turns for timing in getattr(seen, part))["p50"]
        for part in ("acknowledged", "fit", "rank")
    }
    cpu_seconds = {**cpu_seconds, "client": sum(seen.own_cpu_seconds for seen in turns)}
    return {
        "records": f"{size.records:,}",
        **{f"{part}, median": f"{figure:.1f} ms" for part, figure in medians.items()},
        **{f"{name} CPU": f"{1000 * seconds / votes:.1f} ms" for name, seconds in sorted(cpu_seconds.items())},
    }


def main():
    sizes = QUICK_SIZES if is_quick(__doc__) else SIZES
    records, labels = seeded_records(sizes[-1].records)
    results = [measure(size, records[: size.records], labels[: size.records]) for size in sizes]
    for rows in zip(*results, strict=True):
        print_table(rows)


if __name__ == "__main__":
    main()
