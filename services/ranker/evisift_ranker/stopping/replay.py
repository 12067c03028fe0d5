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
# After a change of criteria, so many records in a row, or this share of all, must yield nothing of a new kind.
_ELSEWHERE_DRY_RUN, _ELSEWHERE_SHARE = 80, 0.02
# Room for the steps of several replays. With too little for one, each walk would push out its own start.
_BYTES_PER_RECORD, _BYTES_PER_SESSION = 100, 50_000
_BYTES_PER_ENTRY = 250


class Drawn(NamedTuple):
    order: Positions
    is_whole: bool
    # None unless the session checks exclusions, and one that was drawn has had a single reading.
    second: SecondReplay | None = None


class _Path:
    """The order so far, and a key for all that the next step depends on."""

    def __init__(self, statuses: RecordStatuses) -> None:
        self.statuses, self.order = statuses, NO_POSITIONS
        self._digest = hashlib.blake2b(np.packbits(statuses.drawable).tobytes(), digest_size=16)

    @property
    def key(self) -> bytes:
        return self._digest.digest()

    def extend(self, batch: Positions) -> None:
        self.order = np.concatenate([self.order, batch])
        labels = self.statuses.relevant[batch], self.statuses.included[batch]
        self._digest.update(batch.tobytes() + np.concatenate(labels).tobytes())

    def cut(self, length: int) -> None:
        self.order = self.order[:length]
        self._digest.update(b"cut at %d" % length)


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
        path = _Path(statuses)
        yield from self._draw_to_stop(path, rule, goal)
        if statuses.criteria_changed:
            yield from self._look_elsewhere(path)
            yield from self._draw_to_stop(path, rule, goal)
        yield from self._second_reading(path, rule, goal)

    def _draw_to_stop(self, path: _Path, rule: Rule, goal: Goal) -> Iterator[Drawn]:
        statuses, asked_from = path.statuses, len(path.order)
        while True:
            find_stop = partial(first_stop, statuses, path.order, asked_from, rule, goal)
            if asked_from and (stop := self._step((path.key, asked_from, rule, goal), find_stop)):
                path.cut(stop)
                missed = statuses.relevant_outside(path.order)
                if len(missed) < statuses.urn(path.order).misses(goal.recall_target):
                    return
                # The team has found more outside this order than the target allows, so it missed a cluster.
                path.extend(missed[np.argsort(self._ties[missed], kind="stable")])
                asked_from = len(path.order)
            elif len(path.order) == statuses.size:
                return
            else:
                asked_from = len(path.order) + 1
                yield from self._draw_batch(path)

    def _look_elsewhere(self, path: _Path) -> Iterator[Drawn]:
        """For what new criteria admit and the old did not: records that suit the question, and are unlike those found.

        The includes of a narrower question would otherwise keep a whole new topic at the end of the order.
        """
        statuses, start = path.statuses, len(path.order)
        dry_from, dry_run = start, max(_ELSEWHERE_DRY_RUN, int(_ELSEWHERE_SHARE * statuses.size))
        while len(path.order) < min(dry_from + dry_run, statuses.size):
            before = len(path.order)
            yield from self._draw_batch(path, hits_from=start)
            if statuses.relevant[path.order[before:]].any():
                dry_from = len(path.order)

    def _draw_batch(self, path: _Path, hits_from: int = 0) -> Iterator[Drawn]:
        if (key := (path.key, hits_from)) not in self._steps:
            yield Drawn(path.order, is_whole=False)
        path.extend(self._step(key, partial(self._best, path.statuses, path.order, hits_from)))

    def _second_reading(self, path: _Path, rule: Rule, goal: Goal) -> Iterator[Drawn]:
        statuses, order = path.statuses, path.order
        if not (statuses.second_reading and statuses.read_once[order].any()):
            yield Drawn(order, is_whole=True)
            return
        is_credited = bool(rule.is_empirical and goal.slip_calls and statuses.included[order].any())
        if (
            key := (path.key, np.flatnonzero(statuses.read_twice & statuses.relevant).tobytes(), is_credited)
        ) not in self._steps:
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

    def _best(self, statuses: RecordStatuses, drawn: Positions, hits_from: int) -> Positions:
        """The next batch. The model takes the first `hits_from` of those drawn as irrelevant."""
        scores = self.score(drawn, statuses.relevant[drawn] & (np.arange(len(drawn)) >= hits_from))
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
