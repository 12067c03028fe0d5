"""The global model of Carvallo et al. (2020), section 7: one classifier of "question [SEP] record" for all reviews."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from evisift.internal.runtime.errors import PreconditionError, unknown_name
from evisift.internal.session.ports.embedder import Embedder, Job, Text, record_text
from evisift_learner.priors.base import FinishedReview, Pool, PriorScores, Training
from evisift_learner.priors.file import PriorFile, unsound
from evisift_learner.priors.stored_classifiers import CLASSIFIERS, StoredClassifier

DEFAULT_ENCODER = "bert"
DEFAULT_CLASSIFIER = "rf"
# The paper's settings. Labels are counted for each review.
PREFILTER_PERCENT = 65
STARTING_LABELS = 5
ROUNDS = 10
LABELS_PER_ROUND = 10

_TEXTS_PER_CALL = 128


class _Examples(NamedTuple):
    """A review's labelled records that passed the pre-filter, and those whose labels the classifier has asked for."""

    vectors: NDArray[np.float32]
    relevant: NDArray[np.bool_]
    asked: NDArray[np.bool_]

    def ask(self, priority: NDArray[np.float64], count: int) -> None:
        waiting = np.flatnonzero(~self.asked)
        self.asked[waiting[np.argsort(-priority[waiting], kind="stable")[:count]]] = True


@dataclass(frozen=True, slots=True)
class GlobalModel:
    kind: ClassVar[str] = "global"
    needs_encoder: ClassVar[bool] = True

    encoder: str
    dimensions: int
    classifier_name: str
    classifier: StoredClassifier

    @classmethod
    def train(cls, reviews: Iterable[FinishedReview], embedder: Embedder, training: Training) -> Self:
        encoder, name = training.encoder or DEFAULT_ENCODER, training.classifier or DEFAULT_CLASSIFIER
        if name not in CLASSIFIERS:
            raise unknown_name("classifier", name, list(CLASSIFIERS))
        examples = []
        for pool, labelled, relevant in reviews:
            kept = _prefilter(pool.match[labelled])
            vectors = np.concatenate(list(_pair_vectors(pool, labelled[kept], embedder, encoder)))
            examples.append(_Examples(vectors, relevant[kept], np.zeros(len(kept), bool)))
        classifier = _learn_actively(examples, CLASSIFIERS[name], training.seed)
        return cls(encoder, examples[0].vectors.shape[1], name, classifier)

    @classmethod
    def from_file(cls, file: PriorFile) -> Self:
        name, dimensions = file.setting("classifier", str), file.setting("dimensions", int)
        if name not in CLASSIFIERS:
            raise unsound(f"its classifier is none of {', '.join(CLASSIFIERS)}")
        return cls(file.setting("encoder", str), dimensions, name, CLASSIFIERS[name].from_file(file, dimensions))

    def to_file(self) -> PriorFile:
        settings = {"encoder": self.encoder, "dimensions": self.dimensions, "classifier": self.classifier_name}
        return PriorFile(self.kind, settings, vars(self.classifier))

    def assess(self, pool: Pool, embedder: Embedder) -> PriorScores:
        """Records that fail the pre-filter are never embedded. They come last, in the order of their match."""
        kept = _prefilter(pool.match)
        probabilities = np.full(len(pool.match), -1.0)
        done = 0
        for vectors in _pair_vectors(pool, kept, embedder, self.encoder):
            if vectors.shape[1] != self.dimensions:
                raise PreconditionError(
                    f"The global model was trained on vectors of {self.dimensions} dimensions, but the encoder "
                    f"{self.encoder!r} gives {vectors.shape[1]}. Train it again with this encoder."
                )
            probabilities[kept[done : done + len(vectors)]] = self.classifier.probabilities(vectors)
            done += len(vectors)
        # Only the order counts, so the pre-filter fades with the rest and votes can lift a record out of the tail.
        places = np.argsort(np.lexsort((-pool.match, -probabilities)))
        return PriorScores((-ndtri((places + 0.5) / len(places))).astype(np.float32))

    def share(self, included: int) -> float:
        """All of the ranking at first, as in the paper. Then it counts for as much as one included record."""
        return 1 / (1 + included)


def _prefilter(match: NDArray[np.float32]) -> NDArray[np.intp]:
    """The indices, rising, of the records that match the question best."""
    return np.sort(np.argsort(-match, kind="stable")[: math.ceil(len(match) * PREFILTER_PERCENT / 100)])


def _pair_vectors(
    pool: Pool, positions: NDArray[np.intp], embedder: Embedder, encoder: str
) -> Iterator[NDArray[np.float32]]:
    job, wanted = Job(pool.tenant, pool.name, encoder, "cls"), set(positions.tolist())
    # Read as the encoder goes, so that the work ends if the session is deleted.
    pairs = (
        Text(pool.question, record_text(text.title, text.abstract)) for text in pool.texts() if text.position in wanted
    )
    while batch := list(itertools.islice(pairs, _TEXTS_PER_CALL)):
        yield embedder.embed(job, batch)


def _learn_actively(reviews: Sequence[_Examples], kind: type[StoredClassifier], seed: int) -> StoredClassifier:
    """Each round asks every review for the labels that the one classifier is least sure of."""
    if len(np.unique(np.concatenate([review.relevant for review in reviews]))) < 2:
        raise PreconditionError(
            f"The {PREFILTER_PERCENT}% of records that match their questions best all have the same label, "
            "so there is nothing to learn. Train on more reviews."
        )
    generator = np.random.default_rng(seed)

    def answers() -> NDArray[np.bool_]:
        return np.concatenate([review.relevant[review.asked] for review in reviews])

    def fit() -> StoredClassifier:
        vectors = np.concatenate([review.vectors[review.asked] for review in reviews])
        return kind.fit(vectors, answers(), int(generator.integers(2**31)))

    while len(np.unique(answers())) < 2:
        for review in reviews:
            review.ask(generator.random(len(review.asked)), STARTING_LABELS)
    classifier = fit()
    for _ in range(ROUNDS):
        for review in reviews:
            review.ask(-np.abs(classifier.probabilities(review.vectors) - 0.5), LABELS_PER_ROUND)
        classifier = fit()
    return classifier
