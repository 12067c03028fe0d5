"""What added records cost, and what a forgotten session leaves behind."""

import gc
import weakref

import numpy as np
import pytest

from evisift.internal.session.labels import State
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift_learner.learner import Learner
from evisift_learner.priors.registry import builtin_prior
from evisift_learner.sessions import text_scores
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.learning import EditableSessions, NoEncoders, made_up_records
from tests.support.processes import eventually
from tests.support.ranking import QUESTION, SESSION

RECORDS = made_up_records(300)


@pytest.fixture
def store():
    store = EditableSessions()
    store.create(SESSION, QUESTION, choose_model("words"), criteria="Trials in adults with a cough")
    return store


def test_records_past_the_first_are_scored_alone_and_as_from_scratch(store, monkeypatch):
    monkeypatch.setattr(text_scores, "SMALL_SESSION", 100)
    monkeypatch.setattr(text_scores, "_REFERENCE_RECORDS", 50)
    scorer, scores, read = text_scores.TextScorer(store, None, SESSION), None, []
    for change in (
        lambda: store.add_records(SESSION, RECORDS[:90]),
        lambda: store.add_records(SESSION, RECORDS[90:200]),
        lambda: store.add_records(SESSION, RECORDS[200:203]),
        lambda: store.edit_text(SESSION, 70, "A randomised trial of zinc, with unheard words"),
        lambda: store.edit_text(SESSION, 7, "Zinc again"),
    ):
        change()
        head, store.texts_read = store.changes(SESSION, 0).head, 0
        scores = scorer.at(head, builtin_prior(), scores)
        read.append(store.texts_read)
        np.testing.assert_array_equal(scores.columns, scorer.at(head, builtin_prior(), None).columns)
    assert read == [90, 310, 3, 1, 204]


def test_a_forgotten_session_is_freed_without_the_garbage_collector(store):
    learner = Learner(store, NoEncoders(), LearnerSettings())
    ranker = Ranker(store, learner, RankerSettings())
    store.add_records(SESSION, RECORDS)
    version = store.set_states(SESSION, {at: State.EXCLUDED if at % 5 else State.INCLUDED for at in range(60)})
    gc.disable()
    try:
        ranker.rank(SESSION, version, Listing.TO_SERVE, 1, gaps_first=True)
        ranker.stopping(SESSION)
        with ranker._sessions.using(SESSION) as ranked:
            held = [*map(weakref.ref, (*vars(ranked).values(), learner._sessions.latest(SESSION, 0).featuriser))]
        del ranked
        ranker.forget(SESSION)
        learner.forget(SESSION)
        eventually(lambda: not any(each() for each in held), seconds=10)
    finally:
        gc.enable()
