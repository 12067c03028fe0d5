"""The learner and the real embedder, each behind a real gRPC server."""

from contextlib import closing
from dataclasses import astuple

import numpy as np
import pytest

from evisift.internal.references import read_file
from evisift.internal.runtime.errors import InvalidInputError, NotFoundError
from evisift.internal.session.labels import State
from evisift.internal.session.memory import LOCAL_TENANT
from evisift.internal.session.ports.embedder import Embedder, Job, Text
from evisift.internal.session.ports.learner import Learner
from evisift_embedder.main import local_embedder
from tests.support.learning import Screening, WordEmbedder, made_up_records
from tests.support.ports import free_port
from tests.support.processes import eventually
from tests.support.services import client_of, remotely, serving


@pytest.mark.parametrize(
    ("model", "votes"), [("tfidf+toy/ridge/uncertainty", 10), ("tfidf/lr/random", 0), ("tfidf/bm25/relevance", 5)]
)
def test_scores_and_explanations_cross_the_wire_whole(model, votes):
    screening = Screening(model, embedder=WordEmbedder()).vote(range(votes))
    local, name = screening.learner, screening.name
    with remotely(Learner, local) as remote:
        np.testing.assert_equal(astuple(remote.score(name, screening.version)), astuple(screening.scores()))
        assert remote.explain(name, [20, 3]) == local.explain(name, [20, 3])
        assert remote.vector_progress(name) == local.vector_progress(name)
        assert remote.describe() == local.describe()


def test_errors_keep_their_kind_and_forgetting_forgets():
    screening = Screening()
    with remotely(Learner, screening.learner) as remote:
        assert remote.similar(screening.name, 0, 3) == screening.learner.similar(screening.name, 0, 3)
        remote.check("tfidf", "ridge", "random")
        with pytest.raises(InvalidInputError, match="Unknown sampler"):
            remote.check("tfidf", "ridge", "best")
        screening.vote(range(10))
        assert remote.check_prior(remote.train_prior("", [screening.name])) == "words"
        with pytest.raises(InvalidInputError, match="not a sound prior"):
            remote.check_prior(b"no")
        screening.sessions.delete(screening.name)
        remote.erase(LOCAL_TENANT, screening.name)
        with pytest.raises(NotFoundError):
            remote.score(screening.name, 0)


def test_real_vectors_join_when_the_embedder_comes_up(tmp_path):
    records, embedder = made_up_records(30), local_embedder(data_dir=tmp_path, device="cpu")
    remote = client_of(Embedder, port := free_port())
    screening = Screening("tfidf+minilm/ridge/relevance", records, embedder=remote, wait=False)
    eventually(lambda: "cannot be reached" in screening.scores().vectors.problem)

    with serving(Embedder, embedder, port), closing(remote):
        eventually(lambda: screening.scores().vectors.in_use, seconds=500)
        similar = screening.set({5: State.WITHDRAWN}).learner.similar(screening.name, 0, 4)
    vectors = embedder.embed(Job(LOCAL_TENANT, "test", "minilm"), [Text(f"{r.title} {r.abstract}") for r in records])
    cosines = vectors @ vectors[0] / np.linalg.norm(vectors, axis=1) / np.linalg.norm(vectors[0])
    nearest = [position for position in np.argsort(-cosines) if position not in (0, 5)][:4]
    assert similar == [(position, pytest.approx(cosines[position], abs=1e-4)) for position in nearest]


def test_the_default_classifier_screens_a_real_review(real_data):
    entries = read_file(real_data / "reviews" / "clef2017-cd009551.csv.gz").entries
    relevant = np.array([entry.decision == "include" for entry in entries])
    question = "Polymerase chain reaction blood tests for the diagnosis of invasive aspergillosis"
    screening, read = Screening(records=[entry.record for entry in entries], question=question), []
    while len(read) < 0.2 * len(entries):
        order = np.argsort(-screening.predicted())
        batch = order[~np.isin(order, read)][:10].tolist()
        screening.set({position: State.INCLUDED if relevant[position] else State.EXCLUDED for position in batch})
        read += batch
    assert relevant[read].sum() >= 0.95 * relevant.sum()
