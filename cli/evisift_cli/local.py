"""The embedder, the learner and the ranker in this process, on sessions held in memory."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from evisift.internal.memory import MemorySessions
from evisift.internal.ports.embedder import Embedder
from evisift.internal.ports.ranker import Listing, Ranking, Stopping
from evisift.internal.ports.sessions import State
from evisift.internal.presets import ModelChoice
from evisift.internal.records import Record
from evisift_embedder.main import local_embedder
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings


class LocalSession:
    """One session, with the calls that the gateway would make for a single reviewer."""

    def __init__(self, engine: "LocalEngine", name: str, version: int) -> None:
        self.name = name
        self._engine = engine
        self._version = version

    def label(self, labels: Mapping[int, bool], *, drawn_at: int = 0) -> None:
        """Settle records, by position and in reading order."""
        states = {position: State.INCLUDED if label else State.EXCLUDED for position, label in labels.items()}
        self._version = self._engine.sessions.set_states(self.name, states, drawn_at=drawn_at)

    def rank(self, listing: Listing, count: int | None = None, skip: Sequence[int] = ()) -> Ranking:
        return self._engine.ranker.rank(self.name, self._version, listing, count, skip)

    def stopping(self) -> Stopping:
        return self._engine.ranker.stopping(self.name)


class LocalEngine:
    """`on_progress` is called with (done, total) while a session waits for its vectors."""

    def __init__(self, embedder: Embedder | None = None, on_progress: Callable[[int, int], None] | None = None) -> None:
        self.sessions = MemorySessions()
        self.embedder = embedder or local_embedder()
        self.learner = Learner(
            self.sessions, self.embedder, LearnerSettings(), wait_for_vectors=True, on_progress=on_progress
        )
        self.ranker = Ranker(self.sessions, self.learner, self.embedder, RankerSettings())
        self._numbers = itertools.count(1)

    def add_prior(self, content: bytes) -> str:
        """Check a prior file and return the name by which a ModelChoice can use it."""
        self.ranker.check_prior(content)
        name = f"priors/{hashlib.blake2b(content, digest_size=8).hexdigest()}"
        self.sessions.priors[name] = content
        return name

    @contextmanager
    def session(
        self, records: Sequence[Record], question: str, model: ModelChoice, *, criteria: str = "", seed: int = 0
    ) -> Iterator[LocalSession]:
        self.learner.check(model.representation, model.classifier, model.sampler)
        name = f"sessions/{next(self._numbers)}"
        self.sessions.create(name, question, model, criteria=criteria, seed=seed)
        try:
            yield LocalSession(self, name, self.sessions.add_records(name, records))
        finally:
            self.ranker.forget(name)
