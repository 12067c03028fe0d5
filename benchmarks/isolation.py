"""Times one session's votes while another session of the same server does something heavy.

    EVISIFT_TEST_DATA=... python benchmarks/isolation.py [--quick]

The watched session has five reviewers in open loop, ten votes a second in all, so a stall counts against every vote
that was due during it.
"""

import csv
import gc
import gzip
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from served import as_pool, is_quick, print_table, seeded_records, serving, session_in_use

from evisift import ModelOverrides
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.report import percentiles_ms
from evisift_cli.loadtest.reviewers import Load, drive
from evisift_cli.loadtest.sessions import own_session


class Scale(NamedTuple):
    watched: int
    uploaded: int
    in_file: int
    # For the work that has no end of its own.
    seconds: float


FULL, QUICK = Scale(5_000, 100_000, 20_000, 20), Scale(1_000, 10_000, 2_000, 5)
WATCHED_LOAD = Load(reviewers=5, think_seconds=0.5, duration_seconds=600, open_loop=True)


def other_work(target, scale, records, labels):
    """Prepares each kind of work, and yields its name and a function that does it."""
    yield "does nothing", lambda: time.sleep(scale.seconds)

    pool = as_pool(records, labels)
    with ExitStack() as kept:
        session = kept.enter_context(own_session(target, pool))
        yield f"uploads {scale.uploaded:,} records", lambda: session.upload(pool)
        yield "builds their features", session.await_ranking
        yield "is deleted with them", kept.close

    with own_session(target, pool, deduplicate=True) as session, target.client() as client, TemporaryDirectory() as at:
        path = write_file(Path(at), pool.records[: scale.in_file])
        yield f"imports a file of {scale.in_file:,}, finding duplicates", lambda: client.import_file(session.name, path)

    pool = as_pool(records[: scale.watched], labels[: scale.watched])
    with session_in_use(target, pool, scale.watched // 2, overrides=ModelOverrides(classifier="rf")) as session:
        yield "refits a random forest without pause", lambda: drive(target, [session], Load(1, 0, scale.seconds))

    pool = generated_pool(scale.in_file, seed=0)
    with own_session(target, pool) as session, target.client() as client:
        session.upload(pool)
        session.await_ranking()

        def embed():
            before = client.get_progress(session.name).embedding.done
            time.sleep(scale.seconds)
            assert before < client.get_progress(session.name).embedding.done < len(pool.records)

        yield f"has {scale.in_file:,} records to embed", embed


def write_file(folder, records):
    with gzip.open(path := folder / "records.csv.gz", "wt", 1, encoding="utf-8", newline="") as file:
        rows = ((record.record_id, record.title, record.abstract) for record in records)
        csv.writer(file).writerows([("record_id", "title", "abstract"), *rows])
    return path


def measure(target, watched, name, work):
    def work_and_pause():
        work()
        # So that even the shortest work meets a vote of each reviewer.
        time.sleep(WATCHED_LOAD.think_seconds)

    seen = drive(target, [watched], WATCHED_LOAD, during=work_and_pause)
    return {
        "while another session": name,
        "for": f"{seen.seconds:.0f} s",
        "votes": len(seen.acknowledged),
        "acknowledged, p99": f"{percentiles_ms(seen.acknowledged)['p99']:,.0f} ms",
        **{
            f"fresh, {percentile}": f"{figure:,.0f} ms"
            for percentile, figure in percentiles_ms(seen.fresh).items()
            if percentile != "p95"
        },
        "stale": sum(seen.stale),
        "errors": len(seen.failures),
    }


def main():
    scale = QUICK if is_quick(__doc__) else FULL
    records, labels = seeded_records(scale.uploaded)
    pool = as_pool(records[: scale.watched], labels[: scale.watched])
    gc.freeze()
    with serving() as server, session_in_use(server.target, pool, scale.watched // 10) as watched:
        rows = [
            measure(server.target, watched, name, work)
            for name, work in other_work(server.target, scale, records, labels)
        ]
        with server.target.client() as client:
            assert watched.lost_votes(client) == 0
    print_table(rows)


if __name__ == "__main__":
    main()
