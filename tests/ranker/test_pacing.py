import numpy as np
import pytest

from evisift_ranker.stopping import pacing


class Clock:
    def __init__(self):
        self.now, self.rests = 0.0, []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.rests.append(seconds)
        self.now += seconds

    def steps(self, seconds):
        while True:
            self.now += seconds
            yield np.arange(3)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := Clock())
    return clock


def test_a_countdown_rests_only_while_records_are_being_served(clock):
    pace = pacing.Pacing()
    walk = pace.to_the_stop(clock.steps(0.2), None)
    next(walk)
    assert clock.rests == []

    pace.note_serving()
    for _ in range(10):
        next(walk)
    assert clock.rests == pytest.approx([0.4, 0.4])


def test_countdowns_share_one_allowance_and_give_it_back(clock):
    pace = pacing.Pacing()
    first, second = (pace.to_the_stop(clock.steps(0.1), None) for _ in range(2))
    next(first)
    pace.note_serving()
    next(second)
    first.close()
    next(second)
    assert clock.rests == pytest.approx([0.5, 0.2])
