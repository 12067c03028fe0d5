"""One session of 1,000,000 made-up records with the preset `words`, beside one of 100,000.

    python benchmarks/million.py [--quick] [--records N]

Each gets a new `evisift serve`. The records are made as they are sent, and the time that this takes is shown.
"""

import argparse
import random
import sys
import time
from dataclasses import replace
from typing import NamedTuple

from served import print_table
from session_churn import megabytes_by_service, service_ids, serving_words

from evisift import Record, Session
from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.generated import generated_stream
from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.report import percentiles_ms
from evisift_cli.loadtest.reviewers import drive
from evisift_cli.loadtest.sessions import LoadedSession


class Scale(NamedTuple):
    baseline: int
    records: int
    # Under 5% of the baseline, past which the stop's replay would slow its votes and flatter the ratio.
    earlier_votes: int
    seconds: float


class Result(NamedTuple):
    row: dict
    vote_ms: float
    peak_bytes: int


FULL, QUICK = Scale(100_000, 1_000_000, 4_000, 15), Scale(1_000, 10_000, 20, 1)
THINK_SECONDS, TIMEOUT_SECONDS = 0.02, 120
TARGET_BYTES, TARGET_RATIO = 8 * 10**9, 10


def measure(size, scale):
    pool, records = generated_stream(size, seed=0)
    with serving_words() as server, MemoryWatch(server.pid) as memory, server.target.client() as client:
        services = service_ids(server)
        # The store is thrown away, so no time goes to deleting the session.
        name = client.create_session(Session(question=pool.question, preset="words")).name
        session, cpu_started = LoadedSession(client, name, pool.relevant), time.thread_time()
        upload = session.upload(replace(pool, records=records))
        own_cpu = time.thread_time() - cpu_started
        first_ranking = session.await_ranking()
        voted = [Record(record_id=str(at + 1)) for at in random.Random(0).sample(range(size), scale.earlier_votes)]
        session.cast_earlier_votes(replace(pool, records=voted), len(voted), seed=0)
        session.await_ranking()
        seen = drive(server.target, [session], Load(1, THINK_SECONDS, scale.seconds, timeout_seconds=TIMEOUT_SECONDS))
        assert not seen.failures, seen.failures[0]
        assert session.lost_votes(client) == 0
        assert service_ids(server) == services, "A service was restarted. Did it run out of memory?"
        at_the_end = megabytes_by_service(server)
    fresh = percentiles_ms(seen.fresh)
    row = {
        "records": f"{size:,}",
        "upload": f"{upload:,.1f} s",
        "of which the client's CPU": f"{own_cpu:,.1f} s",
        "first ranking": f"{first_ranking:,.1f} s",
        "votes timed": f"{len(seen.fresh):,}",
        "vote to fresh record, median": f"{fresh['p50']:,.1f} ms",
        "p99": f"{fresh['p99']:,.1f} ms",
        "stale": sum(seen.stale),
        "peak memory, all services": f"{memory.peak_bytes / 2**20:,.0f} MB",
        **{f"{service} at the end": f"{megabytes:,.0f} MB" for service, megabytes in at_the_end.items()},
    }
    return Result(row, fresh["p50"], memory.peak_bytes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="small and short, to see that it runs")
    parser.add_argument("--records", type=int, metavar="N", help=f"in the large session, {FULL.records:,} by default")
    flags = parser.parse_args()
    scale = QUICK if flags.quick else FULL
    if flags.records is not None and flags.records < scale.baseline:
        parser.error(f"--records must be at least the {scale.baseline:,} that it is compared with")
    small, large = measure(scale.baseline, scale), measure(flags.records or scale.records, scale)
    print_table([small.row, large.row])
    ratio = large.vote_ms / small.vote_ms
    print(f"A vote costs {ratio:.1f} times as much in the large session.")
    if ratio > TARGET_RATIO or large.peak_bytes >= TARGET_BYTES:
        sys.exit(f"The targets are at most {TARGET_RATIO} times, and under {TARGET_BYTES / 10**9:g} GB.")


if __name__ == "__main__":
    main()
