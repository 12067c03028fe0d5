import json

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError
from evisift.internal.session.labels import State
from evisift.internal.session.ports.ranker import Listing
from evisift_learner.priors import word_training
from evisift_learner.priors.file import PriorFile
from evisift_learner.priors.registry import builtin_prior, load_prior
from tests.support.ranking import SESSION, start_session

DESIGNS = ["An editorial on", "A letter about", "A trial of", "The history of"]
SOUND = PriorFile("words", {"features": ["trial"]}, {"weights": np.ones(1, np.float32)})


def titles_about(drug):
    return [f"{design} {drug}" for design in DESIGNS * 5]


@pytest.fixture
def finished(sessions):
    """Three made-up reviews that included their trials."""
    names = [f"sessions/{drug}" for drug in ("aspirin", "insulin", "zinc")]
    for name in names:
        titles = titles_about(name.removeprefix("sessions/"))
        start_session(sessions, titles, name)
        states = [State.INCLUDED if "trial" in title else State.EXCLUDED for title in titles]
        sessions.set_states(name, dict(enumerate(states)))
    return names


def test_a_prior_carries_the_design_to_a_new_topic_and_leaves_the_topics_behind(sessions, learner, ranker, finished):
    sessions.priors["priors/1"] = content = learner.train_prior("words", finished)
    assert content == learner.train_prior("", finished)
    assert not any(drug in content for drug in (b"aspirin", b"insulin", b"zinc"))
    version = start_session(sessions, titles_about("warfarin"), question="", prior="priors/1")
    ranking = ranker.rank(SESSION, version, Listing.TO_SERVE, 5)
    assert ranking.positions.tolist() == [2, 6, 10, 14, 18]
    assert "priors/1" in ranking.model


def test_votes_overrule_the_prior(sessions, learner, ranker, finished):
    sessions.priors["priors/1"] = learner.train_prior("words", finished)
    start_session(sessions, titles_about("warfarin"), question="", prior="priors/1")
    version = sessions.set_states(SESSION, {1: State.INCLUDED, 2: State.EXCLUDED})
    assert ranker.rank(SESSION, version, Listing.TO_SERVE, 4).positions.tolist() == [5, 9, 13, 17]


def test_thinned_reviews_teach_the_same(learner, finished, monkeypatch):
    monkeypatch.setattr(word_training, "_MOST_EXAMPLES", 24)
    prior = load_prior(learner.train_prior("words", finished))
    assert prior.features[prior.weights.argmax()] == "trial"


def test_the_built_in_prior_prefers_a_study_to_a_comment(sessions, ranker):
    titles = ["A comment and review of the literature", "A randomized double blind study compared with placebo"]
    version = start_session(sessions, titles, question="", prior="builtin")
    assert ranker.rank(SESSION, version, Listing.TO_SERVE).positions.tolist() == [1, 0]
    assert len(builtin_prior().to_file().to_bytes()) < 100_000


def test_training_names_what_is_wrong(sessions, learner, finished):
    with pytest.raises(InvalidInputError, match="words, global"):
        learner.train_prior("magic", finished)
    with pytest.raises(InvalidInputError, match="at least one review"):
        learner.train_prior("words", [])
    start_session(sessions)
    with pytest.raises(PreconditionError, match=f"{SESSION} has no included record"):
        learner.train_prior("words", [*finished, SESSION])
    sessions.edit(finished[0], tenant="another")
    with pytest.raises(InvalidInputError, match="one tenant"):
        learner.train_prior("words", finished)


def with_header(**header):
    return safetensors.numpy.save({"header": np.frombuffer(json.dumps(header).encode(), np.uint8)})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"record_id,title\n", "damaged"),
        (SOUND.to_bytes()[:-3], "damaged"),
        (safetensors.numpy.save({"weights": np.ones(1)}), "another format"),
        (with_header(format="other"), "header"),
        (with_header(format="evisift-prior", version=2), "format version is 2"),
        (PriorFile("magic", {}, {}).to_bytes(), "kind 'magic'"),
        (PriorFile("words", {}, SOUND.arrays).to_bytes(), "'features' is missing"),
        (PriorFile("words", {"features": [1]}, SOUND.arrays).to_bytes(), "not all words"),
        (PriorFile("words", SOUND.settings, {"weights": np.ones(2, np.float32)}).to_bytes(), "wrong shape"),
        (PriorFile("words", SOUND.settings, {"weights": np.ones(1, int)}).to_bytes(), "wrong type"),
        (PriorFile("words", SOUND.settings, {"weights": np.float32([np.nan])}).to_bytes(), "not all numbers"),
        (PriorFile("words", SOUND.settings, {"weights": np.float32([1e38])}).to_bytes(), "out of range"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsound_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        load_prior(content)


@given(st.integers(0, len(SOUND.to_bytes()) - 1), st.integers(0, 255))
def test_a_changed_byte_gives_a_refusal_or_a_usable_prior(place, byte):
    content = bytearray(SOUND.to_bytes())
    content[place] = byte
    try:
        prior = load_prior(bytes(content))
    except InvalidInputError:
        return
    assert len(prior.features) == len(prior.weights) == 1
