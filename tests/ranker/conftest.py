import pytest

from evisift.internal.session.memory import MemorySessions
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.ranking import EditableSessions, Hindered


@pytest.fixture
def sessions() -> MemorySessions:
    return EditableSessions()


@pytest.fixture
def learner(sessions):
    return Hindered(Learner(sessions, None, LearnerSettings()))


@pytest.fixture
def ranker(sessions, learner):
    return Ranker(sessions, learner, None, RankerSettings())
