"""Times what the stop costs: votes with and without polled progress, and a vote to a fresh verdict and countdown.

    EVISIFT_TEST_DATA=... python benchmarks/stop_latency.py [--quick]

The earlier votes follow the replay, as a real team's do, so that each vote falls where the replay has work to do.
Turns with and without polling alternate in one session, so that noise falls on both.
"""

import gc
import time
from statistics import median

from served import PATIENCE_SECONDS, as_pool, is_quick, print_table, seeded_records, serving

from evisift import Decision, Vote
from evisift_cli.loadtest.report import percentiles_ms
from evisift_cli.loadtest.reviewers import Load, drive
from evisift_cli.loadtest.sessions import own_session

# Records, and the numbers of labels at which to measure.
SIZES, QUICK_SIZES = {10_000: (1_000, 5_000), 100_000: (5_000,)}, {2_000: (400,)}
TURN_SECONDS, THINK_SECONDS, POLL_SECONDS = 4, 0.1, 1
TIMED_VOTES = 3


def read_up_to(client, session, count):
    while (left := count - len(session.acknowledged)) > 0:
        page = min(left, max(20, len(session.acknowledged) // 5))
        cast(client, session, [session.vote_on(each) for each in next_ids(client, session, page)])


def next_ids(client, session, count):
    served = client.next_records(session.name, "earlier", min(count, 1000), max_wait=600).candidates
    return [each.record.record_id for each in served]


def cast(client, session, votes):
    client.submit_votes(session.name, "earlier", votes)
    session.acknowledged += [("earlier", each.record_id, each.decision) for each in votes]


def until_fresh(client, session):
    """Seconds until GetProgress gives a fresh verdict, and until it gives the countdown too."""
    started, verdict = time.perf_counter(), None
    while True:
        progress = client.get_progress(session.name)
        verdict = verdict or (not progress.stale and time.perf_counter() - started)
        if verdict and not progress.counting:
            return verdict, time.perf_counter() - started
        time.sleep(0.05)


def catch_up(client, session):
    """Read the gaps that the team has passed over, so that the replay stands where the team does."""
    for _ in range(3):
        until_fresh(client, session)
        gaps = client.list_records_to_read(session.name, "calibrated").record_ids[: len(session.acknowledged) // 15]
        cast(client, session, [session.vote_on(each) for each in gaps])


def freshness(client, session):
    includes, changes = [], []
    early = [each for _, each, decision in session.acknowledged if decision == Decision.DECISION_INCLUDE]
    for turn in range(TIMED_VOTES):
        gap = client.list_records_to_read(session.name, "calibrated").record_ids[0]
        cast(client, session, [Vote(record_id=gap, decision=Decision.DECISION_INCLUDE)])
        includes.append(until_fresh(client, session))
        if turn < 2:
            # The worst case: all of the replay is done again.
            cast(
                client,
                session,
                [Vote(record_id=early[0], decision=Decision.DECISION_INCLUDE if turn else Decision.DECISION_EXCLUDE)],
            )
            changes.append(until_fresh(client, session))
    return {
        f"{vote}: {what}": f"{summary(times):.1f} s"
        for vote, timed, summary in (("an include", includes, median), ("the first include changed", changes, max))
        for what, times in zip(("verdict", "countdown"), zip(*timed, strict=True), strict=True)
    }


def latency(target, client, session, turns):
    def poll():
        end = time.monotonic() + TURN_SECONDS
        while (now := time.monotonic()) < end:
            client.get_progress(session.name)
            time.sleep(max(0, now + POLL_SECONDS - time.monotonic()))

    quiet, polled = [], []
    for turn in range(turns):
        for timings, during in ((quiet, lambda: time.sleep(TURN_SECONDS)), (polled, poll)):
            seen = drive(target, [session], Load(1, THINK_SECONDS, TURN_SECONDS, seed=turn), during)
            assert not seen.failures, seen.failures[0]
            assert not any(seen.stale)
            timings += seen.fresh
        # So that no countdown runs on into the next quiet turn.
        until_fresh(client, session)
    quiet, polled = percentiles_ms(quiet), percentiles_ms(polled)
    return {
        "vote to fresh record": f"{quiet['p50']:.1f} ms",
        "polled": f"{polled['p50']:.1f} ms",
        "ratio": f"{polled['p50'] / quiet['p50']:.2f}",
        "ratio at p95": f"{polled['p95'] / quiet['p95']:.2f}",
    }


def main():
    sizes = QUICK_SIZES if is_quick(__doc__) else SIZES
    records, labels = seeded_records(max(sizes))
    for size, label_counts in sizes.items():
        pool = as_pool(records[:size], labels[:size])
        # Each turn ends with a countdown, which takes long in a large session.
        turns = 8 if size <= 10_000 else 2
        gc.freeze()
        with serving() as server, own_session(server.target, pool) as session, server.target.client() as client:
            session.upload(pool)
            session.await_vectors(PATIENCE_SECONDS)
            for count in label_counts:
                read_up_to(client, session, int(count / 1.2))
                catch_up(client, session)
                start = {"records": f"{size:,}", "labels": f"{len(session.acknowledged):,}"}
                print_table([start | freshness(client, session) | latency(server.target, client, session, turns)])


if __name__ == "__main__":
    main()
