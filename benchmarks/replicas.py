"""100 reviewers on PostgreSQL and two replicas of each service, while other sessions are created and filled.

    python benchmarks/replicas.py [--quick]

The rendered chart runs as local processes, which needs the programs of .ci/install-tools on PATH. Each reviewer votes
every 5 seconds, in open loop. The records are made up and the preset is `words`, so that nothing waits for vectors.
The planner's statistics date from before the new sessions, and each of those is screened as soon as it is filled.
"""

import gc
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import psycopg
from served import is_quick, print_table

from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.report import Thresholds, as_text, shown, summarise
from evisift_cli.loadtest.run import Preparation, prepare
from evisift_cli.target import Target
from tests.deploy.cluster import Cluster
from tests.support.postgres import Postgres


class Scale(NamedTuple):
    sessions: int
    new_sessions: int
    records: int
    earlier_votes: int
    load: Load


FULL = Scale(10, 6, 5_000, 500, Load(reviewers=100, think_seconds=5, duration_seconds=90, open_loop=True))
QUICK = Scale(2, 2, 500, 50, Load(reviewers=10, think_seconds=5, duration_seconds=10, open_loop=True))
NEW_SESSION_LOAD = Load(reviewers=1, think_seconds=0.5, duration_seconds=2, open_loop=True)
THRESHOLDS = Thresholds(p99_ms=250, stale_share=0, errors=0)


@contextmanager
def replicas():
    """The gateways, between which calls take turns, and the database's URL."""
    postgres = Postgres()
    try:
        url = postgres.new_database()
        with TemporaryDirectory() as folder, Cluster(Path(folder), url, {"logLevel": "WARNING"}) as cluster:
            assert {len(pods) for pods in cluster.pods.values()} == {2}
            yield Target("ipv4:" + ",".join(pod.address for pod in cluster.pods["gateway"]), cluster.key), url
    finally:
        postgres.remove()


def screen_new_sessions(target, pools, seconds, kept):
    """Spreads them over `seconds`, and yields a report for each."""
    started = time.monotonic()
    for number, pool in enumerate(pools, 1):
        prepared = kept.enter_context(prepare(target, [pool], Preparation("words"), NEW_SESSION_LOAD))
        yield summarise(prepared.measure(NEW_SESSION_LOAD), THRESHOLDS)
        time.sleep(max(0, started + seconds * number / len(pools) - time.monotonic()))


def row(name, report):
    return {
        "sessions": name,
        "upload": f"{report['slowest_upload_seconds']:.1f} s",
        "first ranking": f"{report['slowest_first_ranking_seconds']:.1f} s",
        "votes": f"{report['votes']:,}",
        "fresh record, p99": shown(report["latency_ms"]["vote_to_fresh_ranking"]["p99"], "{:,.0f} ms"),
        "stale": shown(report["stale_share"], "{:.2%}"),
        "errors": report["errors"],
        "lost votes": shown(report["lost_votes"], "{:,}"),
        "passed": "yes" if report["passed"] else "no",
    }


def main():
    scale = QUICK if is_quick(__doc__) else FULL
    pools = [generated_pool(scale.records, 0, number) for number in range(scale.sessions + scale.new_sessions)]
    gc.freeze()
    with replicas() as (target, url), ExitStack() as kept:
        preparation = Preparation("words", scale.earlier_votes)
        prepared = kept.enter_context(prepare(target, pools[: scale.sessions], preparation, scale.load))
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ANALYZE")
        new, screening = [], screen_new_sessions(target, pools[scale.sessions :], scale.load.duration_seconds, kept)
        report = summarise(prepared.measure(scale.load, during=lambda: new.extend(screening)), THRESHOLDS)
    print(as_text(report), end="\n\n")
    print_table([row(f"the first {scale.sessions}", report), *(row("a new one", each) for each in new)])
    sys.exit(not all(each["passed"] for each in (report, *new)))


if __name__ == "__main__":
    main()
