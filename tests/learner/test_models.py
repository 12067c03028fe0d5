from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from evisift.internal.runtime.errors import InvalidInputError, UnavailableError
from evisift.internal.session.labels import State
from evisift.internal.session.ports.embedder import Text
from evisift.internal.session.presets import PRESETS, ModelChoice
from evisift.internal.session.records import Record
from evisift_learner.classifiers import CLASSIFIERS
from tests.support.learning import Screening, WordEmbedder, made_up_records

MODELS = [
    f"{representation}/{name}/relevance"
    for name, kind in CLASSIFIERS.items()
    for representation in (["tfidf"] if kind.words_only else ["tfidf", "tfidf+toy", "toy"])
] + ["tfidf-lsi/lr/relevance", "tfidf-lsi/ridge/relevance", "word2vec/ridge/relevance"]
ODD_SESSIONS = {
    "no record": [],
    "one record": [Record("a", "Zinc")],
    "no word": [Record("a", "???"), Record("b", "", "—"), Record("c", "…")],
    "all alike": [Record(name, "The zinc") for name in "abc"],
}


@pytest.mark.parametrize("model", MODELS)
def test_each_model_learns_and_repeats_itself(model):
    screening = Screening(model, made_up_records(150), embedder=WordEmbedder(), seed=-7).vote(range(30))
    scores = screening.scores()
    assert (scores.model, scores.relevance.scores.dtype) == (model, np.float32)
    assert roc_auc_score(np.arange(30, 150) % 5 == 0, scores.relevance.scores[30:]) > 0.9
    np.testing.assert_array_equal(screening.from_scratch().relevance.scores, scores.relevance.scores)


@pytest.mark.parametrize("records", ODD_SESSIONS.values(), ids=ODD_SESSIONS)
@pytest.mark.parametrize("model", [model for model in MODELS if "+toy" not in model or "ridge" in model])
def test_odd_sessions_are_normal(model, records):
    screening = Screening(model, records, embedder=WordEmbedder(), question="")
    for votes in range(min(len(records), 2) + 1):
        relevance = screening.vote(range(votes)).predicted()
        if relevance is None:
            # Both classes are enough, but for records with no term and for the baselines, which need records to differ.
            assert (
                votes < 2
                or (records is ODD_SESSIONS["no word"] and model.startswith("tfidf/"))
                or model.split("/")[1] in ("rocchio", "bm25")
            )
        else:
            assert relevance.shape == (len(records),)
            assert np.isfinite(relevance).all()
        assert len(screening.learner.explain(screening.name, range(len(records)))) == len(records)


def test_other_scripts_are_ranked():
    titles = ["糖尿病の治療", "骨折の手術", "喘息の吸入"] * 4
    relevance = Screening(records=[Record("", title) for title in titles], question="糖尿病").predicted()
    assert sorted(np.argsort(-relevance)[:4]) == [0, 3, 6, 9]


def test_the_papers_classifiers_get_the_encoders_vectors_as_they_are():
    records, embedder = made_up_records(60), WordEmbedder()
    relevance = Screening("toy/lr/relevance", records, embedder=embedder).vote(range(20)).predicted()
    vectors = embedder.embed(None, [Text(f"{record.title} {record.abstract}") for record in records])
    expected = LogisticRegression().fit(vectors[:20], np.arange(20) % 5 == 0).decision_function(vectors)
    np.testing.assert_allclose(relevance, expected, atol=1e-4)


def test_rocchio_weighs_the_question_and_the_two_means():
    records = [Record("", title) for title in ["zinc", "zinc", "cough", "cough", "tibia", "tibia", "other", "other"]]
    screening = Screening("tfidf/rocchio/relevance", records, question="zinc")
    relevance = screening.set({2: State.INCLUDED, 4: State.EXCLUDED, 6: State.EXCLUDED}).predicted()
    assert relevance[[3, 5, 7]] == pytest.approx([0.25, -0.25, -0.25])
    assert relevance[1] > relevance[3]


def test_bm25_adds_the_words_of_included_records():
    records = [Record("", title) for title in ["zinc", "cough", "cough", "tibia", "tibia", "retina"]]
    screening = Screening("tfidf/bm25/relevance", records, question="zinc")
    assert screening.predicted() == pytest.approx([np.log(5.5 / 1.5), 0, 0, 0, 0, 0])
    relevance = screening.set({1: State.INCLUDED, 3: State.EXCLUDED}).predicted()
    assert relevance[1:] == pytest.approx([np.log(9), np.log(9), 0, 0, 0])


@pytest.mark.parametrize("classifier", ["lr", "ridge"])
def test_uncertainty_begins_once_both_classes_have_appeared(classifier):
    screening = Screening(f"tfidf/{classifier}/uncertainty")
    for positions in ([], [1, 2]):
        scores = screening.vote(positions).scores()
        assert (scores.sampler, scores.priority) == ("relevance", None)
    scores = screening.vote([0]).scores()
    assert scores.sampler == "uncertainty"
    np.testing.assert_array_equal(scores.priority, -np.abs(screening.predicted()))


def test_the_schedule_turns_to_relevance():
    screening = Screening(ModelChoice("tfidf", "lr", "schedule", uncertainty_votes=5))
    assert [screening.vote(range(votes)).scores().sampler for votes in (4, 5)] == ["uncertainty", "relevance"]


def test_random_order_follows_the_seed_and_is_drawn_anew_for_more_records():
    screening = Screening("tfidf/lr/random", seed=1)
    first = screening.scores().priority
    assert sorted(first) == list(range(60))
    np.testing.assert_array_equal(screening.vote(range(10)).from_scratch().priority, first)
    assert not np.array_equal(Screening("tfidf/lr/random", seed=2).scores().priority, first)
    screening.sessions.add_records(screening.name, made_up_records(1))
    assert abs(np.corrcoef(screening.scores().priority[:60], first)[0, 1]) < 0.4


def test_edits_give_the_scores_of_a_fresh_learner():
    screening = Screening("tfidf+toy/ridge/relevance", embedder=WordEmbedder()).vote(range(12))
    sessions, name, model = screening.sessions, screening.name, ModelChoice("toy", "ridge", "relevance")
    edits = [
        lambda: sessions.add_records(name, made_up_records(5, seed=1)),
        lambda: sessions.edit_text(name, 20, "tibia fracture"),
        lambda: sessions.edit(name, question="asthma inhaler"),
        lambda: sessions.edit(name, criteria="adults on dialysis"),
        lambda: sessions.edit(name, model=model),
        lambda: sessions.edit(name, model=replace(model, classifier="lr")),
        lambda: sessions.edit(name, model=replace(model, classifier="rf")),
        lambda: sessions.edit(name, seed=5),
    ]
    for edit in edits:
        before = screening.predicted()
        edit()
        after = screening.predicted()
        assert not np.array_equal(after, before)
        np.testing.assert_allclose(after, screening.predicted(from_scratch=True), atol=1e-5)


@pytest.mark.parametrize(
    ("model", "field", "message"),
    [
        ("bert/lr/random", "representation", "tfidf, tfidf-lsi, word2vec, tfidf.minilm, minilm, tfidf.toy, toy"),
        ("tfidf+/lr/random", "representation", "Unknown representation"),
        ("glove/lr/random", "representation", "EVISIFT_GLOVE_SOURCE"),
        ("tfidf/knn/random", "classifier", "ridge, lr, rf, svm-linear, svm-rbf, mlp, rocchio, bm25"),
        ("tfidf/lr/best", "sampler", "relevance, uncertainty, random, schedule"),
        ("toy/bm25/random", "representation", "needs the representation 'tfidf'"),
        ("tfidf/rocchio/schedule", "sampler", "relevance, random"),
    ],
)
def test_a_model_that_cannot_run_is_refused_with_the_choices(model, field, message):
    with pytest.raises(InvalidInputError, match=message) as refusal:
        Screening(embedder=WordEmbedder()).learner.check(*model.split("/"))
    assert refusal.value.field == field


def test_every_preset_is_accepted_while_the_embedder_is_down():
    embedder = WordEmbedder()
    embedder.failure = UnavailableError("It is down.")
    learner = Screening(embedder=embedder).learner
    for preset in PRESETS.values():
        learner.check(preset.model.representation, preset.model.classifier, preset.model.sampler)
    assert {encoder.problem for encoder in learner.describe().encoders} == {"It is down."}
