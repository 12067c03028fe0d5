"""The embedder, the learner and the ranker in this process, on sessions held in memory."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError
from evisift.internal.session.labels import State
from evisift.internal.session.memory import MemorySessions
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Scores
from evisift.internal.session.ports.ranker import Listing, Ranking, Stopping
from evisift.internal.session.presets import BUILTIN_PRIOR, NO_PRIOR, ModelChoice, choose_model
from evisift.internal.session.records import Record
from evisift_cli.simulation.reviews import Review
from evisift_cli.terminal import progress_bar, say
from evisift_embedder.main import local_embedder
from evisift_learner.learner import Learner
from evisift_learner.priors.base import FinishedReview, Prior, Training
from evisift_learner.priors.pools import finished_reviews
from evisift_learner.priors.registry import find_kind
from evisift_learner.representations import representation_named
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.calibration import PastReviews


class LocalSession:
    """One session, with the calls that the gateway would make for a single reviewer."""

    def __init__(self, engine: "LocalEngine", name: str, version: int, *, words_will_do: bool) -> None:
        self.name = name
        self._engine = engine
        self._version = version
        self._words_will_do = words_will_do
        self._warned = False

    def label(self, labels: Mapping[int, bool], read_again: bool = False) -> None:
        """Settle records, by position."""
        self._version = self._engine.sessions.set_states(self.name, _states(labels), read_again)

    def add_scores(self, sources: Mapping[str, Mapping[int, float]]) -> None:
        """By source and position. They must have seen no label."""
        for source, scores in sources.items():
            self._version = self._engine.sessions.add_scores(self.name, source, scores)

    def rank(
        self, listing: Listing, count: int | None = None, skip: Sequence[int] = (), *, gaps_first: bool = False
    ) -> Ranking:
        ranking = self._engine.ranker.rank(self.name, self._version, listing, count, skip, gaps_first)
        if (vectors := ranking.vectors) and not vectors.in_use and not self._warned:
            if not self._words_will_do:
                raise PreconditionError(f"The model needs vectors from {vectors.encoder}. {vectors.problem}")
            say(f"Going on with words alone, without vectors from {vectors.encoder}. {vectors.problem}")
            self._warned = True
        return ranking

    def scores(self) -> Scores:
        return self._engine.learner.score(self.name, self._version)

    def stopping(self, *, count: bool = False) -> Stopping:
        return self._engine.ranker.stopping(self.name, count)

    def records_to_read(self, rule: str) -> list[int]:
        positions: list[int] = self._engine.ranker.records_to_read(self.name, rule).positions.tolist()
        return positions


class LocalEngine:
    """`on_progress` is called with (done, total) while it waits for vectors.

    With `fall_back`, a model of words and vectors goes on with its words if the encoder cannot be had. `prior` and
    `past` replace what is built in, for a review that must be left out of it.
    """

    def __init__(
        self,
        embedder: Embedder | None = None,
        on_progress: Callable[[int, int], None] | None = None,
        *,
        fall_back: bool = True,
        prior: Prior | None = None,
        past: PastReviews | None = None,
    ) -> None:
        # As in the learner's service: BLAS's own threads slow these small products down, by much on a busy machine.
        threadpool_limits(1, "blas")
        self.sessions = MemorySessions()
        self.embedder = embedder or local_embedder()
        self.learner = Learner(
            self.sessions, self.embedder, LearnerSettings(), wait_for_vectors=True, on_progress=on_progress, prior=prior
        )
        self.ranker = Ranker(self.sessions, self.learner, RankerSettings(), past)
        self._on_progress = on_progress
        self._fall_back = fall_back
        self._numbers = itertools.count(1)

    def add_prior(self, content: bytes) -> str:
        """Check a prior file and return the name by which a ModelChoice can use it."""
        self.learner.check_prior(content)
        name = f"priors/{hashlib.blake2b(content, digest_size=8).hexdigest()}"
        self.sessions.priors[name] = content
        return name

    def train_prior(self, kind: str, reviews: Sequence[Review], training: Training) -> bytes:
        """The file of a prior learned from these reviews."""

        def reporting_progress() -> Iterator[FinishedReview]:
            for done, review in enumerate(as_finished(reviews)):
                if self._on_progress:
                    self._on_progress(done, len(reviews))
                yield review

        return find_kind(kind).train(reporting_progress(), self.embedder, training).to_file().to_bytes()

    @contextmanager
    def session(
        self,
        records: Sequence[Record],
        question: str,
        model: ModelChoice,
        *,
        criteria: str = "",
        seed: int = 0,
        second_reading: bool = False,
    ) -> Iterator[LocalSession]:
        """The model's prior may also be the path of a prior file."""
        self.learner.check(model.representation, model.classifier, model.sampler)
        if model.prior not in self.sessions.priors and (content := prior_file(model)) is not None:
            model = replace(model, prior=self.add_prior(content))
        name = f"sessions/{next(self._numbers)}"
        words_will_do = self._fall_back and representation_named(model.representation).words
        self.sessions.create(name, question, model, criteria=criteria, seed=seed, second_reading=second_reading)
        try:
            yield LocalSession(self, name, self.sessions.add_records(name, records), words_will_do=words_will_do)
        finally:
            self.ranker.forget(name)
            self.learner.forget(name)


@contextmanager
def prepared_session(
    records: Sequence[Record],
    question: str,
    model: ModelChoice,
    *,
    criteria: str,
    seed: int,
    second_reading: bool = False,
) -> Iterator[LocalSession]:
    """A command's one session, once its vectors are in."""
    with ExitStack() as stack:
        with progress_bar("Reading the records") as progress:
            engine = LocalEngine(on_progress=progress)
            opened = engine.session(
                records, question, model, criteria=criteria, seed=seed, second_reading=second_reading
            )
            session = stack.enter_context(opened)
            session.rank(Listing.TO_SERVE, 1)
        yield session


def as_finished(reviews: Sequence[Review]) -> Iterator[FinishedReview]:
    sessions = MemorySessions()
    for review in reviews:
        sessions.create(review.name, review.question, choose_model(), criteria=review.criteria)
        sessions.add_records(review.name, review.records)
        sessions.set_states(review.name, _states(dict(enumerate(review.labels))))
    return finished_reviews(sessions, [review.name for review in reviews])


def prior_file(model: ModelChoice) -> bytes | None:
    """The file that a model chosen on the command line names as its prior, if it names one."""
    if model.prior in (BUILTIN_PRIOR, NO_PRIOR):
        return None
    if not Path(model.prior).is_file():
        raise InvalidInputError(f"Unknown prior {model.prior!r}. Choose {BUILTIN_PRIOR}, {NO_PRIOR} or a prior file.")
    return Path(model.prior).read_bytes()


def _states(labels: Mapping[int, bool]) -> dict[int, State]:
    return {position: State.INCLUDED if label else State.EXCLUDED for position, label in labels.items()}
