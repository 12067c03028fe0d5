"""Screens a review from a pod, through the gateway's Service: `reviewers.py ADDRESS [FILE]`.

It answers each line of input once every reviewer has had a fresh ranking. When input ends, it screens to the stop.
A call that fails after the client's retries, or a vote that is lost or doubled, ends it with an error.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

from evisift import Client
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.pools import Pool, file_pool
from tests.deploy.load import Load, new_session, vote_on, wait_for_vectors

_MADE_UP_RECORDS = 2500
_THINK_SECONDS = 2


def answer(**figures: float) -> None:
    print(json.dumps(figures), flush=True)


def stored_votes(client: Client, session: str) -> Counter[tuple[str, int]]:
    return Counter((vote.record_id, vote.decision) for vote in client.list_votes(session))


def screen_to_the_stop(client: Client, session: str, pool: Pool) -> None:
    wait_for_vectors(client, session, 1200)
    expected = stored_votes(client, session)
    while not client.get_progress(session).calibrated.safe_to_stop:
        served = client.next_records(session, "last", 20, max_wait=60).candidates
        # What the other reviewers still hold is not served.
        record_ids = [each.record.record_id for each in served]
        record_ids += client.list_records_to_read(session, "calibrated").record_ids[:5]
        votes = [vote_on(record_id, pool.relevant) for record_id in dict.fromkeys(record_ids)]
        if votes:
            client.submit_votes(session, "last", votes)
        expected.update((vote.record_id, vote.decision) for vote in votes)
        time.sleep(0.1)
    assert stored_votes(client, session) == expected, "the store does not hold the acknowledged votes"
    found = pool.relevant & {record_id for record_id, _ in expected}
    answer(records=len(pool.records), votes=expected.total(), relevant=len(pool.relevant), found=len(found))


def main(address: str, review: str = "") -> None:
    pool = file_pool(Path(review), None, 0) if review else generated_pool(_MADE_UP_RECORDS, 0)
    authority = Path("/tls/ca.crt").read_bytes()
    with Client(address, api_key=os.environ["EVISIFT_API_KEY"], tls=authority) as client:
        session = new_session(client, pool)
        with Load(client, session, pool.relevant, think_seconds=_THINK_SECONDS) as load:
            for _ in sys.stdin:
                answer(seconds_to_fresh=round(load.wait_for_fresh(), 1), votes=load.votes)
        screen_to_the_stop(client, session, pool)


if __name__ == "__main__":
    main(*sys.argv[1:])
