from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from evisift.internal.runtime.errors import InvalidInputError, NotFoundError, PreconditionError
from evisift.internal.session.mirror import SessionMirror
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record
from evisift.internal.store import reader
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.reviews import Review
from evisift_embedder.main import local_embedder
from evisift_learner.priors import global_model
from evisift_learner.priors.base import Training
from evisift_learner.priors.global_model import GlobalModel
from evisift_learner.priors.pools import pool_of
from evisift_learner.priors.registry import load_prior
from evisift_learner.priors.stored_classifiers import Forest, Logistic
from evisift_learner.text.word_counts import WordCounts
from tests.support.gateway import RunningGateway
from tests.support.screening import made_up, new_session

VECTORS = np.random.default_rng(0).normal(size=(300, 6)).astype(np.float32)
RELEVANT = VECTORS[:, 0] + VECTORS[:, 1] ** 2 > 1.5
DESIGNS = ["A randomised controlled trial of", "An editorial opinion on", "A letter about", "The history of"]


def made_up_review(drug):
    """Trials of the drug are relevant. Seven records of the twenty do not mention it."""
    titles = [f"{DESIGNS[index % 4]} {drug}, part {index}" for index in range(13)]
    titles += [f"A randomised controlled trial of surgery, part {index}" for index in range(7)]
    records = [Record(str(index), title) for index, title in enumerate(titles)]
    return Review(drug, drug, "", records, [title.startswith(f"{DESIGNS[0]} {drug}") for title in titles])


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return LocalEngine(local_embedder(data_dir=tmp_path_factory.mktemp("vectors")))


def trained(engine, classifier):
    reviews = [made_up_review(drug) for drug in ("aspirin", "insulin", "zinc")]
    return engine.train_prior("global", reviews, Training("minilm", classifier))


@pytest.mark.parametrize("classifier", ["lr", "rf"])
def test_a_session_ranks_a_new_question_with_no_label(engine, classifier):
    review = made_up_review("warfarin")
    model = choose_model("words", prior=engine.add_prior(trained(engine, classifier)))
    with engine.session(review.records, review.question, model) as session:
        order = session.rank(Listing.TO_SERVE).positions.tolist()
    assert set(order[:4]) == set(np.flatnonzero(review.labels))
    assert set(order[13:]) == set(range(13, 20))
    keys = [Text("warfarin", record_text(record.title, "")).key() for record in review.records]
    assert engine.embedder.missing(Job("local", "", "minilm", "cls"), keys) == list(range(13, 20))


def test_votes_can_lift_a_record_that_failed_the_prefilter(engine):
    review = made_up_review("warfarin")
    model = choose_model("words", prior=engine.add_prior(trained(engine, "lr")))
    with engine.session(review.records, review.question, model) as session:
        session.label(dict.fromkeys(range(13, 19), True) | dict.fromkeys(range(8), False))
        order = session.rank(Listing.TO_SERVE).positions.tolist()
    assert order.index(19) < min(map(order.index, (9, 10, 11)))


def test_an_encoder_of_another_size_is_named(engine):
    other = GlobalModel("minilm", 6, "lr", Logistic.fit(VECTORS, RELEVANT, 0))
    model = choose_model("words", prior=engine.add_prior(other.to_file().to_bytes()))
    with (
        engine.session(made_up_review("zinc").records, "zinc", model) as session,
        pytest.raises(PreconditionError, match="vectors of 6 dimensions"),
    ):
        session.rank(Listing.TO_SERVE)


def test_it_asks_each_review_for_105_labels_near_the_boundary():
    reviews = [global_model._Examples(part, part[:, 0] > 0, np.zeros(150, bool)) for part in np.split(VECTORS, 2)]
    global_model._learn_actively(reviews, Logistic, seed=0)
    for vectors, _, asked in reviews:
        assert asked.sum() == 105
        assert np.abs(vectors[asked, 0]).mean() < np.abs(vectors[~asked, 0]).mean() / 2


@pytest.mark.parametrize(
    ("name", "kind", "peer"),
    [
        ("lr", Logistic, LogisticRegression(solver="liblinear", random_state=4)),
        ("rf", Forest, RandomForestClassifier(random_state=4)),
    ],
)
def test_a_saved_classifier_predicts_as_scikit_learn_does(name, kind, peer):
    content = GlobalModel("bert", 6, name, kind.fit(VECTORS[:200], RELEVANT[:200], 4)).to_file().to_bytes()
    expected = peer.fit(VECTORS[:200], RELEVANT[:200]).predict_proba(VECTORS)[:, 1]
    assert load_prior(content).classifier.probabilities(VECTORS) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "damage",
    [
        {"children": np.array([[1, 2], [0, 2], [-1, -1]], np.int32)},
        {"children": np.array([[1, 3], [-1, -1], [-1, -1]], np.int32)},
        {"children": np.array([[1, -1], [-1, -1], [-1, -1]], np.int32)},
        {"features": np.array([6, 0, 0], np.int32)},
        {"roots": np.array([], np.int32)},
        {"roots": np.array([3], np.int32)},
        {"thresholds": np.array([np.nan, 0, 0])},
        {"relevant_shares": np.zeros(2)},
    ],
)
def test_a_damaged_forest_is_refused_when_it_is_loaded(damage):
    children = np.array([[1, 2], [-1, -1], [-1, -1]], np.int32)
    forest = Forest(np.zeros(1, np.int32), children, np.zeros(3, np.int32), np.zeros(3), np.array([0.5, 0, 1]))
    load_prior(GlobalModel("bert", 6, "rf", forest).to_file().to_bytes())
    with pytest.raises(InvalidInputError, match="not a sound prior file"):
        load_prior(GlobalModel("bert", 6, "rf", replace(forest, **damage)).to_file().to_bytes())


def test_embedding_stops_at_the_next_read_once_the_session_is_deleted(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_TEXTS_PER_READ", 4)
    monkeypatch.setattr(global_model, "_TEXTS_PER_CALL", 4)
    embedded = []
    with RunningGateway(f"sqlite:///{tmp_path}/store.db") as gateway, gateway.client() as client:
        name = new_session(client, made_up(20))
        store = reader.StoreReader(gateway.database)
        pool = pool_of(
            store, name, SessionMirror(store, name).snapshot().head, WordCounts().extended(store.texts(name, 0, 20))
        )

        def embed_and_delete(job, texts):
            if not embedded:
                client.delete_session(name)
            embedded.extend(texts)
            return engine.embedder.embed(job, texts)

        with pytest.raises(NotFoundError):
            load_prior(trained(engine, "lr")).assess(pool, SimpleNamespace(embed=embed_and_delete))
    assert len(embedded) == 4
