"""What the replays of one version come to: each rule's p-value, and the gaps that stand in its way."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evisift.internal.session.ports.sessions import SessionHead
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.standings import Mask, Positions, Standings
from evisift_ranker.stopping.urn import Goal, Urn

# Gaps are served once a rule would say stop after so much more reading, were none of it relevant.
_LOOKAHEAD = 0.2
# For that and for the estimate, a start of the order counts as read if no more than this share of it is unseen.
_PASSED_OVER = 0.1


@dataclass(frozen=True, eq=False)
class Outcome:
    head: SessionHead
    standings: Standings
    # The preset that replayed. Empty if no replay was needed, as no record lacks a label.
    preset: str
    goal: Goal
    # For each rule. One that holds an unseen record may be only the start of its order.
    orders: dict[str, Positions]
    # The sources of outside scores that the replay used.
    score_sources: tuple[str, ...] = ()

    def order(self, rule: str) -> Positions:
        """That which the rule's verdict rests on."""
        own, stricter = self.orders[rule], self.orders[RULES[rule].implied_by or rule]
        return stricter if len(self._gaps(own)) and not len(self._gaps(stricter)) else own

    def to_read(self, rule: str) -> Positions:
        """The gaps in the order drawn, and then the blind spots."""
        gaps = min((self._gaps(self.orders[name]) for name in (rule, RULES[rule].implied_by or rule)), key=len)
        return np.concatenate([gaps, self._gaps(self.standings.blind_spots)])

    def is_safe(self, rule: str) -> bool:
        return bool(self.standings.pooled.any()) and not len(self.to_read(rule))

    def p_value(self, rule: str) -> float:
        """On the records drawn before the first gap. It meets the goal only if it is safe to stop."""
        order = self.order(rule)
        p_value = RULES[rule].p_value(self.standings.urn(_before(order, self.standings.unlabelled[order])), self.goal)
        return 1.0 if self.goal.is_met(p_value) and not self.is_safe(rule) else p_value

    def read_start(self) -> Positions:
        """The longest start of any order that the team has all but read."""
        return max(map(self._read_start, self.orders), key=len)

    @cached_property
    def is_near(self) -> bool:
        """Whether the team has read about as much as some rule will ask for. It steers serving, and no verdict."""
        return any(self.goal.is_met(RULES[rule].p_value(self._urn_ahead(rule), self.goal)) for rule in self.orders)

    def _urn_ahead(self, rule: str) -> Urn:
        standings, start = self.standings, self._read_start(rule)
        read = standings.seen_count
        # Where the replay will come upon the team's other includes is not known yet, so they are spread evenly.
        later = np.linspace(
            len(start), max(read, len(start)), len(standings.relevant_outside(start)), endpoint=False, dtype=np.intp
        )
        hits = np.concatenate([np.flatnonzero(standings.relevant[start]), later])
        return Urn.after(min(int((1 + _LOOKAHEAD) * read), standings.size), hits, len(hits), standings.size)

    def _read_start(self, rule: str) -> Positions:
        unseen = self.standings.unseen[self.orders[rule]]
        ends = np.flatnonzero(~unseen & (unseen.cumsum() <= _PASSED_OVER * np.arange(len(unseen))))
        return self.orders[rule][: ends.max(initial=-1) + 1]

    def _gaps(self, order: Positions) -> Positions:
        return order[self.standings.unlabelled[order]]


def _before(order: Positions, marked: Mask) -> Positions:
    return order[: marked.argmax()] if marked.any() else order
