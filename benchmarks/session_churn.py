"""The memory of each service while 5,000 small sessions are created, used and deleted through `evisift serve`.

    python benchmarks/session_churn.py [--quick] [--sessions N]

Each has made-up records of its own and the preset `words`. Growth counts from the first reading after the start, by
which time the services have loaded their libraries.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
from served import SEEDED, print_table, serving

from evisift import Session
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.sessions import LoadedSession

SESSIONS, QUICK_SESSIONS = 5_000, 30
RECORDS, EARLIER_VOTES, VOTES = 100, 20, 2
READINGS, AT_ONCE = 10, 2


def serving_words():
    """`serving` copies the seeded vectors. The preset `words` needs none, so none may have been seeded."""
    (SEEDED / "vectors").mkdir(parents=True, exist_ok=True)
    return serving()


def megabytes_by_service(server):
    """The resident memory of each, with that of its workers."""
    found = {
        command[command.index("service") + 1]: [child, *child.children(recursive=True)]
        for child in psutil.Process(server.pid).children()
        if "service" in (command := child.cmdline())
    }
    return {name: sum(each.memory_info().rss for each in found[name]) / 2**20 for name in sorted(found)}


def service_ids(server):
    return {child.pid for child in psutil.Process(server.pid).children() if "service" in child.cmdline()}


def create_use_and_delete(client, number):
    pool = generated_pool(RECORDS, 0, number)
    name = client.create_session(Session(question=pool.question, preset="words")).name
    session = LoadedSession(client, name, pool.relevant)
    session.upload(pool)
    session.cast_earlier_votes(pool, EARLIER_VOTES, seed=number)
    for _ in range(VOTES):
        answer = client.next_records(name, "reviewer", max_wait=60)
        assert not answer.stale
        client.submit_votes(name, "reviewer", [session.vote_on(answer.candidates[0].record.record_id)])
    client.get_progress(name)
    client.delete_session(name)


def readings(server, sessions):
    """The sessions done so far, the seconds that they took, and the services' memory."""
    started, done, services = time.monotonic(), 0, service_ids(server)
    yield 0, 0, megabytes_by_service(server)
    with server.target.client() as client, ThreadPoolExecutor(AT_ONCE) as threads:
        for until in (sessions * reading // READINGS for reading in range(1, READINGS + 1)):
            list(threads.map(partial(create_use_and_delete, client), range(done, until)))
            assert service_ids(server) == services, "A service was restarted, which hides its growth."
            yield (done := until), time.monotonic() - started, megabytes_by_service(server)


def growth_row(label, first, last):
    (start, _, before), (end, _, after) = first, last
    growth = {name: f"{1024 * (after[name] - before[name]) / (end - start):+,.1f} kB" for name in after}
    return {"growth for each session": f"{label}, {start:,} to {end:,}", **growth}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="small and short, to see that it runs")
    parser.add_argument("--sessions", type=int, metavar="N", help=f"{SESSIONS:,} by default")
    flags = parser.parse_args()
    if flags.sessions is not None and flags.sessions < READINGS:
        parser.error(f"--sessions must be {READINGS} or more")
    with serving_words() as server:
        taken = list(readings(server, flags.sessions or (QUICK_SESSIONS if flags.quick else SESSIONS)))
    print_table(
        [
            {
                "sessions": f"{done:,}",
                "seconds": f"{seconds:,.0f}",
                **{name: f"{mb:,.0f} MB" for name, mb in memory.items()},
            }
            for done, seconds, memory in taken
        ]
    )
    # A cache that fills and then holds shows in the first row only. A leak shows in both.
    print_table(
        [growth_row("throughout", taken[1], taken[-1]), growth_row("second half", taken[READINGS // 2], taken[-1])]
    )


if __name__ == "__main__":
    main()
