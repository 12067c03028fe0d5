"""What the replays of one version come to: each rule's p-value, and the gaps that stand in its way."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evisift.internal.session.mirror import SessionSnapshot
from evisift.internal.session.ports.learner import ReplayModel
from evisift.internal.session.ports.sessions import SessionHead
from evisift_ranker.stopping.replay import Drawn
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.statuses import NO_POSITIONS, Mask, Positions, RecordStatuses
from evisift_ranker.stopping.urn import Goal

# A stop is far off once the replay has drawn more unseen records than this many and this share of its draws.
_FAR_UNSEEN, _FAR_SHARE = 20, 0.2
# For the estimate, a start of the order counts as read if no more than this share of it is unseen.
_PASSED_OVER = 0.1
_NO_MODEL = ReplayModel(0, "", "", "", "")


@dataclass(frozen=True, eq=False)
class Outcome:
    snapshot: SessionSnapshot
    statuses: RecordStatuses
    goal: Goal
    # By rule.
    drawn: dict[str, Drawn]
    model: ReplayModel = _NO_MODEL
    # The sources of outside scores that the replay used.
    score_sources: tuple[str, ...] = ()

    @staticmethod
    def without_replay(snapshot: SessionSnapshot) -> "Outcome | None":
        """The outcome, if no record lacks a label or is in doubt. It needs no model."""
        head, statuses = snapshot.head, RecordStatuses.of_pool(snapshot)
        if statuses.unlabelled.any() or statuses.in_doubt.any():
            return None
        drawn = dict.fromkeys(RULES, Drawn(np.flatnonzero(statuses.drawable), is_whole=True))
        return Outcome(snapshot, statuses, Goal(head.recall_target, head.confidence), drawn)

    @property
    def head(self) -> SessionHead:
        return self.snapshot.head

    @property
    def is_whole(self) -> bool:
        return all(each.is_whole for each in self.drawn.values())

    @property
    def shows_verdicts(self) -> bool:
        """One gap is enough to say no, however the replay goes on."""
        return all(each.is_whole or self._work_left(each) for each in self.drawn.values())

    @property
    def shows_nearness(self) -> bool:
        return all(each.is_whole or self._within_reach[rule] < len(each.order) for rule, each in self.drawn.items())

    @property
    def is_near(self) -> bool:
        """Whether the team has read most of what some rule asks for. It steers serving, and no verdict."""
        return any(map(self._is_near, self.drawn))

    def is_counted(self, rule: str) -> bool:
        """Whether `to_read` is all of it."""
        return self._shortest_way(rule).is_whole

    def way(self, rule: str) -> Drawn:
        """That which the rule's verdict rests on."""
        shortest = self._shortest_way(rule)
        return self.drawn[rule] if self._work_left(shortest) else shortest

    def order(self, rule: str) -> Positions:
        return self.way(rule).order

    def to_read(self, rule: str) -> Positions:
        """The gaps in the order drawn, and then the others."""
        return _joined(self._gaps(self._shortest_way(rule).order), self.statuses.gaps_anywhere)

    def to_read_again(self, rule: str) -> Positions:
        blind = self.statuses.blind_spots
        return np.concatenate([self._doubts(self._shortest_way(rule)), blind[self.statuses.in_doubt[blind]]])

    def _to_serve_again(self) -> Positions:
        """The doubtful exclusions of the nearest stop, or of the next once that is reached."""
        open_rules = (rule for rule in self.drawn if self._is_near(rule) and not self.is_safe(rule))
        lists = ((len(self.to_read(rule)), self.to_read_again(rule)) for rule in open_rules)
        return min(lists, key=lambda each: each[0] + len(each[1]), default=(0, NO_POSITIONS))[1]

    def to_serve(self) -> tuple[Positions, Positions]:
        """The gaps of the nearest stop and then the first of the others, and the exclusions to read again."""
        starts = (self._gaps(each.order[: self._within_reach[rule]]) for rule, each in self.drawn.items())
        nearest, *others = sorted(starts, key=len)
        # No other stop's gaps may stand before the exclusions that the nearest still needs read again.
        others = [] if len(again := self._to_serve_again()) else others
        return _joined(nearest, self.statuses.gaps_anywhere, *others), again

    def is_safe(self, rule: str) -> bool:
        is_done = not len(self.to_read(rule)) and not len(self.to_read_again(rule))
        has_all_records = bool(self.statuses.pooled.any()) and not self.head.unfinished_import_count
        return has_all_records and self.is_counted(rule) and is_done

    def p_value(self, rule: str) -> float:
        """On the records drawn before the first gap. It meets the goal only if it is safe to stop."""
        order, _, second = self.way(rule)
        p_value = RULES[rule].p_value(self.statuses.urn(_before(order, self.statuses.unlabelled[order])), self.goal)
        if self.is_safe(rule):
            return max(p_value, second.p_value) if second else p_value
        return 1.0 if self.goal.is_met(p_value) else p_value

    def read_start(self) -> Positions:
        """The longest start of any order that the team has all but read."""
        return max((self._read_start(each.order) for each in self.drawn.values()), key=len)

    @cached_property
    def _within_reach(self) -> dict[str, int]:
        """For each rule, how many records its replay drew before its stop proved to be far off."""

        def length(order: Positions) -> int:
            is_far = self.statuses.unseen[order].cumsum() > _FAR_UNSEEN + _FAR_SHARE * np.arange(len(order))
            return len(_before(order, is_far))

        return {rule: length(each.order) for rule, each in self.drawn.items()}

    def _shortest_way(self, rule: str) -> Drawn:
        ways = self.drawn[rule], self.drawn[RULES[rule].implied_by or rule]
        return min(ways, key=lambda way: (self._work_left(way), not way.is_whole))

    def _is_near(self, rule: str) -> bool:
        return self.drawn[rule].is_whole and self._within_reach[rule] == len(self.drawn[rule].order)

    def _work_left(self, way: Drawn) -> int:
        return len(self._gaps(way.order)) + len(self._doubts(way))

    def _doubts(self, way: Drawn) -> Positions:
        second = way.second.order.exclusions[: way.second.length] if way.second else NO_POSITIONS
        return np.concatenate([way.order[self.statuses.outdated[way.order]], second[self.statuses.read_once[second]]])

    def _read_start(self, order: Positions) -> Positions:
        unseen = self.statuses.unseen[order]
        ends = np.flatnonzero(~unseen & (unseen.cumsum() <= _PASSED_OVER * np.arange(len(unseen))))
        return order[: ends.max(initial=-1) + 1]

    def _gaps(self, order: Positions) -> Positions:
        return order[self.statuses.unlabelled[order]]


def _joined(*lists: Positions) -> Positions:
    """Each record once, at its first place."""
    joined = np.concatenate(lists)
    return joined[np.sort(np.unique(joined, return_index=True)[1])]


def _before(order: Positions, marked: Mask) -> Positions:
    return order[: marked.argmax()] if marked.any() else order
