"""Replays a session as it now stands, keeping whatever earlier replays worked out that still holds."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import AbortedError
from evisift.internal.session.mirror import SessionMirror, SessionSnapshot
from evisift.internal.session.ports.learner import Learner, ReplayModel, texts_digest
from evisift.internal.session.presets import REPLAY_LANGUAGES, replay_preset
from evisift_ranker import outside
from evisift_ranker.stopping.calibration import PastReviews
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.replay import Replay
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.statuses import Mask, Positions, RecordStatuses
from evisift_ranker.stopping.traits import fullest_copies, known_studies, tie_breakers, unreadable
from evisift_ranker.stopping.urn import Goal, Rule

Value = TypeVar("Value")

_ATTEMPTS = 5


class _Setup(NamedTuple):
    made_for: tuple[object, ...]
    model: ReplayModel
    replay: Replay
    unreadable: Mask
    known: Positions
    # Words stand in for the session's encoder, which could not be had.
    lacks_vectors: bool


class Prepared(NamedTuple):
    """All that it takes to replay one version."""

    snapshot: SessionSnapshot
    statuses: RecordStatuses
    goal: Goal
    model: ReplayModel
    score_sources: tuple[str, ...]
    replay: Replay

    def unstopped_order(self) -> Positions:
        """The order of every record that can be drawn, which no rule cuts short."""
        return self.replay.order(self.statuses, Rule(lambda urn, goal: 1.0, str), self.goal)

    def outcomes(self) -> Iterator[Outcome]:
        """The first costs no fit, and each later one is a step further. The last is whole."""
        walks = {name: self.replay.walk(self.statuses, rule, self.goal) for name, rule in RULES.items()}
        drawn = {name: next(walk) for name, walk in walks.items()}
        while True:
            yield (outcome := Outcome(self.snapshot, self.statuses, self.goal, drawn, self.model, self.score_sources))
            if outcome.is_whole:
                return
            drawn = {name: next(walk, drawn[name]) for name, walk in walks.items()}


class Replayer:
    def __init__(
        self, session: str, mirror: SessionMirror, sources: outside.SessionSources, learner: Learner, past: PastReviews
    ) -> None:
        self._session, self.mirror, self._sources, self._learner, self._past = session, mirror, sources, learner, past
        self._lock = threading.Lock()
        self._setup: _Setup | None = None

    @property
    def lacks_vectors(self) -> bool:
        return bool((setup := self._setup) and setup.lacks_vectors)

    def start_afresh(self) -> None:
        self._setup = None

    def using_model(self, work: Callable[[Prepared], Value]) -> Value:
        """At the present version. The work starts again if the texts change under it."""
        for _ in range(_ATTEMPTS - 1):
            with suppress(AbortedError):
                return work(self._prepared())
            self.start_afresh()
        return work(self._prepared())

    def _prepared(self) -> Prepared:
        with self._lock:
            snapshot, setup = self.mirror.snapshot(), self._setup
            head = snapshot.head
            sources = [each for each in self._sources.at(head, snapshot.duplicate_of) if each.about.label_free]
            used = tuple(each.about for each in sources)
            wanted = texts_digest(head), head.seed, head.eligible_languages, snapshot.duplicate_of, used
            if setup is None or setup.made_for != wanted:
                setup = self._setup = self._set_up(wanted, snapshot, sources)
        statuses = RecordStatuses.at(snapshot, setup.unreadable, setup.known)
        goal = self._past.goal(setup.model.preset, head.recall_target, head.confidence)
        return Prepared(snapshot, statuses, goal, setup.model, tuple(about.name for about in used), setup.replay)

    def _set_up(
        self, made_for: tuple[object, ...], snapshot: SessionSnapshot, sources: Sequence[outside.Source]
    ) -> _Setup:
        session, learner, head = self._session, self._learner, snapshot.head
        model, traits = learner.prepare_replay(session, head.version)
        if model.texts != texts_digest(head):
            raise AbortedError("The session's records or question changed while they were read. Try again.")
        read_as = fullest_copies(traits, snapshot.duplicate_of)

        def score(drawn: Positions, relevant: Mask) -> NDArray[np.float32]:
            learned = learner.score_drawn(session, model, read_as[drawn], relevant)
            return outside.fused(learned, sources, drawn, relevant)[read_as]

        replay = Replay(score, tie_breakers(traits, head.seed)[read_as])
        foreign = unreadable(traits, REPLAY_LANGUAGES[model.preset], head.eligible_languages)[read_as]
        known = known_studies(traits, snapshot.duplicate_of)
        return _Setup(made_for, model, replay, foreign, known, model.preset != replay_preset(head.model))
