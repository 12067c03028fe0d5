import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from evisift.internal.session.labels import State
from evisift_learner import tuning
from evisift_learner.classifiers import examples, ridge
from evisift_learner.featurising import stack
from tests.support.learning import Screening, WordEmbedder, made_up_records


def exact_scores(screening, labelled):
    """The same objective, solved directly by scikit-learn."""
    features = screening.learner._sessions.at_least(screening.name, None).features

    def matrix(rows):
        scaled = np.hstack([rows.terms.toarray(), rows.dense]).astype(float) * features.scale**0.5
        return np.column_stack([scaled, np.full(len(rows), tuning.BIAS**0.5)])

    records = matrix(features.records[:])
    relevant = np.array([True] * len(features.queries) + [position % 5 == 0 for position in labelled])
    share = np.where(relevant, tuning.RELEVANT_SHARE / relevant.sum(), (1 - tuning.RELEVANT_SHARE) / (~relevant).sum())
    share[: len(features.queries)] *= tuning.QUERY_WEIGHT
    model = Ridge(alpha=1 / (2 * tuning.ERROR_COST), fit_intercept=False, solver="cholesky")
    model.fit(np.vstack([matrix(features.queries), records[labelled]]), 2.0 * relevant - 1, share * len(relevant))
    return model.predict(records)


@pytest.mark.parametrize(("most_exact", "per_part"), [(3000, 512), (3000, 20), (5, 512), (0, 20)])
def test_every_way_of_solving_gives_the_exact_answer(monkeypatch, most_exact, per_part):
    monkeypatch.setattr(ridge, "MOST_SOLVED_EXACTLY", most_exact)
    monkeypatch.setattr(examples, "_EXAMPLES_PER_PART", per_part)
    records = made_up_records(700)
    screening = Screening("tfidf+toy/ridge/relevance", records, criteria="adults with cough", embedder=WordEmbedder())
    for votes in (2, 3, 30, 31, 45, 52, 53, 640, 642):
        relevance = screening.vote(range(votes)).predicted()
        np.testing.assert_allclose(relevance, exact_scores(screening, list(range(votes))), atol=2e-4)


@pytest.mark.parametrize("representation", ["tfidf", "tfidf+toy"])
def test_a_large_sessions_rounded_rows_give_all_but_the_exact_answer(monkeypatch, representation):
    monkeypatch.setattr(stack, "_MOST_UNPACKED", 100)
    monkeypatch.setattr(stack, "BLOCK_ROWS", 256)
    monkeypatch.setattr(examples, "_EXAMPLES_PER_PART", 20)
    screening = Screening(f"{representation}/ridge/relevance", made_up_records(700), embedder=WordEmbedder())
    for votes in (2, 31, 640, 642):
        relevance, exact = screening.vote(range(votes)).predicted(), exact_scores(screening, list(range(votes)))
        np.testing.assert_allclose(relevance, exact, atol=0.01 * exact.std())
        np.testing.assert_allclose(relevance, screening.predicted(from_scratch=True), atol=5e-5)


@settings(max_examples=25)
@given(st.lists(st.dictionaries(st.integers(0, 14), st.sampled_from(State), max_size=10), min_size=1, max_size=6))
def test_scores_depend_on_the_labels_and_not_on_their_history(history):
    screening = Screening()
    for states in history:
        screening.set(states).scores()
    np.testing.assert_allclose(screening.predicted(), screening.predicted(from_scratch=True), atol=2e-5)


def test_only_settled_labels_are_learned_from():
    screening = Screening().vote(range(6))
    before = screening.predicted()
    unsettled = {10: State.PENDING, 11: State.CONFLICT, 15: State.DUPLICATE, 16: State.WITHDRAWN}
    np.testing.assert_array_equal(screening.set(unsettled).predicted(from_scratch=True), before)
    assert screening.set({10: State.EXCLUDED}).predicted()[10] < before[10]


def test_the_question_alone_ranks_before_any_vote():
    best = np.argsort(-Screening().predicted())[:10]
    assert not (best % 5).any()


def test_a_question_that_matches_nothing_gives_no_scores():
    assert Screening(question="volcanoes").predicted() is None
