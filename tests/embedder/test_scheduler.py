import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from prometheus_client import REGISTRY

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, ExhaustedError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder import scheduler as scheduling
from evisift_embedder.scheduler import Scheduler
from tests.support.processes import eventually


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


class GatedWork:
    """Waits for its gate, and notes what it was given."""

    def __init__(self, seen, clock=None, seconds=1, texts_per_turn=1):
        self.seen, self.clock, self.seconds, self.texts_per_turn = seen, clock or Clock(), seconds, texts_per_turn
        self.gate = threading.Event()

    def run(self, scheduler, texts):
        return scheduler.run(self, self.compute, texts, self.texts_per_turn)

    def compute(self, texts):
        self.seen += [text.first for text in texts]
        self.gate.wait(60)
        self.clock.now += self.seconds
        self.niceness = os.nice(0)
        if Text("bad") in texts:
            raise ValueError("a bad text")
        return np.array([[len(text.first)] for text in texts], np.float32)


def texts(prefix, count):
    return [Text(f"{prefix}{number:02}") for number in range(count)]


def backlog():
    return REGISTRY.get_sample_value("evisift_embedder_backlog_texts")


@pytest.fixture
def callers():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def test_jobs_get_equal_time_whatever_their_backlog_and_encoder(callers, monkeypatch):
    monkeypatch.setattr(scheduling, "time", clock := Clock())
    scheduler, seen = Scheduler(1, 100), []
    slow, quick = GatedWork(seen, clock, seconds=4), GatedWork(seen, clock, seconds=1)
    calls = [callers.submit(slow.run, scheduler, texts("s", 20))]
    eventually(lambda: seen)
    calls.append(callers.submit(quick.run, scheduler, texts("q", 8)))
    eventually(lambda: backlog() == 28)
    quick.gate.set()
    slow.gate.set()
    assert [len(call.result()) for call in calls] == [20, 8]
    assert "".join(text[0] for text in seen[:11]) == "sqqqqsqqqqs"


@pytest.mark.parametrize("texts_per_turn", [1, 3])
def test_a_text_that_two_calls_want_is_computed_once(callers, texts_per_turn):
    scheduler, work = Scheduler(2, 100), GatedWork(seen := [], texts_per_turn=texts_per_turn)
    first = callers.submit(work.run, scheduler, texts("t", 10) * 2)
    eventually(lambda: backlog() == 10)
    second = callers.submit(work.run, scheduler, [*texts("t", 10), Text("longer")])
    eventually(lambda: backlog() == 21)
    work.gate.set()
    assert (first.result(), second.result()) == ([[3]] * 20, [[3]] * 10 + [[6]])
    assert len(seen) == len(set(seen)) == 11


def test_abandoned_work_is_dropped_unless_another_call_wants_it(callers):
    scheduler, work = Scheduler(1, 100), GatedWork(seen := [])
    patient = callers.submit(work.run, scheduler, texts("t", 3))
    eventually(lambda: seen)
    with deadlines.within(0.01), pytest.raises(DeadlineError):
        work.run(scheduler, texts("t", 30))
    assert backlog() == 3
    work.gate.set()
    assert len(patient.result()) == 3
    work.run(scheduler, [Text("t29")])
    assert (seen, backlog()) == (["t00", "t01", "t02", "t29"], 0)


def test_a_full_queue_refuses_and_recovers(callers):
    scheduler, work = Scheduler(1, 10), GatedWork([])
    accepted = callers.submit(work.run, scheduler, texts("a", 8))
    eventually(lambda: backlog() == 8)
    with pytest.raises(ExhaustedError, match="8 texts waiting"):
        work.run(scheduler, texts("b", 3))
    work.gate.set()
    accepted.result()
    assert len(work.run(scheduler, texts("b", 3))) == 3


def test_a_failure_reaches_the_caller_and_spares_the_worker():
    scheduler, work = Scheduler(1, 10), GatedWork([])
    work.gate.set()
    with pytest.raises(ValueError, match="a bad text"):
        work.run(scheduler, [Text("a"), Text("bad"), Text("later")])
    assert work.run(scheduler, [Text("good")]) == [[4]]


def test_a_failure_reaches_every_call_that_wants_the_text(callers):
    scheduler, work = Scheduler(2, 10), GatedWork([])
    calls = [callers.submit(work.run, scheduler, [Text("bad")]) for _ in range(3)]
    eventually(lambda: backlog() == 3)
    work.gate.set()
    assert ([type(call.exception()) for call in calls], backlog()) == ([ValueError] * 3, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread a priority of its own")
def test_only_the_workers_run_at_low_priority():
    before, work = os.nice(0), GatedWork([])
    work.gate.set()
    work.run(Scheduler(1, 10, niceness=2), [Text("a")])
    assert (work.niceness, os.nice(0)) == (min(before + 2, 19), before)
