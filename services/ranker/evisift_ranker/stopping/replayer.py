"""Replays a session as it now stands, keeping whatever earlier replays worked out that still holds."""

import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import AbortedError, PreconditionError
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import NO_VECTORS, Learner, ReplayModel, texts_digest
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.presets import REPLAY_LANGUAGES, WORDS_PRESET, replay_preset
from evisift_ranker import fusion
from evisift_ranker.priors.base import PriorScores
from evisift_ranker.session import RankedSession
from evisift_ranker.stopping.calibration import PastReviews
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.replay import Replay
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.standings import Mask, Positions, Standings
from evisift_ranker.stopping.traits import Traits
from evisift_ranker.stopping.urn import Goal, Rule

# The start of a replay stays behind the team, where a new include seldom falls and so seldom costs a fit.
_START_SHARE = 0.8
# It ends sooner if the team has read other records: once more than so many, and such a share, are unseen.
_FEW_UNSEEN, _UNSEEN_SHARE = 20, 0.25


class _Setup(NamedTuple):
    made_for: tuple[object, ...]
    replay: Replay
    unreadable: Mask


class Replayer:
    def __init__(
        self, session: RankedSession, reader: SessionReader, learner: Learner, embedder: Embedder, past: PastReviews
    ) -> None:
        self._session, self._reader, self._learner, self._embedder, self.past = session, reader, learner, embedder, past
        self._lock = threading.Lock()
        self._traits, self._traits_version = Traits(), 0
        self._setup: _Setup | None = None
        # The session's encoder could not be had, so words stand in.
        self.without_vectors = False

    def outcome(self, version: int, *, whole: bool) -> Outcome:
        """At this version or later. Unless `whole`, an order may be cut short after an unseen record."""
        while True:
            try:
                return self._outcome(whole)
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
        head, state, kept_label = self._session.mirror.present()
        standings = Standings(state, kept_label, np.zeros(len(state), bool))
        if standings.unlabelled.any():
            return None
        orders = dict.fromkeys(RULES, np.flatnonzero(standings.drawable))
        return Outcome(head, standings, "", Goal(head.recall_target, head.confidence), orders)

    def unstopped_order(self) -> Positions:
        """The order of every record that can be drawn, which no rule cuts short."""
        _, _, replay, standings = self._prepared()
        never = Rule(lambda urn, goal: 1.0, str)
        return _joined(replay.batches(standings, never, Goal(0.5, 0.5)))

    def _prepared(self) -> tuple[SessionHead, str, Replay, Standings]:
        """The present head, and the preset, replay and standings for it."""
        with self._lock:
            head, state, kept_label = self._session.mirror.present()
            preset = WORDS_PRESET if self.without_vectors else replay_preset(head.model)
            wanted = texts_digest(head), preset, head.seed, head.eligible_languages
            if not self._setup or self._setup.made_for != wanted:
                self._setup = _Setup(wanted, *self._set_up(head, preset))
            return head, preset, self._setup.replay, Standings(state, kept_label, self._setup.unreadable)

    def _outcome(self, whole: bool) -> Outcome:
        head, preset, replay, standings = self._prepared()
        goal = self.past.goal(preset, head.recall_target, head.confidence)
        walks = {name: replay.batches(standings, rule, goal) for name, rule in RULES.items()}
        orders = {name: _joined(walk if whole else _as_far_as_read(walk, standings)) for name, walk in walks.items()}
        return Outcome(head, standings, preset, goal, orders)

    def _set_up(self, head: SessionHead, preset: str) -> tuple[Replay, Mask]:
        name, pool = self._session.name, self._session.pool(head)
        if head.text_version > self._traits_version:
            texts = self._reader.texts(name, self._traits_version, head.record_count)
            self._traits, self._traits_version = self._traits.updated(texts, head.record_count), head.version
        scores, lift = self.past.prior.assess(pool, self._embedder)
        prior_scores = PriorScores(fusion.standardised(fusion.finite(scores)), lift)
        model = ReplayModel(head.version, texts_digest(head), preset)
        score = partial(_score, self._learner, name, model, fusion.standardised(pool.match), self.past, prior_scores)
        unreadable = self._traits.unreadable(REPLAY_LANGUAGES[preset], head.eligible_languages)
        return Replay(score, self._traits.ties(head.seed)), unreadable


def _score(
    learner: Learner,
    session: str,
    model: ReplayModel,
    match: NDArray[np.float32],
    past: PastReviews,
    prior_scores: PriorScores,
    drawn: Positions,
    relevant: Mask,
) -> NDArray[np.float32]:
    learned = fusion.completed(learner.score_drawn(session, model, drawn, relevant), match)
    return fusion.blended(learned, prior_scores, past.prior.share(int(np.count_nonzero(relevant))))


def _as_far_as_read(batches: Iterable[Positions], standings: Standings) -> Iterator[Positions]:
    """Past the first unseen record, as a team passes over a few that the replay drew before it knew better."""
    drawn = unseen = 0
    for batch in batches:
        yield batch
        drawn, unseen = drawn + len(batch), unseen + int(np.count_nonzero(standings.unseen[batch]))
        if unseen and (drawn >= _START_SHARE * standings.seen_count or unseen > _FEW_UNSEEN + _UNSEEN_SHARE * drawn):
            return


def _joined(batches: Iterable[Positions]) -> Positions:
    return np.concatenate([np.zeros(0, np.intp), *batches])
