import numpy as np
import pytest
from scipy import sparse, special
from sklearn.neural_network import MLPClassifier

from evisift_learner.classifiers.perceptron import MultilayerPerceptron


def examples(count, dimensions=20):
    matrix = np.random.default_rng(0).normal(size=(count, dimensions)).astype(np.float32)
    return matrix, matrix[:, 0] + matrix[:, 1] > 0.5


@pytest.mark.parametrize(("count", "form"), [(10, np.asarray), (70, np.asarray), (70, sparse.csr_array)])
def test_it_is_scikit_learns_with_the_papers_settings(count, form):
    matrix, relevant = examples(200)
    theirs = MLPClassifier((100, 100, 100), batch_size=min(32, count), random_state=3)
    theirs.fit(form(matrix[:count]), relevant[:count])
    ours = MultilayerPerceptron(3).fit(form(matrix[:count]), relevant[:count])
    probabilities = special.expit(ours.decision_function(form(matrix)))
    np.testing.assert_allclose(probabilities, theirs.predict_proba(matrix)[:, 1], atol=1e-3)


def test_weights_that_nothing_holds_up_do_not_decay_into_denormals():
    matrix, _ = examples(600, dimensions=3)
    matrix[:, 2] = 0
    # Labels that cannot be learned keep the fit going.
    fitted = MultilayerPerceptron(0).fit(matrix, np.random.default_rng(1).random(600) < 0.5)
    sizes = np.abs(fitted._parameters)
    assert (sizes == 0).any()
    assert sizes[sizes > 0].min() >= np.finfo(np.float32).smallest_normal
