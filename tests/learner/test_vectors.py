import threading

import numpy as np
import pytest

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import ExhaustedError, NotFoundError, PreconditionError, UnavailableError
from evisift.internal.session.presets import ModelChoice
from evisift.internal.session.records import Record
from evisift.v1.progress_pb2 import EmbeddingProgress
from evisift_learner.featurising import vectors
from tests.support.learning import Screening, WordEmbedder, made_up_records
from tests.support.processes import eventually

MIXED = "tfidf+toy/ridge/relevance"


@pytest.fixture
def embedder():
    embedder = WordEmbedder()
    yield embedder
    embedder.failure = PreconditionError("The test is over.")
    embedder.running.set()


def once_in_use(screening):
    eventually(lambda: screening.scores().vectors.in_use)
    return screening.scores()


def test_words_serve_until_the_vectors_join(embedder):
    embedder.running.clear()
    screening = Screening(MIXED, embedder=embedder, wait=False).vote(range(10))
    with deadlines.within(60):
        early = screening.scores()
    assert (early.model, early.vectors) == (
        "tfidf/ridge/relevance",
        EmbeddingProgress(encoder="toy", done=0, total=60, in_use=False),
    )
    np.testing.assert_array_equal(early.relevance.scores, Screening().vote(range(10)).scores().relevance.scores)
    embedder.running.set()
    late = once_in_use(screening)
    assert (late.model, late.version, late.vectors) == (
        MIXED,
        early.version,
        EmbeddingProgress(encoder="toy", done=60, total=60, in_use=True),
    )
    np.testing.assert_array_equal(late.relevance.scores, screening.from_scratch().relevance.scores)


def test_asking_for_progress_starts_the_work_and_waits_for_none_of_it(embedder):
    embedder.running.clear()
    screening = Screening(MIXED, embedder=embedder, wait=False)
    progress = lambda: screening.learner.vector_progress(screening.name)  # noqa: E731
    assert progress() == EmbeddingProgress(encoder="toy", done=0, total=60, in_use=False)
    embedder.running.set()
    eventually(lambda: progress() == EmbeddingProgress(encoder="toy", done=60, total=60, in_use=True))
    screening.sessions.add_records(screening.name, made_up_records(3, seed=1))
    assert progress() == EmbeddingProgress(encoder="toy", done=0, total=63, in_use=False)
    assert Screening().learner.vector_progress(screening.name) is None


@pytest.mark.parametrize("failure", [UnavailableError("It is down."), ExhaustedError("It is full.")])
def test_an_embedder_that_is_away_is_waited_for(embedder, failure):
    embedder.failure = failure
    screening = Screening(MIXED, embedder=embedder, wait=False)
    eventually(lambda: screening.scores().vectors.problem == str(failure))
    embedder.failure = None
    assert once_in_use(screening).vectors.problem == ""


@pytest.mark.parametrize(
    ("model", "in_effect"), [(MIXED, (True, "tfidf/ridge/relevance")), ("toy/lr/relevance", (False, "bm25"))]
)
def test_a_failed_encoder_is_reported(embedder, model, in_effect):
    embedder.failure = PreconditionError("No such model.")
    scores = (screening := Screening(model, embedder=embedder).vote(range(10))).scores()
    assert scores.vectors == EmbeddingProgress(encoder="toy", total=60, problem="No such model.")
    assert (screening.predicted() is not None, scores.model) == in_effect


def test_a_caller_who_waits_is_not_kept_for_ever(embedder, monkeypatch):
    monkeypatch.setattr(vectors, "AWAITED_RETRIES", 1)
    embedder.failure = ExhaustedError("The disk is full.")
    assert Screening(MIXED, embedder=embedder).scores().vectors.problem == "The disk is full."


def test_a_failed_encoder_is_tried_again_later(embedder, monkeypatch):
    embedder.failure = PreconditionError("No such model.")
    screening = Screening(MIXED, embedder=embedder, wait=False)
    eventually(lambda: screening.scores().vectors.problem)
    embedder.failure = None
    monkeypatch.setattr(vectors, "RETRY_FAILURE_SECONDS", 0)
    assert once_in_use(screening).model == MIXED


def test_only_new_texts_are_embedded_and_progress_is_reported(embedder):
    reports = []
    screening = Screening(MIXED, embedder=embedder, on_progress=lambda *report: reports.append(report))
    screening.scores()
    assert (len(embedder.embedded), reports[-1]) == (61, (60, 60))
    screening.sessions.add_records(screening.name, [Record("new", "A title alone")])
    assert screening.scores().vectors.in_use
    assert embedder.embedded[61:] == ["A title alone"]


def test_a_vector_that_the_cache_lost_is_embedded_again(embedder):
    screening = Screening(MIXED, embedder=embedder)
    expected = screening.predicted()

    class Forgetful(WordEmbedder):
        def missing(self, job, keys):
            return []

        def lookup(self, job, keys):
            if not all(key in self.cache for key in keys):
                raise NotFoundError("It is gone.")
            return super().lookup(job, keys)

    screening.embedder = Forgetful()
    np.testing.assert_array_equal(screening.predicted(from_scratch=True), expected)


def test_the_encoder_reads_normalised_text_if_asked(embedder):
    model = ModelChoice("toy", "lr", "relevance", normalize_text=True)
    Screening(model, [Record("a", "The Zinc", "of Colds."), Record("b", "Of the")], embedder=embedder).scores()
    assert sorted(embedder.embedded) == ["Of the", "zinc colds", "zinc lozenges colds"]


def test_forgetting_a_session_stops_its_embedding(embedder):
    embedder.running.clear()
    others = set(threading.enumerate())
    screening = Screening(MIXED, made_up_records(500), embedder=embedder, wait=False)
    screening.scores()
    screening.learner.forget(screening.name)
    embedder.running.set()
    for thread in set(threading.enumerate()) - others:
        thread.join()
    assert len(embedder.embedded) <= 33
