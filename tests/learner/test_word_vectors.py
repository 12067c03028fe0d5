import gzip
import json

import numpy as np
import pytest
from gensim.models import KeyedVectors
from safetensors.numpy import save_file

from evisift.internal.session.records import Record
from evisift_learner.representations import word2vec
from tests.support.learning import Screening, made_up_records

WORDS, VECTORS = ["Zinc", "colds", "tibia"], np.array([[1, 0], [0, 1], [-4, 2]], np.float32)
LINES = "Zinc 1 0\ncolds 0 1\n. . . 9 9\ntibia -4 2\n"
RECORDS = [Record("a", "zinc", "Colds, unheard"), Record("b", "tibia tibia colds"), Record("c", "unheard")]
MEANS = [[0.5, 0.5], [-8 / 3, 5 / 3], [0, 0]]


def vectors_of(representation, records=RECORDS, **settings):
    screening = Screening(f"{representation}/lr/relevance", records, **settings)
    return screening.learner._sessions.at_least(screening.name, None).features.records[:].dense


def test_a_glove_file_plain_or_gzipped(tmp_path):
    (tmp_path / "glove.txt").write_text(LINES)
    (tmp_path / "glove.txt.gz").write_bytes(gzip.compress(LINES.encode()))
    for name in ("glove.txt", "glove.txt.gz"):
        np.testing.assert_allclose(vectors_of("glove", glove_source=str(tmp_path / name)), MEANS, rtol=1e-6)


def test_a_glove_folder_laid_out_as_on_the_hub(tmp_path):
    module = tmp_path / "0_WordEmbeddings"
    module.mkdir()
    (module / "whitespacetokenizer_config.json").write_text(json.dumps({"vocab": ["PADDING_TOKEN", *WORDS]}))
    save_file({"emb_layer.weight": np.vstack([np.zeros((1, 2), np.float32), VECTORS])}, module / "model.safetensors")
    np.testing.assert_allclose(vectors_of("glove", glove_source=str(tmp_path)), MEANS, rtol=1e-6)


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.bin.gz"])
def test_a_word2vec_file_as_gensim_writes_it(tmp_path, name):
    table = KeyedVectors(2)
    table.add_vectors(WORDS, VECTORS)
    table.save_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    np.testing.assert_allclose(vectors_of("word2vec", word2vec_file=tmp_path / name), MEANS, rtol=1e-6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "one vector"),
        ("a 1 2\nb 3\n", "line 2"),
        ("a 1 x\n", "float"),
        ("a nan\n", "finite"),
    ],
)
def test_a_bad_file_is_reported_and_screening_goes_on(tmp_path, content, cause):
    path = tmp_path / "glove.txt"
    if content is not None:
        path.write_text(content)
    scores = Screening("glove/lr/relevance", glove_source=str(path)).vote(range(10)).scores()
    assert scores.model == "bm25"
    assert str(path) in scores.vectors.problem
    assert cause in scores.vectors.problem


def test_the_papers_dimensions():
    records = [Record("", " ".join(f"w{n * step % 211}" for step in range(1, 9))) for n in range(120)]
    assert vectors_of("tfidf-lsi", records).shape == (120, 100)
    assert vectors_of("word2vec", records).shape == (120, 300)


def test_experiments_train_once_and_get_what_a_server_would(monkeypatch):
    trainings, train = [], word2vec._train
    monkeypatch.setattr(word2vec, "_train", lambda corpus: trainings.append(corpus) or train(corpus))
    records = made_up_records(40, seed=99)
    # The ridge centres its vectors in place, which must not reach the next session.
    Screening("word2vec/ridge/relevance", records).scores()
    reused = vectors_of("word2vec", records)
    assert len(trainings) == 1
    np.testing.assert_array_equal(reused, vectors_of("word2vec", records, wait=False))
    assert len(trainings) == 2
