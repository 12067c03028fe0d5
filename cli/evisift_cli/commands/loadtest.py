"""`evisift loadtest`."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from evisift import ApiError
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.runtime.limits import RECORDS_PER_SESSION, VOTES_PER_RECORD
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift_cli.files import check_destination
from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.interrupts import end_cleanly_on_signals
from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.pools import Pool, file_pool
from evisift_cli.loadtest.ramp import ramp_as_text, run_ramp
from evisift_cli.loadtest.report import Thresholds, as_text, describe, summarise
from evisift_cli.loadtest.run import Preparation, prepare
from evisift_cli.options import JsonOption, panel
from evisift_cli.target import Target, running_gateway
from evisift_cli.terminal import say

# Status 1 means that the test could not run.
_WRONG_FLAG_STATUS = 2
_FAILED_STATUS = 3
_DEFAULT_RECORDS = 1000
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_MAX_REVIEWERS = 5000
_MIX_VOTES_PER_RECORD, _MIX_ADD_SECONDS, _MIX_POLL_SECONDS = 2, 10, 2
_MIX_HELP = (
    f"Work as a platform does: --votes-per-record {_MIX_VOTES_PER_RECORD} --add-every {_MIX_ADD_SECONDS} "
    f"--poll-every {_MIX_POLL_SECONDS}, unless they are given."
)
_DAY = 86_400
_gateway, _sessions, _load, _mix, _ramp, _result = map(panel, ("Gateway", "Sessions", "Load", "Mix", "Ramp", "Result"))


def command(
    address: Annotated[str | None, _gateway(help="A running gateway's HOST:PORT. By default, it starts one.")] = None,
    tls: Annotated[bool, _gateway("--tls", help="Connect with TLS.")] = False,
    tls_ca: Annotated[Path | None, _gateway(help="Connect with TLS, and trust this PEM authority.")] = None,
    sessions: Annotated[int, _sessions(min=1, max=5000, help="Sessions to make. They are deleted at the end.")] = 2,
    records: Annotated[
        int | None,
        _sessions(min=1, max=RECORDS_PER_SESSION, help="Records in each: 1,000 made-up ones, or all of --file."),
    ] = None,
    file: Annotated[Path | None, _sessions(help="A reference file. The reviewers follow its labels.")] = None,
    preset: Annotated[str, _sessions(help="The sessions' model.")] = DEFAULT_PRESET,
    votes: Annotated[int, _sessions(min=0, help="Records labelled in each session before measuring.")] = 0,
    wait_for_vectors: Annotated[bool, _sessions("--wait-for-vectors", help="Measure once embedding is done.")] = False,
    reviewers: Annotated[int, _load(min=1, max=_MAX_REVIEWERS, help="In all, spread evenly over the sessions.")] = 8,
    think_time: Annotated[float, _load(min=0, max=_DAY, help="A reviewer's mean seconds for one record.")] = 0.5,
    duration: Annotated[float, _load(min=0.1, max=_DAY, help="Seconds to screen for.")] = 10,
    open_loop: Annotated[
        bool, _load("--open-loop", help="Count latency from a fixed schedule, so a slow server cannot hide its queue.")
    ] = False,
    timeout: Annotated[float, _load(min=0.1, max=_DAY, help="Seconds after which a call counts as an error.")] = 30,
    seed: Annotated[int, _load(min=0, help="Seeds the records and the think times.")] = 0,
    mix: Annotated[bool, _mix("--mix", help=_MIX_HELP)] = False,
    votes_per_record: Annotated[
        int | None, _mix(min=1, max=VOTES_PER_RECORD, help="Reviewers who must vote on a record. 2 is dual screening.")
    ] = None,
    add_every: Annotated[
        float | None, _mix(min=0, max=_DAY, help="Add a record to each session every so many seconds. 0 is never.")
    ] = None,
    poll_every: Annotated[
        float | None, _mix(min=0, max=_DAY, help="Ask for each session's progress every so many seconds. 0 is never.")
    ] = None,
    ramp: Annotated[
        bool,
        _ramp(
            "--ramp",
            help="Find the most reviewers that keep within --max-p99-ms and the other thresholds. "
            "It starts at --reviewers, and each step lasts --duration, in open loop.",
        ),
    ] = False,
    max_reviewers: Annotated[int, _ramp(min=1, max=_MAX_REVIEWERS, help="The ramp goes no higher.")] = _MAX_REVIEWERS,
    max_p50_ms: Annotated[float | None, _result(min=0, help="Fail past this median of vote to fresh ranking.")] = None,
    max_p99_ms: Annotated[float | None, _result(min=0, help="Fail past this p99 of vote to fresh ranking.")] = None,
    max_stale: Annotated[float | None, _result(min=0, max=1, help="Fail past this share of stale answers.")] = None,
    max_errors: Annotated[int, _result(min=0, help="Fail past this many errors.")] = 0,
    plot: Annotated[Path | None, _result(help="Draw the latencies to this .png, .svg or .pdf file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a gateway under simulated reviewers, and check that it stored every vote.

    A running gateway's API key is read from EVISIFT_API_KEY.

    The exit status is 3 if a threshold is missed or a vote is lost. A ramp fails if no step holds or a vote is lost.
    """
    try:
        if (open_loop or ramp) and think_time < 0.001:
            flag = "--ramp" if ramp else "--open-loop"
            raise InvalidInputError(f"{flag} needs a --think-time of 0.001 or more, which sets its schedule.")
        if ramp and max_p99_ms is None:
            raise InvalidInputError("--ramp needs --max-p99-ms, the latency that the reviewers must be held under.")
        if reviewers > max_reviewers:
            raise InvalidInputError(f"--reviewers {reviewers} is past --max-reviewers {max_reviewers}. Lower it.")
        if plot:
            _check_plot(plot, file)
        if address is None:
            if tls or tls_ca:
                raise InvalidInputError("--tls and --tls-ca are for a running gateway. Name it with --address.")
            # A running gateway checks the preset itself.
            choose_model(preset)
        target = None if address is None else running_gateway(address, tls, tls_ca)
        pools = _pools(file, sessions, records, votes, seed)
    except InvalidInputError as error:
        _refuse_flag(str(error))
    if mix:
        votes_per_record = votes_per_record or _MIX_VOTES_PER_RECORD
        add_every = _MIX_ADD_SECONDS if add_every is None else add_every
        poll_every = _MIX_POLL_SECONDS if poll_every is None else poll_every
    preparation = Preparation(preset, votes, wait_for_vectors, votes_per_record or 1)
    if reviewers < sessions:
        say(f"With --reviewers {reviewers}, only that many of the {sessions} sessions are screened.")
    elif reviewers < sessions * preparation.votes_per_record:
        say(f"With --reviewers {reviewers}, some sessions have too few to settle a label, so they never retrain.")
    load = Load(reviewers, think_time, duration, open_loop or ramp, timeout, seed, add_every or 0, poll_every or 0)
    thresholds = Thresholds(max_p50_ms, max_p99_ms, max_stale, max_errors)
    with _system_to_test(target) as (tested, memory), prepare(tested, pools, preparation, load) as prepared:
        outcome, ramped = (
            run_ramp(prepared, load, thresholds, max_reviewers) if ramp else (prepared.measure(load), None)
        )
    report = summarise(replace(outcome, peak_memory_bytes=memory.peak_bytes if memory else None), thresholds, ramped)
    print(json.dumps(report, indent=2) if as_json else as_text(report))
    if ramped and not as_json:
        print(f"\n{ramp_as_text(ramped)}")
    if plot:
        # Imported here because Matplotlib takes a second to load.
        from evisift_cli.loadtest.plot import plot as draw

        draw(outcome.seen, describe(report["load"]), plot)
    if not report["passed"]:
        raise typer.Exit(_FAILED_STATUS)


def _refuse_flag(problem: str) -> NoReturn:
    say(f"evisift: {problem}")
    raise typer.Exit(_WRONG_FLAG_STATUS)


def _check_plot(plot: Path, file: Path | None) -> None:
    if plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise InvalidInputError(f"Cannot draw {plot}. Its name must end in one of: {', '.join(_PLOT_SUFFIXES)}.")
    check_destination(plot, [file] if file else [])


def _pools(file: Path | None, sessions: int, records: int | None, votes: int, seed: int) -> Iterable[Pool]:
    given = file_pool(file, records, seed) if file else None
    size = len(given.records) if given else records or _DEFAULT_RECORDS
    if votes >= size:
        raise InvalidInputError(f"--votes {votes} leaves none of the {size:,} records to screen. Lower it.")
    return (given or generated_pool(size, seed, number) for number in range(sessions))


@contextmanager
def _system_to_test(target: Target | None) -> Iterator[tuple[Target, MemoryWatch | None]]:
    end_cleanly_on_signals()
    try:
        if target:
            yield target, None
            return
        # Imported here because a test of a running gateway has no use for the store's libraries.
        from evisift_cli.loadtest.own_gateway import own_gateway

        say("Starting a system to test.")
        with own_gateway() as own, MemoryWatch(os.getpid()) as memory:
            yield own, memory
    except ApiError as error:
        if error.field == "session.preset":
            _refuse_flag(error.args[0])
        hint = " The load test reads its key from EVISIFT_API_KEY." if error.code.name == "UNAUTHENTICATED" else ""
        raise EvisiftError(f"The test could not be set up. {error}{hint}") from None
