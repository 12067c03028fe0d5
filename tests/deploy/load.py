"""Reviewers who go on screening whatever happens, and remember every vote that was acknowledged."""

import random
import threading
import time
from collections import Counter

from evisift import Decision, Session, Vote
from evisift_cli.loadtest.generated import generated_pool
from tests.support.processes import eventually


def new_session(client, pool, preset="default"):
    session = client.create_session(Session(question=pool.question, preset=preset)).name
    client.add_records(session, pool.records)
    return session


def made_up_pool(size):
    """Its texts are in no vector cache yet."""
    return generated_pool(size, random.getrandbits(32))


def vote_on(record_id, relevant=()):
    decision = Decision.DECISION_INCLUDE if record_id in relevant else Decision.DECISION_EXCLUDE
    return Vote(record_id=record_id, decision=decision)


def embedding(client, session):
    return client.get_progress(session).embedding


def wait_for_vectors(client, session, seconds=300):
    eventually(lambda: embedding(client, session).in_use or time.sleep(0.2), seconds)


class Load:
    def __init__(self, client, session, relevant, reviewers=3, think_seconds=0.2):
        self.session = session
        self._client, self._relevant, self._think_seconds = client, relevant, think_seconds
        self._stopping = threading.Event()
        self._errors = []
        self._earlier = self._stored()
        self._acknowledged = []
        # For each reviewer, the votes that their next ranking reflected: when each was sent, and when that came.
        self._fresh = {f"reviewer-{number}": [] for number in range(reviewers)}
        self._threads = [threading.Thread(target=self._screen, args=(name,), daemon=True) for name in self._fresh]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, failed, *exception):
        """Checks that no reviewer saw an error, and that the store holds each acknowledged vote once and no other."""
        self._stopping.set()
        if not failed:
            for thread in self._threads:
                thread.join()
            assert not self._errors
            assert self._stored() == self._earlier + Counter(self._acknowledged)

    @property
    def votes(self):
        return len(self._acknowledged)

    def wait_for_votes(self, count=10):
        wanted = self.votes + count
        self._wait(lambda: self.votes >= wanted)

    def wait_for_fresh(self, since=None):
        """Seconds until every reviewer saw a vote that they cast after `since`, or after now, in their ranking."""
        since = since or time.monotonic()

        def first(turns):
            return self._wait(lambda: next((got for began, got in turns if began > since), None))

        return max(map(first, self._fresh.values())) - since

    def _wait(self, condition):
        result = eventually(lambda: self._errors or condition())
        assert not self._errors
        return result

    def _stored(self):
        return Counter((vote.reviewer, vote.record_id, vote.decision) for vote in self._client.list_votes(self.session))

    def _screen(self, reviewer):
        try:
            answer = self._client.next_records(self.session, reviewer)
            while not self._stopping.wait(random.uniform(0, 2 * self._think_seconds)):
                vote, began = vote_on(answer.candidates[0].record.record_id, self._relevant), time.monotonic()
                version = self._client.submit_votes(self.session, reviewer, [vote]).version
                self._acknowledged.append((reviewer, vote.record_id, vote.decision))
                answer = self._client.next_records(self.session, reviewer)
                if not answer.stale and answer.ranking_version >= version:
                    self._fresh[reviewer].append((began, time.monotonic()))
        except Exception as error:
            self._errors.append(error)
