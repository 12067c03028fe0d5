"""Replays a session as it now stands, keeping whatever earlier replays worked out that still holds."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import AbortedError, PreconditionError
from evisift.internal.session.ports.learner import NO_VECTORS, Learner, ReplayModel, texts_digest
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.presets import REPLAY_LANGUAGES, WORDS_PRESET, replay_preset
from evisift_ranker import outside
from evisift_ranker.session import RankedSession
from evisift_ranker.stopping.calibration import PastReviews
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.reaches import Reach
from evisift_ranker.stopping.replay import Replay
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.standings import Mask, Positions, Standings
from evisift_ranker.stopping.traits import Traits
from evisift_ranker.stopping.urn import Goal, Rule

Value = TypeVar("Value")


class _Setup(NamedTuple):
    made_for: tuple[object, ...]
    replay: Replay
    unreadable: Mask


class Prepared(NamedTuple):
    """The present head, and the preset, replay and standings for it."""

    head: SessionHead
    preset: str
    replay: Replay
    standings: Standings
    score_sources: tuple[str, ...]


class Replayer:
    def __init__(self, session: RankedSession, reader: SessionReader, learner: Learner, past: PastReviews) -> None:
        self._session, self._reader, self._learner, self.past = session, reader, learner, past
        self._lock = threading.Lock()
        self._traits, self._traits_version = Traits(), 0
        self._setup: _Setup | None = None
        # The session's encoder could not be had, so words stand in.
        self.without_vectors = False

    def outcome(self, version: int, reach: Reach) -> Outcome:
        return self.using_model(version, partial(self._outcome, reach))

    def using_model(self, version: int, work: Callable[[Prepared], Value]) -> Value:
        """At this version or later. The work starts again if the texts change, or words must stand in for vectors."""
        while True:
            try:
                return work(self._prepared())
            except AbortedError:
                tried, version = version, self._session.mirror.present().head.version
                if version == tried:
                    raise
            except PreconditionError as error:
                if error.reason != NO_VECTORS:
                    raise
                self.without_vectors = True

    def without_replay(self) -> Outcome | None:
        """The outcome, if no record lacks a label. It needs no model."""
        present = self._session.mirror.present()
        head, standings = present.head, Standings.at(present, np.zeros(len(present.state), bool))
        if standings.unlabelled.any():
            return None
        orders = dict.fromkeys(RULES, np.flatnonzero(standings.drawable))
        return Outcome(head, standings, "", Goal(head.recall_target, head.confidence), orders)

    def _prepared(self) -> Prepared:
        with self._lock:
            present = self._session.mirror.present()
            head, duplicate_of = present.head, present.duplicate_of
            preset = WORDS_PRESET if self.without_vectors else replay_preset(head.model)
            sources = [each for each in self._session.sources.at(head, duplicate_of) if each.about.label_free]
            used = tuple(each.about for each in sources)
            wanted = texts_digest(head), preset, head.seed, head.eligible_languages, duplicate_of, used
            if not self._setup or self._setup.made_for != wanted:
                self._setup = _Setup(wanted, *self._set_up(head, preset, duplicate_of, sources))
            return Prepared(
                head,
                preset,
                self._setup.replay,
                Standings.at(present, self._setup.unreadable),
                tuple(about.name for about in used),
            )

    def _outcome(self, reach: Reach, prepared: Prepared) -> Outcome:
        head, preset, replay, standings, score_sources = prepared
        goal = self.past.goal(preset, head.recall_target, head.confidence)
        orders = {
            name: _joined(reach(replay.batches(standings, rule, goal), standings)) for name, rule in RULES.items()
        }
        return Outcome(head, standings, preset, goal, orders, score_sources)

    def _set_up(
        self, head: SessionHead, preset: str, duplicate_of: Mapping[int, int], sources: Sequence[outside.Source]
    ) -> tuple[Replay, Mask]:
        name, learner, before_votes = self._session.name, self._learner, self._session.under(self.past.prior, head)
        if head.text_version > self._traits_version:
            texts = self._reader.texts(name, self._traits_version, head.record_count)
            self._traits, self._traits_version = self._traits.updated(texts, head.record_count), head.version
        model, read_as = ReplayModel(head.version, texts_digest(head), preset), self._traits.read_as(duplicate_of)

        def score(drawn: Positions, relevant: Mask) -> NDArray[np.float32]:
            learned = learner.score_drawn(name, model, read_as[drawn], relevant)
            return before_votes.fused(learned, int(relevant.sum()), outside.lift(sources, drawn, relevant))[read_as]

        unreadable = self._traits.unreadable(REPLAY_LANGUAGES[preset], head.eligible_languages)
        return Replay(score, self._traits.ties(head.seed)[read_as]), unreadable[read_as]


def unstopped_order(prepared: Prepared) -> Positions:
    """The order of every record that can be drawn, which no rule cuts short."""
    never = Rule(lambda urn, goal: 1.0, str)
    return _joined(prepared.replay.batches(prepared.standings, never, Goal(0.5, 0.5)))


def _joined(batches: Iterable[Positions]) -> Positions:
    return np.concatenate([np.zeros(0, np.intp), *batches])
