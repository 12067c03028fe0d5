"""`evisift loadtest`."""

import json
import os
import signal
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from evisift import ApiError
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session.presets import DEFAULT_PRESET
from evisift_cli.files import check_destination
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.memory import MemoryWatch
from evisift_cli.loadtest.pools import Pool, file_pool
from evisift_cli.loadtest.report import Outcome, Thresholds, as_text, describe, summarise
from evisift_cli.loadtest.reviewers import Load
from evisift_cli.loadtest.run import Preparation, run
from evisift_cli.options import JsonOption
from evisift_cli.target import Target, running_gateway
from evisift_cli.terminal import say

# 1 means that the test could not run, and 2 that a flag is wrong.
FAILED_STATUS = 3
_DEFAULT_RECORDS = 1000
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_GATEWAY, _SESSIONS, _LOAD, _RESULT = "Gateway", "Sessions", "Load", "Result"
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
    votes: Annotated[int, _option(_SESSIONS, "Votes cast in each session before measuring.", 0)] = 0,
    wait_for_vectors: Annotated[
        bool,
        typer.Option("--wait-for-vectors", help="Measure only once embedding is done.", rich_help_panel=_SESSIONS),
    ] = False,
    reviewers: Annotated[int, _option(_LOAD, "Reviewers in all, dealt to the sessions in turn.", 1, 5000)] = 8,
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
    max_p50_ms: Annotated[float | None, _option(_RESULT, "Fail past this median of vote to fresh ranking.", 0)] = None,
    max_p99_ms: Annotated[float | None, _option(_RESULT, "Fail past this p99 of vote to fresh ranking.", 0)] = None,
    max_stale: Annotated[float | None, _option(_RESULT, "Fail past this share of stale answers.", 0, 1)] = None,
    max_errors: Annotated[int, _option(_RESULT, "Fail past this many errors.", 0)] = 0,
    plot: Annotated[Path | None, _option(_RESULT, "Draw the latencies to this .png, .svg or .pdf file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a gateway under simulated reviewers, and check that it stored every vote.

    A running gateway's API key is read from EVISIFT_API_KEY.

    The exit status is 3 if a threshold is missed or a vote is lost.
    """
    if open_loop and think_time < 0.001:
        raise InvalidInputError("--open-loop needs a --think-time of 0.001 or more, which sets its schedule.")
    if reviewers < sessions:
        say(f"With --reviewers {reviewers}, only that many of the {sessions} sessions are screened.")
    if plot:
        _check_plot(plot, file)
    target = running_gateway(address, tls, tls_ca)
    pools = _pools(file, sessions, records, votes, seed)
    load = Load(reviewers, think_time, duration, open_loop, timeout, seed)
    outcome = _measure(target, pools, Preparation(preset, votes, wait_for_vectors), load)
    report = summarise(outcome, Thresholds(max_p50_ms, max_p99_ms, max_stale, max_errors))
    print(json.dumps(report, indent=2) if as_json else as_text(report))
    if plot:
        # Imported here because Matplotlib takes a second to load.
        from evisift_cli.loadtest.plot import plot as draw

        draw(outcome.seen, describe(report["load"]), plot)
    if not report["passed"]:
        raise typer.Exit(FAILED_STATUS)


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


def _measure(target: Target | None, pools: Iterable[Pool], preparation: Preparation, load: Load) -> Outcome:
    # These end the test as Ctrl-C does, so that its sessions are deleted.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        if target:
            return run(target, pools, preparation, load)
        # Imported here because a test of a running gateway has no use for the store's libraries.
        from evisift_cli.loadtest.own_gateway import own_gateway

        say("Starting a system to test.")
        with own_gateway() as own, MemoryWatch(os.getpid()) as memory:
            return replace(run(own, pools, preparation, load), peak_memory_bytes=memory.peak_bytes)
    except ApiError as error:
        hint = " The load test reads its key from EVISIFT_API_KEY." if error.code.name == "UNAUTHENTICATED" else ""
        raise EvisiftError(f"The test could not be set up. {error}{hint}") from None
