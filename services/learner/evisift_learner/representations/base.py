"""What a representation is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats
from evisift_learner.settings import LearnerSettings


@dataclass(frozen=True, slots=True)
class Projection:
    """The records' vectors, and the way to give other texts theirs."""

    records: Floats
    project: Callable[[Sequence[str]], Floats]
    # What `project` holds for this session alone.
    model_bytes: int = 0


@dataclass(frozen=True, slots=True)
class Representation:
    # Whether the classifier sees the TF-IDF of words and pairs.
    words: bool = False
    # The vectors come from one of these two, or there are none.
    encoder: str = ""
    build: Callable[[Corpus, LearnerSettings], Projection] | None = None
    # Whether its vectors put a text and its translation together, so that words can be borrowed across languages.
    multilingual: bool = False
    # A setting without which it is not offered.
    needs_setting: str = ""
