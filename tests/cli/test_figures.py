import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.simulation import figures


def test_a_worked_example():
    labels = np.isin(np.arange(1, 51), [1, 4, 15, 40])
    expected = {
        "loss": 50 / 184,
        "wss_95": 0.15,
        "wss_100": 0.2,
        "last_rel": 40,
        "last_rel_percent": 80,
        "ap": (1 + 2 / 4 + 3 / 15 + 4 / 40) / 4,
        "norm_area": 142 / 192,
        "recall@10": 0.5,
        "precision@20": 0.15,
        "NCG@20": 0.5,
        "NCG@30": 0.75,
        "NCG@100": 1,
    }
    assert {name: figures.all_figures(labels)[name] for name in expected} == pytest.approx(expected)


@given(st.lists(st.booleans(), min_size=2, max_size=80).filter(lambda labels: len(set(labels)) == 2))
def test_loss_and_average_precision_agree_with_scikit_learn(labels):
    scores = -np.arange(len(labels))
    assert figures.loss(labels) == pytest.approx(1 - roc_auc_score(labels, scores))
    assert figures.all_figures(labels)["ap"] == pytest.approx(average_precision_score(labels, scores))


@pytest.mark.parametrize(("relevant", "recall", "needed"), [(20, 0.95, 19), (21, 0.95, 20), (100, 0.55, 55)])
def test_wss_rounds_the_records_needed_up(relevant, recall, needed):
    assert figures.wss(np.arange(1000) < relevant, recall) == pytest.approx(recall - needed / 1000)


def test_no_relevant_record_is_an_error_and_never_a_zero():
    with pytest.raises(InvalidInputError, match="no relevant record"):
        figures.all_figures([False] * 5)
