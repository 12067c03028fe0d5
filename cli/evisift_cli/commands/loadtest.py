"""`evisift loadtest`."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from evisift import ApiError
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift_cli.files import check_destination
from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.interrupts import end_cleanly_on_signals
from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.pools import Pool, file_pool
from evisift_cli.loadtest.ramp import ramp_as_text, run_ramp, with_ramp
from evisift_cli.loadtest.report import Thresholds, as_text, describe, summarise
from evisift_cli.loadtest.run import Preparation, prepare
from evisift_cli.options import JsonOption
from evisift_cli.target import Target, running_gateway
from evisift_cli.terminal import say

# 1 means that the test could not run.
_WRONG_FLAG_STATUS = 2
FAILED_STATUS = 3
_DEFAULT_RECORDS = 1000
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_GATEWAY, _SESSIONS, _LOAD, _MIX, _RAMP, _RESULT = "Gateway", "Sessions", "Load", "Mix", "Ramp", "Result"
_MOST_REVIEWERS = 5000
_MIX_VOTES_PER_RECORD, _MIX_ADD_SECONDS, _MIX_POLL_SECONDS = 2, 10, 2
_DAY = 86_400


def _option(panel: str, help: str, least: float | None = None, most: float | None = None) -> Any:
    return typer.Option(help=help, min=least, max=most, rich_help_panel=panel)


def command(
    address: Annotated[
        str | None, _option(_GATEWAY, "A running gateway's HOST:PORT. Without it the test starts its own system.")
    ] = None,
    tls: Annotated[bool, typer.Option("--tls", help="Connect with TLS.", rich_help_panel=_GATEWAY)] = False,
    tls_ca: Annotated[Path | None, _option(_GATEWAY, "Connect with TLS, and trust this PEM authority.")] = None,
    sessions: Annotated[int, _option(_SESSIONS, "Sessions to make. They are deleted at the end.", 1, 5000)] = 2,
    records: Annotated[
        int | None,
        _option(_SESSIONS, "Records in each: 1,000 made-up ones, or all of --file.", 1, limits.RECORDS_PER_SESSION),
    ] = None,
    file: Annotated[Path | None, _option(_SESSIONS, "A reference file. The reviewers follow its labels.")] = None,
    preset: Annotated[str, _option(_SESSIONS, "The sessions' model.")] = DEFAULT_PRESET,
    votes: Annotated[int, _option(_SESSIONS, "Records labelled in each session before measuring.", 0)] = 0,
    wait_for_vectors: Annotated[
        bool,
        typer.Option("--wait-for-vectors", help="Measure only once embedding is done.", rich_help_panel=_SESSIONS),
    ] = False,
    reviewers: Annotated[
        int, _option(_LOAD, "Reviewers in all, dealt to the sessions in turn.", 1, _MOST_REVIEWERS)
    ] = 8,
    think_time: Annotated[float, _option(_LOAD, "Mean seconds that a reviewer takes over a record.", 0, _DAY)] = 0.5,
    duration: Annotated[float, _option(_LOAD, "Seconds to screen for.", 0.1, _DAY)] = 10,
    open_loop: Annotated[
        bool,
        typer.Option(
            "--open-loop",
            help="Keep to a schedule and count latency from it, so that a slow server cannot hide its queue.",
            rich_help_panel=_LOAD,
        ),
    ] = False,
    timeout: Annotated[float, _option(_LOAD, "Seconds after which a call counts as an error.", 0.1, _DAY)] = 30,
    seed: Annotated[int, _option(_LOAD, "Seeds the records and the think times.", 0)] = 0,
    mix: Annotated[
        bool,
        typer.Option(
            "--mix",
            help=f"Work as a platform does: --votes-per-record {_MIX_VOTES_PER_RECORD} --add-every {_MIX_ADD_SECONDS} "
            f"--poll-every {_MIX_POLL_SECONDS}, unless they are given.",
            rich_help_panel=_MIX,
        ),
    ] = False,
    votes_per_record: Annotated[
        int | None,
        _option(_MIX, "Reviewers who must vote on a record. 2 is dual screening.", 1, limits.VOTES_PER_RECORD),
    ] = None,
    add_every: Annotated[
        float | None, _option(_MIX, "Add a record to each session every so many seconds. 0 is never.", 0, _DAY)
    ] = None,
    poll_every: Annotated[
        float | None, _option(_MIX, "Ask for each session's progress every so many seconds. 0 is never.", 0, _DAY)
    ] = None,
    ramp: Annotated[
        bool,
        typer.Option(
            "--ramp",
            help="Find the most reviewers that keep within --max-p99-ms and the other thresholds. "
            "It starts at --reviewers, and each step lasts --duration, in open loop.",
            rich_help_panel=_RAMP,
        ),
    ] = False,
    max_reviewers: Annotated[int, _option(_RAMP, "The ramp goes no higher.", 1, _MOST_REVIEWERS)] = _MOST_REVIEWERS,
    max_p50_ms: Annotated[float | None, _option(_RESULT, "Fail past this median of vote to fresh ranking.", 0)] = None,
    max_p99_ms: Annotated[float | None, _option(_RESULT, "Fail past this p99 of vote to fresh ranking.", 0)] = None,
    max_stale: Annotated[float | None, _option(_RESULT, "Fail past this share of stale answers.", 0, 1)] = None,
    max_errors: Annotated[int, _option(_RESULT, "Fail past this many errors.", 0)] = 0,
    plot: Annotated[Path | None, _option(_RESULT, "Draw the latencies to this .png, .svg or .pdf file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a gateway under simulated reviewers, and check that it stored every vote.

    A running gateway's API key is read from EVISIFT_API_KEY.

    The exit status is 3 if a threshold is missed or a vote is lost. A ramp fails if no step holds or a vote is lost.
    """
    with _checking_flags():
        if (open_loop or ramp) and think_time < 0.001:
            flag = "--ramp" if ramp else "--open-loop"
            raise InvalidInputError(f"{flag} needs a --think-time of 0.001 or more, which sets its schedule.")
        if ramp and max_p99_ms is None:
            raise InvalidInputError("--ramp needs --max-p99-ms, the latency that the reviewers must be held under.")
        if reviewers > max_reviewers:
            raise InvalidInputError(f"--reviewers {reviewers} is past --max-reviewers {max_reviewers}. Lower it.")
        if plot:
            _check_plot(plot, file)
        target = running_gateway(address, tls, tls_ca)
        if not target:
            # A running gateway may be of another release, and knows its own presets.
            choose_model(preset)
        pools = _pools(file, sessions, records, votes, seed)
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
        ramped = run_ramp(prepared, load, thresholds, max_reviewers) if ramp else None
        outcome = ramped.deciding_step if ramped else prepared.measure(load)
    report = summarise(replace(outcome, peak_memory_bytes=memory.peak_bytes if memory else None), thresholds)
    if ramped:
        report = with_ramp(report, ramped, thresholds)
    print(json.dumps(report, indent=2) if as_json else as_text(report))
    if ramped and not as_json:
        print(f"\n{ramp_as_text(report['ramp'])}")
    if plot:
        # Imported here because Matplotlib takes a second to load.
        from evisift_cli.loadtest.plot import plot as draw

        draw(outcome.seen, describe(report["load"]), plot)
    if not report["passed"]:
        raise typer.Exit(FAILED_STATUS)


def _refuse_flag(problem: str) -> NoReturn:
    say(f"evisift: {problem}")
    raise typer.Exit(_WRONG_FLAG_STATUS)


@contextmanager
def _checking_flags() -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        _refuse_flag(str(error))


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
