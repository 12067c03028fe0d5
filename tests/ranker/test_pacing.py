import numpy as np
import pytest

from evisift_ranker.stopping import pacing


class Clock:
    def __init__(self):
        self.now = self.rested = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.rested += seconds
        self.now += seconds

    def steps(self, seconds):
        while True:
            self.now += seconds
            yield np.arange(3)

    def rest_in(self, walk):
        self.rested = 0.0
        next(walk)
        return pytest.approx(self.rested, abs=0.021)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := Clock())
    return clock


@pytest.mark.parametrize(("rankings", "rest"), [(0, 0), (1, 0.08), (5, 0.4), (10, 0.8), (500, 0.8)])
def test_a_countdown_rests_longer_the_more_rankings_are_being_served(clock, rankings, rest):
    pace = pacing.Pacing()
    for _ in range(rankings):
        pace.note_serving()
    assert clock.rest_in(pace.to_the_stop(clock.steps(0.04), None)) == rest


def test_a_rest_ends_with_the_rush(clock):
    pace = pacing.Pacing()
    walk = pace.to_the_stop(clock.steps(0.3), None)
    for _ in range(10):
        pace.note_serving()
    assert [clock.rest_in(walk), clock.rest_in(walk)] == [0.7, 0]


def test_countdowns_share_one_allowance_and_give_it_back(clock):
    pace = pacing.Pacing()
    first, second = (pace.to_the_stop(clock.steps(0.1), None) for _ in range(2))
    next(first)
    pace.note_serving()
    assert clock.rest_in(second) == 0.5
    first.close()
    assert clock.rest_in(second) == 0.2
