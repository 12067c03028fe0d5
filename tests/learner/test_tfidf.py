import threading
from itertools import pairwise
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from evisift.internal.session.records import Record
from evisift.internal.text import terms
from evisift_learner import tuning
from evisift_learner.featurising import stack, tfidf
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.text import counting
from tests.support.learning import Screening, made_up_records


def build(records, normalize=False):
    screening = Screening(records=records)
    return tfidf.TfIdf(Corpus(screening.sessions, screening.name, len(records), normalize, threading.Event()))


def names(features):
    return [features.term(column) for column in range(features.records[:].terms.shape[1])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IL-6 in Sjögren's (n=12)", ["il", "6", "in", "sjogren", "s", "n", "12"]),
        ("Sjo\u0308gren ﬁbro\u00adsis ≥5\u00a0µg", ["sjogren", "fibrosis", "5", "μg"]),
        ("ЛЕЧЕНИЕ астмы", ["лечение", "астмы"]),
        ("糖尿病、治療", ["糖尿病", "治療"]),
        ("मधुमेह का इलाज", ["मधुमेह", "का", "इलाज"]),
        ("당뇨병 치료", ["당뇨병", "치료"]),
        ("… — \x00 🙂", []),
    ],
)
def test_words(text, expected):
    assert terms.words(text) == expected


@given(st.lists(st.text(max_size=30), max_size=6))
def test_word_counts_hold_every_word_of_every_text(texts):
    vocabulary = counting.Vocabulary()
    counts = counting.count_words(texts, vocabulary).toarray()
    assert counts.tolist() == [[terms.words(text).count(word) for word in vocabulary] for text in texts]


@given(st.lists(st.lists(st.text("ab é.", max_size=60), max_size=4), max_size=3))
def test_words_that_share_a_place_in_the_table_keep_their_own_numbers(batches):
    vocabulary = counting.Vocabulary()
    with mock.patch.object(counting, "_TABLE_BITS", 2):
        number = counting.Numberer(vocabulary.__getitem__)
        for texts in [["a" * 16, "a" * 17, "a" * 18, "a" * 8, "a" * 9], *batches]:
            numbers, lengths = number(texts)
            assert [list(vocabulary)[each] for each in numbers] == terms.words(" ".join(texts))
            assert lengths.tolist() == [len(terms.words(text)) for text in texts]


def test_with_the_usual_settings_it_equals_scikit_learn(monkeypatch):
    usual = {"TITLE_REPEATS": 2, "KEYWORD_REPEATS": 1, "WORD_MIN_RECORDS": 2, "PAIR_MIN_RECORDS": 2}
    for name, value in (usual | {"PAIR_WEIGHT": 1, "IDF_POWER": 1, "LENGTH_POWER": 1, "COMMONNESS_POWER": 0}).items():
        monkeypatch.setattr(tuning, name, value)
    monkeypatch.setattr(stack, "BLOCK_ROWS", 7)
    records = [*made_up_records(40), Record("k", "zinc", "", ("nasal spray", "zinc")), Record("l", "", "nasal spray")]
    records.append(Record("long", "", "cough " * 300))

    def analyse(record):
        fields = [field.split() for field in (record.title, record.title, record.abstract, *record.keywords)]
        return [term for words in fields for term in [*words, *map(" ".join, pairwise(words))]]

    peer, ours = TfidfVectorizer(analyzer=analyse, sublinear_tf=True, min_df=2), build(records)
    expected = peer.fit_transform(records).toarray()
    assert sorted(names(ours)) == sorted(peer.vocabulary_)
    columns = [peer.vocabulary_[name] for name in names(ours)]
    np.testing.assert_allclose(ours.records[:].terms.toarray(), expected[:, columns], atol=1e-6)
    asked = peer.transform([Record("q", "", "zinc unheard lozenges colds")]).toarray()[:, columns]
    np.testing.assert_allclose(ours.project(["Zinc unheard lozenges, colds"]).terms.toarray(), asked, atol=1e-6)


def test_lengths_are_pivoted_about_the_median(monkeypatch):
    monkeypatch.setattr(tuning, "COMMONNESS_POWER", 0)
    lengths = {}
    for power in (0, 0.5):
        monkeypatch.setattr(tuning, "LENGTH_POWER", power)
        lengths[power] = np.sqrt(build(made_up_records(31)).records[:].squared_lengths())
    assert np.median(lengths[0]) == pytest.approx(1)
    np.testing.assert_allclose(lengths[0.5], np.sqrt(lengths[0]), rtol=1e-5)


def test_only_the_commonest_pairs_are_kept(monkeypatch):
    monkeypatch.setattr(tuning, "MOST_PAIRS", 2)
    titles = ["a b"] * 12 + ["c d"] * 11 + ["e f"] * 10
    assert sorted(names(build([Record("", title) for title in titles]))) == ["a", "a b", "b", "c", "c d", "d", "e", "f"]


def test_normalising_removes_stop_words():
    assert sorted(names(build([Record("", "Zinc for the colds")] * 10, True))) == ["colds", "zinc", "zinc colds"]
