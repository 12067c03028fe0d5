"""100 reviewers over 20 sessions of 5,000 records, a vote every 5 seconds each, in open loop for 5 minutes.

    EVISIFT_TEST_DATA=... python benchmarks/many_reviewers.py [--quick]

It is the load test, run against `evisift serve` with real records and their vectors in place.
"""

import gc
import sys
from dataclasses import replace

from served import as_pool, is_quick, seeded_records, serving

from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.report import Thresholds, as_text, summarise
from evisift_cli.loadtest.reviewers import Load
from evisift_cli.loadtest.run import Preparation, prepare

# Sessions, records in each, earlier votes in each, and the load.
FULL = 20, 5_000, 500, Load(reviewers=100, think_seconds=5, duration_seconds=300, open_loop=True)
QUICK = 2, 1_000, 100, Load(reviewers=10, think_seconds=5, duration_seconds=15, open_loop=True)
THRESHOLDS = Thresholds(p99_ms=250, stale_share=0.01, errors=0)


def main():
    sessions, size, votes, load = QUICK if is_quick(__doc__) else FULL
    records, labels = seeded_records(sessions * size)
    pools = (as_pool(records[at : at + size], labels[at : at + size]) for at in range(0, sessions * size, size))
    gc.freeze()
    with (
        serving() as server,
        MemoryWatch(server.pid) as memory,
        prepare(server.target, pools, Preparation(earlier_votes=votes, wait_for_vectors=True), load) as prepared,
    ):
        outcome = prepared.measure(load)
    assert outcome.sessions_with_vectors == sessions
    report = summarise(replace(outcome, peak_memory_bytes=memory.peak_bytes), THRESHOLDS)
    print(as_text(report))
    sys.exit(not report["passed"])


if __name__ == "__main__":
    main()
