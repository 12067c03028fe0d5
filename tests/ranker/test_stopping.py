import numpy as np
import pytest
from buscarpy import calculate_h0
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom

from evisift.internal.memory import MemorySessions
from evisift.internal.ports.ranker import Estimate
from evisift.internal.ports.sessions import RecordProgress, State
from evisift.internal.presets import choose_model
from evisift.internal.records import Record
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings

SETTINGS = RankerSettings()
# A good ranking: 100 relevant records early, then a long dry run.
GOOD = [1, 1, 0] * 50 + [0] * 650


class Review:
    """A session that is read in the order of its positions."""

    def __init__(self, size, labels=(), sampler="relevance", **targets):
        self.sessions = MemorySessions()
        self.sessions.create("review", "", choose_model(sampler=sampler), **targets)
        self.version = self.sessions.add_records("review", [Record("any", "Any")] * size)
        self._ranker = Ranker(self.sessions, None, None, SETTINGS)
        self._read = 0
        self.read(labels)

    def read(self, labels, drawn=True):
        states = [label if isinstance(label, State) else [State.EXCLUDED, State.INCLUDED][label] for label in labels]
        self.set(dict(enumerate(states, self._read)), drawn)
        self._read += len(states)
        return self

    def set(self, states, drawn=True):
        self.sessions.set_states("review", states, drawn_at=self.version if drawn else 0)
        return self

    def stopping(self, served=()):
        return self._ranker.stopping("review", served)

    def safe(self):
        return self.stopping().strict.safe_to_stop, self.stopping().calibrated.safe_to_stop


@settings(max_examples=60)
@given(
    st.lists(st.integers(0, 1), max_size=120),
    st.integers(1, 150),
    st.integers(130, 400),
    st.sampled_from([0.5, 0.8, 0.95, 0.99, 1.0]),
)
def test_strict_equals_buscarpy(early, dry, unseen, target):
    labels = early + [0] * dry
    ours = Review(len(labels) + unseen, labels, recall_target=target).stopping().strict
    assert ours.p_value == pytest.approx(calculate_h0(labels, len(labels) + unseen, target), rel=1e-8)
    assert ours.safe_to_stop == (ours.p_value < 0.05)


@pytest.mark.parametrize("read", [4_000, 9_000, 15_000])
def test_the_search_finds_the_least_of_a_thousand_runs(read):
    labels = np.random.default_rng(0).random(read) < 0.02 + 0.9 * np.exp(-np.arange(read) / 1200)
    runs = np.append(np.flatnonzero(labels[::-1]), read)
    hits, unseen, found = np.arange(len(runs)), 20_000 - read, int(labels.sum())
    # Of the relevant records in an urn, at least `misses` are unseen.
    misses = int(found / 0.8 + 1) - found
    tail = misses + np.arange(found + 1)[:, None]
    least = np.exp(hypergeom.logpmf(tail, unseen + runs, hits + misses, unseen)).sum(axis=0).min()
    ours = Review(20_000, labels.tolist(), recall_target=0.8).stopping().strict.p_value
    assert ours == pytest.approx(least, rel=1e-6, abs=0)


def test_an_empty_or_unread_session_is_not_safe_and_a_labelled_one_is():
    for review in (Review(0), Review(5), Review(1, [State.WITHDRAWN]), Review(2, [State.PENDING] * 2)):
        assert review.safe() == (False, False)
    assert Review(5).stopping().relevant_left is None
    done = Review(4).read([1, 0, State.DUPLICATE, State.WITHDRAWN], drawn=False)
    assert done.safe() == (True, True)
    assert done.stopping().relevant_left == Estimate(0, 0, 0)
    assert done.stopping().strict.statement == "We screened every record (2) and included 1."


def test_a_good_ranking_earns_an_earlier_stop_and_a_sentence():
    assert Review(2500, GOOD).safe() == (False, True)
    stopping = Review(1200, GOOD).stopping()
    assert stopping.strict.statement == (
        "We screened 800 of 1,200 records, included 100, and stopped when the hypergeometric test of Callaghan and "
        "Müller-Hansen (2020) rejected the hypothesis that recall was below 95%, with 95% confidence "
        f"(p = {calculate_h0(GOOD, 1200):.3g})."
    )
    assert "empirical" in stopping.calibrated.statement
    assert stopping.relevant_left.high < 5


def test_the_session_sets_target_and_confidence():
    assert Review(2500, GOOD, recall_target=0.8).safe() == (True, True)
    assert Review(2500, GOOD, confidence=0.8).safe() == (True, True)
    assert Review(2500, GOOD, recall_target=1.0).safe() == (False, False)


def test_random_order_gets_no_credit():
    stopping = Review(2500, GOOD, sampler="random").stopping()
    assert stopping.calibrated.p_value == stopping.strict.p_value


@pytest.mark.parametrize("sampler", ["relevance", "random"])
def test_the_interval_covers_what_a_chance_order_leaves(sampler):
    generator, covered = np.random.default_rng(0), 0
    for _ in range(40):
        labels = generator.random(1000) < 0.1
        left = Review(1000, labels[:400].tolist(), sampler).stopping().relevant_left
        assert left.low <= left.expected <= left.high < 300
        covered += left.low <= labels[400:].sum() <= left.high
    assert covered >= 36


def test_labels_that_were_not_drawn_count_as_found_only():
    assert Review(1200).read(GOOD, drawn=False).safe() == (False, False)
    known = Review(1200).read([1] * 100, drawn=False).read([0] * 700)
    assert known.stopping().strict.p_value == pytest.approx(hypergeom.pmf(0, 1100, 6, 700))


def test_duplicates_and_withdrawn_records_leave_the_pool():
    review = Review(1500, GOOD).read([State.DUPLICATE, State.WITHDRAWN] * 150)
    assert review.stopping().strict == Review(1200, GOOD).stopping().strict


def test_new_records_void_the_earlier_draws():
    review = Review(1200, GOOD)
    assert review.safe() == (True, True)
    version = review.sessions.add_records("review", [Record("new", "New")])
    assert review.safe() == (False, False)
    assert review.read([0] * 200).safe() == (False, False)
    review.version = version
    assert review.read([0] * 120).safe() == (True, True)


@pytest.mark.parametrize("state", [State.PENDING, State.CONFLICT, State.UNSEEN])
def test_records_without_a_label_count_as_missed(state):
    assert Review(1200, GOOD).safe() == (True, True)
    review = Review(1200, [state, 1, 0] * 6 + GOOD[18:])
    assert review.safe() == (False, False)
    assert "have no label (6)" in review.stopping().strict.statement


def test_votes_changed_to_include_undo_a_stop():
    review = Review(1200, GOOD)
    assert review.safe() == (True, True)
    assert review.set(dict.fromkeys(range(770, 800), State.INCLUDED)).safe() == (False, False)


def test_disputed_hits_fake_no_dry_run():
    disputed = GOOD[:150] + ([0] * 25 + [State.CONFLICT]) * 25
    assert Review(1200, disputed).safe() == (False, False)


def test_a_teams_latest_unsettled_draws_count_as_unread():
    review = Review(1200, GOOD + [State.PENDING, 0] * 30)
    assert review.stopping().strict.p_value == Review(1200, GOOD).stopping().strict.p_value
    assert review.read([1]).safe() == (False, False)


def test_records_that_someone_holds_count_as_missed_once_the_draws_have_passed_them():
    review = Review(1200, GOOD)
    early, late = (
        [RecordProgress(position, State.UNSEEN, order, review.version) for position in range(1190, 1200)]
        for order in (1, 10**6)
    )
    held = review.stopping(early)
    assert (held.strict.safe_to_stop, held.calibrated.safe_to_stop) == (False, False)
    assert "have no label (10)" in held.strict.statement
    since_voted_or_unknown = [RecordProgress(position, State.UNSEEN, 1, review.version) for position in (0, 2, 5000)]
    assert review.stopping(late + since_voted_or_unknown) == review.stopping()
    assert review.safe() == (True, True)
