import numpy as np
import pytest

from evisift.internal.runtime.errors import InvalidInputError, UnavailableError
from evisift.internal.session.labels import State
from evisift.internal.session.records import Record
from evisift_learner.sessions import explanations
from tests.support.labelled_files import OFF_TOPIC, ON_TOPIC
from tests.support.learning import Screening, WordEmbedder, made_up_records


def explain(screening, position):
    return screening.learner.explain(screening.name, [position])[0]


@pytest.mark.parametrize("classifier", ["ridge", "lr", "svm-linear", "rocchio", "bm25"])
def test_the_terms_add_up_to_the_score(monkeypatch, classifier):
    monkeypatch.setattr(explanations, "TERMS_SHOWN", 1000)
    screening = Screening(f"tfidf/{classifier}/relevance").vote(range(20))
    found = screening.learner.explain(screening.name, range(60))
    sums = np.array([sum(weight for _, weight in [*each.terms_for, *each.terms_against]) for each in found])
    assert np.ptp(screening.predicted() - sums) < 1e-4


def test_the_strongest_terms_come_first():
    records = [*made_up_records(60), Record("mixed", "Zinc lozenges", "Tibia fracture in adults")]
    explanation = explain(Screening(records=records).vote(range(40)), 60)
    assert explanation.terms_for[0][0] in ON_TOPIC
    assert explanation.terms_against[0][0] in OFF_TOPIC
    for terms in (explanation.terms_for, explanation.terms_against):
        assert [abs(weight) for _, weight in terms] == sorted((abs(weight) for _, weight in terms), reverse=True)


def test_only_records_that_are_included_now_are_shown():
    records = made_up_records(60)
    screening = Screening(records=[*records, records[5]]).vote(range(11))
    assert explain(screening, 60).similar_included[0] == (5, pytest.approx(1))
    screening.set({5: State.CONFLICT, 15: State.PENDING})
    assert {position for position, _ in explain(screening, 60).similar_included} == {0, 10}
    assert [position for position, _ in explain(screening, 0).similar_included] == [10]


def test_a_model_without_term_weights_shows_records_alone():
    explanation = explain(Screening("tfidf-lsi/rf/relevance").vote(range(11)), 20)
    assert (explanation.terms_for, explanation.terms_against) == ([], [])
    assert {position for position, _ in explanation.similar_included} == {0, 5, 10}


class Away(WordEmbedder):
    def neighbours(self, job, key, among, count):
        raise UnavailableError("It is down.")


@pytest.mark.parametrize(("model", "embedder"), [("tfidf", None), ("toy", None), ("tfidf+toy", Away())])
def test_similar_records_need_no_embedder(model, embedder):
    records = made_up_records(30)
    screening = Screening(f"{model}/ridge/relevance", records + [records[7]] * 3, embedder=embedder)
    screening.scores()
    screening.set({30: State.WITHDRAWN, 31: State.DUPLICATE, 32: State.EXCLUDED})
    (nearest, cosine), (_, next_cosine) = screening.learner.similar(screening.name, 7, 2)
    assert (nearest, cosine) == (32, pytest.approx(1))
    assert next_cosine < 0.99


@pytest.mark.parametrize("position", [-1, 60])
def test_a_position_outside_the_session_is_refused(position):
    screening = Screening()
    with pytest.raises(InvalidInputError, match="60 records"):
        explain(screening, position)
    with pytest.raises(InvalidInputError, match="60 records"):
        screening.learner.similar(screening.name, position, 1)
