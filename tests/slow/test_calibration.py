"""The built-in prior and calibration are those of today's code. If not, run scripts/learn_from_reviews.py."""

import numpy as np
import pytest

from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.reviews import read_reviews
from evisift_embedder.main import local_embedder
from evisift_learner.priors.registry import builtin_prior, load_prior
from evisift_ranker.stopping.calibration import builtin_past_reviews, closest_calls

REPLAYED = "cohen-estrogens", "cohen-nsaids", "se-dtcps", "cohen-oral-hypoglycemics", "se-trustse"


@pytest.fixture(scope="module")
def reviews(real_data):
    return {review.name: review for review in read_reviews([real_data / "reviews"])}


@pytest.fixture(scope="module")
def left_out(reviews, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVISIFT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield LeftOut(list(reviews.values()), local_embedder())


def test_the_builtin_prior_is_the_one_that_the_reviews_teach(left_out):
    learned = load_prior(left_out.prior_from_all)
    assert learned.features == builtin_prior().features
    np.testing.assert_allclose(learned.weights, builtin_prior().weights, atol=1e-4)


def test_the_calibration_holds_the_closest_calls_of_todays_replay(reviews, left_out):
    # The other presets share this one's learner and replay, but their vectors depend on the processor.
    shipped = builtin_past_reviews().calls["words"]

    def is_shipped(name):
        calls = closest_calls(left_out.replayed_labels(reviews[name], "words"))
        return all(list(call) in of_all_reviews for call, of_all_reviews in zip(calls, shipped, strict=True))

    changed = [name for name in REPLAYED if not is_shipped(name)]
    # Another processor's rounding may turn a near tie in one replay.
    assert len(changed) <= 1
