"""A large session, made small by a small basis, as records are added and corrected."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evisift.internal.session.records import Record
from evisift_learner.featurising import stack, tfidf
from evisift_learner.text import basis
from tests.support.learning import Screening, WordEmbedder, made_up_records

RECORDS = made_up_records(700)


@pytest.fixture(autouse=True)
def small_basis(monkeypatch):
    monkeypatch.setattr(basis, "SMALL_SESSION", 64)
    monkeypatch.setattr(stack, "BLOCK_ROWS", 16)


def test_the_basis_moves_in_steps_and_leaves_out_a_sixteenth_at_most():
    sizes = {count: basis.basis_size(count) for count in range(1, 100_000)}
    assert all(count * 15 / 16 < size <= count for count, size in sizes.items())
    assert len({sizes[count] for count in range(2**15, 2**16)}) == 16


@settings(max_examples=10)
@given(
    st.sampled_from(["tfidf+toy/ridge/relevance", "tfidf/ridge/relevance", "toy/lr/relevance"]),
    st.lists(st.tuples(st.integers(1, 20), st.integers(0, 30)), min_size=1, max_size=5),
)
def test_scores_do_not_depend_on_the_batches_in_which_records_came(model, steps):
    screening, count = Screening(model, RECORDS[:512], embedder=WordEmbedder()).vote(range(0, 500, 7)), 512
    for added, from_end in steps:
        screening.scores()
        screening.sessions.add_records(screening.name, RECORDS[count : count + added])
        count += added
        screening.sessions.edit_text(screening.name, count - 1 - from_end, RECORDS[added].title, "corrected cough")
        screening.vote([count - 1])
    np.testing.assert_allclose(screening.predicted(), screening.predicted(from_scratch=True), atol=1e-4)


def test_one_record_costs_one_record(monkeypatch):
    embedder, counted = WordEmbedder(), []
    screening = Screening("tfidf+toy/ridge/relevance", RECORDS[:520], embedder=embedder)
    screening.scores()
    count_terms, before = tfidf.count_terms, len(embedder.embedded)
    monkeypatch.setattr(tfidf, "count_terms", lambda *given: counted.append(len(given[2])) or count_terms(*given))
    screening.sessions.add_records(screening.name, [Record("new", "Zinc lozenges for colds")])
    # As when only its year is corrected.
    screening.sessions.edit_text(screening.name, 3, RECORDS[3].title, RECORDS[3].abstract)
    scores = screening.scores()
    assert (scores.vectors.in_use, scores.vectors.done, scores.relevance.scores.argmax()) == (True, 521, 520)
    # The record, and the question.
    assert counted == [1, 1]
    assert len(embedder.embedded) == before + 1


def test_blank_records_take_no_place_in_the_basis():
    screening = Screening(records=RECORDS[:1] * 2000 + RECORDS[:60])
    screening.sessions.remove(screening.name, range(2000))
    np.testing.assert_allclose(screening.predicted()[2000:], Screening().predicted(), atol=1e-5)
