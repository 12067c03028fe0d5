"""Runs the trials that are not yet in the folder, in parallel."""

import multiprocessing
import os
import signal
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from importlib import import_module
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from evisift.internal.runtime.errors import ExhaustedError
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.ranker import Listing
from evisift_cli.experiment.protocols import has_both_classes, run_trial, train_global_model
from evisift_cli.experiment.trials import Protocol, Result, Setup, TrialFolder
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.reviews import Review
from evisift_cli.terminal import progress_bar, say
from evisift_embedder.main import local_embedder
from evisift_learner.representations import representation_named

_worker_embedder = cache(local_embedder)


class _Task(NamedTuple):
    """The trials of one review and representation. They go to one process, which builds the features once."""

    setups: list[Setup]
    reviews: Mapping[str, Review]
    folder: TrialFolder


def run_trials(
    setups: Sequence[Setup], reviews: Sequence[Review], folder: TrialFolder, jobs: int
) -> dict[Setup, Result]:
    results = {setup: result for setup in setups if (result := folder.get(setup))}
    if results:
        say(f"{len(results):,} of {len(setups):,} trials were already done.")
    tasks = _tasks([setup for setup in setups if setup not in results], reviews, folder)
    embedder = local_embedder()
    _embed(tasks, embedder)
    here = (_run_task(task, embedder) for task in tasks)
    with progress_bar("Trials") as progress:
        progress(len(results), len(setups))
        for finished in _in_workers(tasks, jobs) if min(jobs, len(tasks)) > 1 else here:
            results |= finished
            progress(len(results), len(setups))
    return {setup: results[setup] for setup in setups}


def _tasks(setups: Sequence[Setup], reviews: Sequence[Review], folder: TrialFolder) -> list[_Task]:
    """The largest first, so that no worker is left with one at the end."""
    by_name = {review.name: review for review in reviews}
    groups: dict[tuple[str, str], list[Setup]] = defaultdict(list)
    for setup in sorted(setups, key=lambda setup: -len(by_name[setup.review].records)):
        groups[setup.review, setup.model.representation].append(setup)
    return [
        _Task(group, by_name if group[0].protocol is Protocol.GLOBAL else {name: by_name[name]}, folder)
        for (name, _), group in groups.items()
    ]


def _embed(tasks: Sequence[_Task], embedder: Embedder) -> None:
    """Fills the vector cache here, with every core and one copy of the encoder, for the workers to read."""
    encoders_done: set[str] = set()
    for setups, reviews, _ in tasks:
        setup, model, review = setups[0], setups[0].model, reviews[setups[0].review]
        encoder = representation_named(model.representation).encoder
        if not encoder or encoder in encoders_done or not has_both_classes(review):
            continue
        with progress_bar(f"Embedding with {encoder}") as progress:
            engine = LocalEngine(embedder, progress, fall_back=False)
            if setup.protocol is Protocol.GLOBAL:
                train_global_model(engine, setup, list(reviews.values()))
                encoders_done.add(encoder)
            else:
                with engine.session(review.records, review.question, model, criteria=review.criteria) as session:
                    session.rank(Listing.TO_SERVE, 1)


def _run_task(task: _Task, embedder: Embedder | None = None) -> dict[Setup, Result]:
    # Imported now, or a classifier's first training time would include its import.
    for module in ("ensemble", "linear_model", "neural_network", "svm"):
        import_module(f"sklearn.{module}")
    # A row of the table must be the model that it names, so nothing falls back to words.
    engine = LocalEngine(embedder or _worker_embedder(), fall_back=False)
    results = {}
    # One thread, because a fit's CPU time is measured on the calling thread.
    with threadpool_limits(1):
        for setup in task.setups:
            results[setup] = run_trial(engine, setup, task.reviews)
            task.folder.put(setup, results[setup])
    return results


def _in_workers(tasks: Sequence[_Task], jobs: int) -> Iterator[dict[Setup, Result]]:
    pool = ProcessPoolExecutor(min(jobs, len(tasks)), multiprocessing.get_context("spawn"), _start_worker)
    try:
        for future in as_completed([pool.submit(_run_task, task) for task in tasks]):
            yield future.result()
    except BrokenProcessPool:
        raise ExhaustedError(
            "A worker was killed, perhaps for lack of memory. Run the command again, with fewer --jobs, to go on."
        ) from None
    finally:
        # Every finished trial is on disk, so there is nothing to wait for.
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
