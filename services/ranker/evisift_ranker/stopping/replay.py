"""Screening a session again from its question, so that the stop depends on its labels and not on its history.

The model ranks, the best records are drawn, and only then are their labels revealed. One that has no label is taken as
irrelevant. So an exclusion changes nothing here, and an inclusion only what is drawn after it.
"""

import hashlib
import threading
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from evisift_ranker.stopping.second_reading import Scorer, SecondReplay, SecondTest, second_order
from evisift_ranker.stopping.statuses import NO_POSITIONS, Positions, RecordStatuses
from evisift_ranker.stopping.urn import Goal, Rule, Urn

Value = TypeVar("Value")

# A batch is this share of the records drawn so far. After a change, run scripts/learn_from_reviews.py again.
_GROWTH, _SMALLEST_BATCH = 0.05, 10
# Room for the steps of several replays. With too little for one, each walk would push out its own start.
_BYTES_PER_RECORD, _BYTES_PER_SESSION = 100, 50_000
_BYTES_PER_ENTRY = 250


class Drawn(NamedTuple):
    order: Positions
    is_whole: bool
    # None unless the session checks exclusions, and one that was drawn has had a single reading.
    second: SecondReplay | None = None


class Replay:
    """For one set of texts and groups, one model and one seed. It remembers its steps, and any thread may walk it."""

    def __init__(self, score: Scorer, ties: NDArray[np.uint64]) -> None:
        """Of records with equal scores, that with the lowest of `ties` is drawn first."""
        self.score, self._ties = score, ties
        self._lock = threading.Lock()
        self._steps: LRUCache[Hashable, Any] = LRUCache(
            _BYTES_PER_SESSION + _BYTES_PER_RECORD * len(ties),
            lambda step: _BYTES_PER_ENTRY + getattr(getattr(step, "exclusions", step), "nbytes", 0),
        )

    def walk(self, statuses: RecordStatuses, rule: Rule, goal: Goal) -> Iterator[Drawn]:
        """The order so far, before each step that needs a fit. Last comes the whole, up to where the rule says stop."""
        order, drawn = np.empty(statuses.size, np.intp), 0
        path = hashlib.blake2b(np.packbits(statuses.drawable).tobytes(), digest_size=16)
        missed = NO_POSITIONS
        while drawn < len(order):
            if len(missed):
                batch = missed[np.argsort(self._ties[missed], kind="stable")]
            else:
                if path.digest() not in self._steps:
                    yield Drawn(order[:drawn].copy(), is_whole=False)
                batch = self._step(path.digest(), partial(self._best, statuses, order[:drawn]))
            start, drawn = drawn, drawn + len(batch)
            order[start:drawn] = batch
            path.update(batch.tobytes() + statuses.relevant[batch].tobytes() + statuses.included[batch].tobytes())
            asked_from = drawn if len(missed) else start + 1
            find_stop = partial(first_stop, statuses, order[:drawn], asked_from, rule, goal)
            stop = self._step((path.digest(), asked_from, rule, goal), find_stop)
            missed = missed[:0]
            if stop:
                drawn, missed = stop, statuses.relevant_outside(order[:stop])
                if len(missed) < statuses.urn(order[:stop]).misses(goal.recall_target):
                    break
                # The team has found more outside this order than the target allows, so it missed a cluster.
                path.update(b"cut at %d" % stop)
        order = order[:drawn]
        if not (statuses.second_reading and statuses.read_once[order].any()):
            yield Drawn(order, is_whole=True)
            return
        is_credited = bool(rule.is_empirical and goal.slip_calls and statuses.included[order].any())
        path.update(b"ends at %d" % drawn + statuses.included_at_first[order].tobytes())
        if (key := (path.digest(), is_credited)) not in self._steps:
            yield Drawn(order, is_whole=False)
        second = self._step(key, partial(second_order, self.score, order, statuses.included_at_first, is_credited))
        test = SecondTest(statuses, order, second, goal)
        # The hypergeometric test is slow, and unlike the other it changes only when an exclusion is overturned.
        yield Drawn(order, True, test.replayed() if is_credited else self._step((key, goal), test.replayed))

    def order(self, statuses: RecordStatuses, rule: Rule, goal: Goal) -> Positions:
        return next(each.order for each in self.walk(statuses, rule, goal) if each.is_whole)

    def _step(self, key: Hashable, work: Callable[[], Value]) -> Value:
        with self._lock:
            known: Value | None = self._steps.get(key)
        if known is None:
            known = work()
            with self._lock:
                self._steps[key] = known
        return known

    def _best(self, statuses: RecordStatuses, drawn: Positions) -> Positions:
        scores = self.score(drawn, statuses.relevant[drawn])
        left = statuses.drawable.copy()
        left[drawn] = False
        positions, count = np.flatnonzero(left), max(_SMALLEST_BATCH, int(_GROWTH * len(drawn)))
        if count < len(positions):
            positions = positions[scores[positions] >= np.partition(scores[positions], -count)[-count]]
        return positions[np.lexsort((self._ties[positions], -scores[positions]))[:count]]


def first_stop(statuses: RecordStatuses, order: Positions, asked_from: int, rule: Rule, goal: Goal) -> int:
    """The least length of `order`, from `asked_from` on, at which the rule says stop. 0 if there is none."""

    def says_stop(length: int) -> bool:
        return goal.is_met(rule.p_value(statuses.urn(order[:length]), goal))

    # Most batches are far from a stop, even had none of these records been a hit.
    before = statuses.urn(order[: asked_from - 1])
    had_it_been_dry = Urn(
        statuses.size - len(order), statuses.urn(order).found, before.runs + len(order) - before.draws
    )
    if not goal.is_met(rule.p_value(had_it_been_dry, goal)):
        return 0
    # Between two hits the p-value only falls, so it is enough to ask at the end of each dry run.
    before_hits = asked_from + np.flatnonzero(statuses.relevant[order[asked_from:]])
    for end in (*before_hits.tolist(), len(order)):
        if says_stop(end):
            return asked_from + bisect_left(range(asked_from, end), True, key=says_stop)
        asked_from = end + 1
    return 0
