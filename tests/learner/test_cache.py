import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from prometheus_client import REGISTRY

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, ExhaustedError, NotFoundError
from evisift.internal.session.labels import State
from evisift_learner.classifiers import CLASSIFIERS
from evisift_learner.classifiers.base import ClassifierKind
from evisift_learner.classifiers.ridge import Ridge
from tests.support.learning import Screening, made_up_records

HELD = "tfidf/held/relevance"


@pytest.fixture
def held(monkeypatch):
    """A classifier that fits only once it is released."""

    class Held(Ridge):
        begun, released, label_counts, failures = threading.Event(), threading.Event(), [], []

        def fit(self, labels, seed):
            self.label_counts.append(len(labels.positions))
            self.begun.set()
            self.released.wait()
            if self.failures:
                raise self.failures.pop()
            return super().fit(labels, seed)

    monkeypatch.setitem(CLASSIFIERS, "held", ClassifierKind(Held))
    yield Held
    Held.released.set()


def begin_fit(screening, held):
    with pytest.raises(DeadlineError), deadlines.within(0.01):
        screening.scores()
    held.begun.wait()
    return screening


def metric(name, **labels):
    return REGISTRY.get_sample_value(name, labels) or 0


def test_votes_during_a_fit_get_one_more_fit_between_them(held):
    screening = begin_fit(Screening(HELD), held)
    versions = [screening.vote([position]).version for position in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(screening.learner.score, screening.name, version) for version in versions]
        held.released.set()
    assert [answer.result().version for answer in answers] == [versions[-1]] * 8
    assert held.label_counts == [0, 8]


def test_work_goes_on_past_the_deadline(held):
    screening = begin_fit(Screening(HELD), held)
    held.released.set()
    assert screening.predicted() is not None
    assert held.label_counts == [0]


def test_a_slow_session_holds_up_no_other(held):
    slow = begin_fit(Screening(HELD), held)
    other = Screening(beside=slow, name="sessions/b").vote(range(5))
    assert other.scores().version == other.version


def test_past_the_limit_of_fits_another_is_refused(held):
    slow = begin_fit(Screening(HELD, max_concurrent_fits=1), held)
    other = Screening(beside=slow, name="sessions/b")
    with pytest.raises(ExhaustedError, match="EVISIFT_MAX_CONCURRENT_FITS"):
        other.scores()
    held.released.set()
    slow.scores()
    assert other.scores().version == other.version


def test_a_failed_fit_is_tried_again(held):
    held.failures.append(MemoryError())
    held.released.set()
    screening = Screening(HELD)
    with pytest.raises(MemoryError):
        screening.scores()
    assert screening.predicted() is not None


def test_a_version_yet_to_come_gets_the_present_one():
    screening = Screening()
    assert screening.learner.score(screening.name, 999).version == screening.version


def test_only_a_change_of_labels_counts_as_a_retrain():
    screening = Screening()
    screening.scores()
    before = metric("evisift_retrain_seconds_count", classifier="ridge")
    assert screening.set({3: State.PENDING}).scores().version == screening.version
    screening.vote([3]).scores()
    assert metric("evisift_retrain_seconds_count", classifier="ridge") == before + 1


def test_the_least_recently_used_session_makes_room_and_comes_back_the_same():
    first = Screening(learner_memory_mb=1).vote(range(10))
    expected, kept = first.predicted(), Screening(beside=first, name="sessions/kept")
    kept_scores = kept.predicted()
    for number in range(30):
        Screening(beside=first, name=f"sessions/{number}").scores()
        assert kept.predicted() is kept_scores
        assert metric("evisift_learner_cache_bytes") <= 2**20
    assert first.predicted() is not expected
    np.testing.assert_array_equal(first.predicted(), expected)


def test_a_session_past_the_whole_budget_is_refused():
    with pytest.raises(ExhaustedError, match="Raise EVISIFT_LEARNER_MEMORY_MB"):
        Screening(records=made_up_records(500), learner_memory_mb=1).scores()


def test_memory_that_is_at_work_is_not_taken(held):
    slow = begin_fit(Screening(HELD, made_up_records(120), learner_memory_mb=1), held)
    with pytest.raises(ExhaustedError, match="sessions at work"):
        Screening(records=made_up_records(120), beside=slow, name="sessions/b").scores()


def test_a_deleted_session_is_not_found_and_is_freed():
    screening = Screening()
    scores, version = weakref.ref(screening.predicted()), screening.version
    screening.sessions.delete(screening.name)
    with pytest.raises(NotFoundError):
        screening.learner.score(screening.name, version + 1)
    gc.collect()
    assert scores() is None
