"""Shares the workers fairly between jobs, computes each text once, and drops what nobody waits for."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, ExhaustedError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder import metrics


class Work(Hashable, Protocol):
    """One way to turn texts into vectors."""

    @property
    def texts_per_turn(self) -> int: ...

    def compute(self, job_name: str, texts: Sequence[Text]) -> NDArray[np.float32]: ...


@dataclass(eq=False, slots=True)
class _Task:
    text: Text
    waiters: int = 0
    vector: Future[NDArray[np.float32]] = field(default_factory=Future)


@dataclass(slots=True)
class _Lane:
    """The waiting tasks of one job."""

    job_name: str
    work: Work
    seconds_used: float
    tasks: deque[_Task] = field(default_factory=deque)


def _lower_priority(niceness: int) -> None:
    # Elsewhere a priority belongs to the whole process.
    if sys.platform == "linux":
        os.nice(niceness)


class Scheduler:
    def __init__(self, workers: int, max_queued: int, niceness: int = 0) -> None:
        self._workers = ThreadPoolExecutor(workers, "embedding", _lower_priority, (niceness,))
        self._max_queued = max_queued
        self._lock = threading.Lock()
        self._lanes: dict[tuple[str, Work], _Lane] = {}
        self._unfinished: dict[tuple[Work, Text], _Task] = {}

    def run(self, job_name: str, work: Work, texts: Sequence[Text]) -> Mapping[Text, NDArray[np.float32]]:
        """Blocks until every text has its vector, or the deadline passes."""
        tasks = self._enqueue(job_name, work, texts)
        try:
            done, pending = wait([task.vector for task in tasks], deadlines.remaining(), FIRST_EXCEPTION)
            if pending and not any(vector.exception() for vector in done):
                raise DeadlineError(f"{len(pending)} texts were not embedded in time. Those that were are kept.")
            return {task.text: task.vector.result() for task in tasks if task.vector in done}
        finally:
            self._stop_waiting(work, tasks)

    def _enqueue(self, job_name: str, work: Work, texts: Sequence[Text]) -> list[_Task]:
        # Sorted, so that the texts of a turn need little padding.
        distinct = sorted(dict.fromkeys(texts), key=lambda text: len(text.first) + len(text.second))
        with self._lock:
            new = [_Task(text) for text in distinct if (work, text) not in self._unfinished]
            if new and self._unfinished and len(self._unfinished) + len(new) > self._max_queued:
                raise ExhaustedError(f"The embedder has {len(self._unfinished):,} texts waiting. Try again shortly.")
            if new:
                # A newcomer starts level with the others, neither owed time nor owing it.
                level = min((lane.seconds_used for lane in self._lanes.values()), default=0.0)
                self._lanes.setdefault((job_name, work), _Lane(job_name, work, level)).tasks.extend(new)
                self._unfinished.update({(work, task.text): task for task in new})
                metrics.BACKLOG.inc(len(new))
            tasks = [self._unfinished[work, text] for text in distinct]
            for task in tasks:
                task.waiters += 1
        for _ in range(0, len(new), work.texts_per_turn):
            self._workers.submit(self._take_turn)
        return tasks

    def _stop_waiting(self, work: Work, tasks: list[_Task]) -> None:
        with self._lock:
            for task in tasks:
                task.waiters -= 1
                if not task.waiters and task.vector.cancel():
                    del self._unfinished[work, task.text]
                    metrics.BACKLOG.dec()

    def _take_turn(self) -> None:
        if not (turn := self._next_turn()):
            return
        lane, tasks = turn
        started = time.monotonic()
        try:
            vectors = lane.work.compute(lane.job_name, [task.text for task in tasks])
        except Exception as error:
            self._retire(lane, tasks, started)
            for task in tasks:
                task.vector.set_exception(error)
        else:
            self._retire(lane, tasks, started)
            for task, vector in zip(tasks, vectors, strict=True):
                task.vector.set_result(vector)

    def _next_turn(self) -> tuple[_Lane, list[_Task]] | None:
        """The next tasks of the job that has had the least time, so that a slow encoder gains no larger share."""
        with self._lock:
            while self._lanes:
                name, lane = min(self._lanes.items(), key=lambda item: item[1].seconds_used)
                tasks: list[_Task] = []
                while lane.tasks and len(tasks) < lane.work.texts_per_turn:
                    if (task := lane.tasks.popleft()).vector.set_running_or_notify_cancel():
                        tasks.append(task)
                if not lane.tasks:
                    del self._lanes[name]
                if tasks:
                    return lane, tasks
        return None

    def _retire(self, lane: _Lane, tasks: list[_Task], started: float) -> None:
        seconds = time.monotonic() - started
        metrics.BUSY_SECONDS.inc(seconds)
        with self._lock:
            lane.seconds_used += seconds
            for task in tasks:
                del self._unfinished[lane.work, task.text]
            metrics.BACKLOG.dec(len(tasks))
