from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, NotFoundError, UnavailableError
from evisift.internal.session.labels import REPORTED, State
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record
from evisift_ranker.order import best_first
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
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


def test_scores_that_are_no_numbers_drop_no_record(sessions, learner, ranker):
    version = start_session(sessions, prior="builtin")
    broken = np.array([np.nan, np.inf, -np.inf, 1, np.nan, np.nan, np.nan, np.nan], np.float32)
    learner.alter = lambda scores: replace(scores, relevance=broken)
    assert len(order(ranker, version, count=7)) == 7


def test_the_order_follows_edits_as_a_fresh_ranker_would(sessions, learner, ranker):
    order(ranker, start_session(sessions, classifier="lr", prior="builtin"))
    edits = [
        lambda: sessions.edit(SESSION, question="dialysis"),
        lambda: sessions.retitle(SESSION, 2, "Dialysis and more dialysis"),
        lambda: sessions.add_records(SESSION, [Record("new", "Dialysis", "A randomised trial of dialysis.")]),
        lambda: sessions.edit(SESSION, criteria="insulin pumps"),
        lambda: sessions.edit(SESSION, model=choose_model("words", classifier="lr", prior="none")),
    ]
    for edit in edits:
        before, version = ranker.rank(SESSION, 0, Listing.EVERYTHING), edit()
        kept = ranker.rank(SESSION, version, Listing.EVERYTHING)
        fresh = Ranker(sessions, learner, None, RankerSettings()).rank(SESSION, version, Listing.EVERYTHING)
        assert kept.version == version
        assert kept.positions.tolist() == fresh.positions.tolist()
        assert kept.scores == pytest.approx(fresh.scores, abs=1e-5)
        assert kept.scores.tolist() != before.scores.tolist()


def test_text_is_read_once(sessions, learner, ranker):
    learner.error = UnavailableError("down")
    in_time(ranker, start_session(sessions, prior="builtin"))
    in_time(ranker, sessions.set_states(SESSION, {0: State.INCLUDED}))
    in_time(ranker, sessions.edit(SESSION, question="insulin"))
    in_time(ranker, sessions.add_records(SESSION, [Record("new", "One more")]))
    assert sessions.texts_read == len(TITLES) + 1


@pytest.mark.parametrize("error", [UnavailableError("down"), EvisiftError("internal")])
def test_without_the_learner_the_match_is_served_as_version_0(sessions, learner, ranker, error):
    learner.error = error
    version = start_session(sessions)
    ranking = in_time(ranker, version)
    assert (ranking.version, ranking.positions[0], sorted(ranking.positions)) == (0, 3, EVERY_POSITION)
    with pytest.raises(type(error)):
        order(ranker, version)


def test_a_late_learner_leaves_time_for_its_last_scores_and_the_new_records(sessions, learner, ranker):
    start_session(sessions, prior="builtin")
    known = sessions.set_states(SESSION, {0: State.INCLUDED, 2: State.EXCLUDED})
    before = order(ranker, known, Listing.EVERYTHING)
    learner.late = True
    version = sessions.add_records(SESSION, [Record("new", "Zinc lozenges for colds")])
    stale = in_time(ranker, version, seconds=1)
    assert stale.version == known
    assert sorted(stale.positions) == [*EVERY_POSITION, 8]
    assert stale.positions.tolist().index(8) < stale.positions.tolist().index(before[4])
    learner.late = False
    assert in_time(ranker, version).version == version


def test_reading_goes_on_after_a_deadline(sessions, learner, ranker):
    learner.error = UnavailableError("down")
    version = start_session(sessions)
    sessions.open.clear()
    with pytest.raises(DeadlineError, match="still being read"):
        in_time(ranker, version, seconds=0.05)
    sessions.open.set()
    assert in_time(ranker, version).positions[0] == 3
    assert sessions.texts_read == len(TITLES)


def test_records_not_yet_read_are_listed_under_an_older_version(sessions, learner, ranker):
    old = start_session(sessions, prior="builtin")
    order(ranker, old)
    version = sessions.add_records(SESSION, [Record("new", "One more")])
    learner.score(SESSION, version)
    sessions.open.clear()
    ranking = in_time(ranker, version, seconds=0.2)
    sessions.open.set()
    assert (ranking.version, len(ranking.positions)) == (old, len(TITLES) + 1)


def test_sessions_past_the_memory_budget_are_dropped_and_rebuilt(sessions, learner):
    learner.error = UnavailableError("down")
    ranker = Ranker(sessions, learner, None, RankerSettings(ranker_cache_mb=1))
    wordy = [" ".join(f"word{number}" for number in range(6000))]
    version = start_session(sessions, wordy)
    start_session(sessions, wordy, name="sessions/2")
    with deadlines.within(60):
        for name, texts_read in [(SESSION, 1), (SESSION, 1), ("sessions/2", 2), (SESSION, 3)]:
            assert ranker.rank(name, version, Listing.TO_SERVE).positions.tolist() == [0]
            assert sessions.texts_read == texts_read


def test_a_deleted_session_is_not_served_from_the_cache(sessions, ranker):
    version = start_session(sessions)
    order(ranker, version)
    sessions.delete(SESSION)
    with pytest.raises(NotFoundError):
        in_time(ranker, version)
    with pytest.raises(NotFoundError):
        ranker.stopping(SESSION)
