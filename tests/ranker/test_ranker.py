import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client import REGISTRY

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session.labels import REPORTED, State
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record
from evisift_learner.learner import Learner
from evisift_learner.priors.blending import ScoresBeforeVotes
from evisift_learner.settings import LearnerSettings
from evisift_ranker.order import best_first
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.learning import NoEncoders
from tests.support.ranking import SESSION, TITLES, start_session

EVERY_POSITION = list(range(len(TITLES)))


def order(ranker, version, listing=Listing.TO_SERVE, **options):
    return ranker.rank(SESSION, version, listing, **options).positions.tolist()


def in_time(ranker, version, seconds=60):
    with deadlines.within(seconds):
        return ranker.rank(SESSION, version, Listing.EVERYTHING)


@pytest.mark.parametrize("classifier", ["ridge", "lr"])
def test_before_any_vote_the_match_to_the_question_leads(sessions, ranker, classifier):
    served = order(ranker, start_session(sessions, classifier=classifier))
    assert served[0] == 3
    assert set(served[1:3]) == {1, 6}


def test_votes_bring_up_records_like_the_included(sessions, ranker):
    start_session(sessions, question="")
    version = sessions.set_states(SESSION, {0: State.INCLUDED, 2: State.EXCLUDED})
    ranking = ranker.rank(SESSION, version, Listing.TO_SERVE)
    assert (ranking.version, ranking.positions[0], ranking.positions[-1]) == (version, 4, 5)
    assert (np.diff(ranking.scores) <= 0).all()


def test_each_listing_holds_its_states(sessions, ranker):
    start_session(sessions)
    version = sessions.set_states(SESSION, dict(enumerate(REPORTED[1:], 1)))
    assert sorted(order(ranker, version)) == [0, 1, 7]
    assert sorted(order(ranker, version, Listing.UNLABELLED)) == [0, 1, 2, 7]
    assert sorted(order(ranker, version, Listing.EVERYTHING)) == EVERY_POSITION
    assert sorted(order(ranker, version, skip=[1, 1, 3, 99, -1])) == [0, 7]


def test_only_serving_follows_the_sampler(sessions, ranker):
    version = start_session(sessions, sampler="random")
    served, listed = order(ranker, version), order(ranker, version, Listing.UNLABELLED)
    assert sorted(served) == sorted(listed)
    assert served != listed
    assert listed[0] == 3


@given(st.lists(st.tuples(st.integers(-2, 2), st.booleans())), st.none() | st.integers(0, 12))
def test_the_top_is_the_head_of_the_whole_stable_order(records, count):
    scores = np.array([score for score, _ in records], np.float32)
    chosen = np.array([wanted for _, wanted in records], bool)
    whole = sorted(np.flatnonzero(chosen).tolist(), key=lambda position: -scores[position])
    assert best_first(scores, chosen, count).tolist() == whole[:count]


@pytest.mark.parametrize("prior", ["none", "builtin"])
@pytest.mark.parametrize("titles", [[], ["Alone"], ["?", "!", "…"], ["Same", "Same"], ["锌含片", "Цинк"]])
def test_odd_sessions_list_every_record(sessions, ranker, titles, prior):
    ranking = ranker.rank(SESSION, start_session(sessions, titles, prior=prior), Listing.TO_SERVE)
    assert sorted(ranking.positions) == list(range(len(titles)))
    assert np.isfinite(ranking.scores).all()


def test_scores_that_are_no_numbers_drop_no_record(sessions, ranker, monkeypatch):
    version, blended = start_session(sessions, prior="builtin"), ScoresBeforeVotes.blended
    broken = np.array([np.nan, np.inf, -np.inf, 1, np.nan, np.nan, np.nan, np.nan], np.float32)
    monkeypatch.setattr(ScoresBeforeVotes, "blended", lambda self, _, included: blended(self, broken, included))
    assert len(order(ranker, version, count=7)) == 7


def test_the_order_follows_edits_as_a_fresh_ranker_would(sessions, ranker):
    order(ranker, start_session(sessions, classifier="lr", prior="builtin"))
    edits = [
        lambda: sessions.edit(SESSION, question="dialysis"),
        lambda: sessions.edit_text(SESSION, 2, "Dialysis and more dialysis"),
        lambda: sessions.add_records(SESSION, [Record("new", "Dialysis", "A randomised trial of dialysis.")]),
        lambda: sessions.edit(SESSION, criteria="insulin pumps"),
        lambda: sessions.edit(SESSION, model=choose_model("words", classifier="lr", prior="none")),
    ]
    for edit in edits:
        before, version = ranker.rank(SESSION, 0, Listing.EVERYTHING), edit()
        kept = ranker.rank(SESSION, version, Listing.EVERYTHING)
        learner = Learner(sessions, NoEncoders(), LearnerSettings())
        fresh = Ranker(sessions, learner, RankerSettings()).rank(SESSION, version, Listing.EVERYTHING)
        assert kept.version == version
        assert kept.positions.tolist() == fresh.positions.tolist()
        assert kept.scores == pytest.approx(fresh.scores, abs=1e-5)
        assert kept.scores.tolist() != before.scores.tolist()


def test_a_vote_reads_no_text(sessions, ranker):
    in_time(ranker, start_session(sessions, prior="builtin"))
    sessions.texts_read = 0
    in_time(ranker, sessions.set_states(SESSION, {0: State.INCLUDED}))
    assert sessions.texts_read == 0


def test_sessions_past_the_memory_budget_are_dropped_and_rebuilt(sessions, learner):
    ranker, names = Ranker(sessions, learner, RankerSettings(ranker_cache_mb=1)), [f"sessions/{n}" for n in range(30)]
    for name in names:
        version = start_session(sessions, name=name)
    evicted = REGISTRY.get_sample_value("evisift_ranker_evictions_total")
    assert {ranker.rank(name, version, Listing.TO_SERVE).positions[0] for name in names * 2} == {3}
    assert REGISTRY.get_sample_value("evisift_ranker_evictions_total") > evicted + len(names)
    assert REGISTRY.get_sample_value("evisift_ranker_cache_bytes") <= 2**20


def test_a_deleted_session_is_not_served_from_the_cache(sessions, ranker):
    version = start_session(sessions)
    order(ranker, version)
    sessions.delete(SESSION)
    with pytest.raises(NotFoundError):
        in_time(ranker, version)
    with pytest.raises(NotFoundError):
        ranker.stopping(SESSION)
