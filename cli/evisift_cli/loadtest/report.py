"""The figures of a test, and whether they pass."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from evisift_cli.loadtest.calls import Timing
from evisift_cli.loadtest.run import Outcome
from evisift_cli.simulation.markdown import markdown_table

FORMAT_VERSION = 1
_PERCENTILES = {"p50": 50, "p95": 95, "p99": 99, "max": 100}


@dataclass(frozen=True, slots=True)
class Thresholds:
    p50_ms: float | None = None
    p99_ms: float | None = None
    stale_share: float | None = None
    errors: int = 0


def percentiles_ms(timings: Iterable[Timing]) -> dict[str, float | None]:
    """By nearest rank, so each figure is one that was observed."""
    ordered = sorted(timing.seconds for timing in timings)
    return {
        name: round(1000 * ordered[math.ceil(len(ordered) * percent / 100) - 1], 2) if ordered else None
        for name, percent in _PERCENTILES.items()
    }


def summarise(outcome: Outcome, thresholds: Thresholds, ramp: dict[str, Any] | None = None) -> dict[str, Any]:
    """The document that `--json` prints."""
    prepared, seen, peak = outcome.prepared, outcome.seen, outcome.peak_memory_bytes
    # The last vote may be due well before the end, which would overstate the votes a second.
    seconds = seen.seconds if seen.out_of_records else max(seen.seconds, outcome.load.duration_seconds)
    timings = {
        "vote_acknowledged": seen.acknowledged,
        "vote_to_fresh_ranking": seen.fresh,
        "server_fit": seen.fit,
        "server_rank": seen.rank,
        **({"record_added": seen.added} if outcome.load.add_seconds else {}),
        **({"progress_polled": seen.polled} if outcome.load.poll_seconds else {}),
    }
    examples = {failure.kind: failure.message for failure in reversed(seen.failures)}
    report = {
        "format_version": FORMAT_VERSION,
        "load": {
            "sessions": len(prepared.sessions),
            "records": prepared.records,
            "earlier_votes": prepared.preparation.earlier_votes,
            "preset": prepared.preparation.preset,
            "votes_per_record": prepared.preparation.votes_per_record,
            **asdict(outcome.load),
        },
        "latency_ms": {name: percentiles_ms(each) for name, each in timings.items()},
        "seconds": round(seconds, 2),
        "votes": len(seen.acknowledged),
        "votes_per_second": round(len(seen.acknowledged) / seconds, 2),
        "stale_share": _share(seen.stale),
        "records_added": len(seen.added),
        "progress_polls": len(seen.polled),
        "stale_progress_share": _share(seen.stale_progress),
        "errors": len(seen.failures),
        "error_kinds": [
            {"kind": kind, "count": count, "first_message": examples[kind]}
            for kind, count in Counter(failure.kind for failure in seen.failures).most_common()
        ],
        "lost_votes": outcome.lost_votes,
        "lost_records": outcome.lost_records,
        "peak_memory_mb": None if peak is None else round(peak / 2**20),
        "sessions_with_vectors": outcome.sessions_with_vectors,
        "reviewers_out_of_records": len(seen.out_of_records),
        "slowest_upload_seconds": round(max(prepared.upload_seconds), 2),
        "slowest_first_ranking_seconds": round(max(prepared.first_ranking_seconds), 2),
        "loadtest_cpu_cores": round(seen.own_cpu_seconds / seconds, 3),
        **({"ramp": ramp} if ramp else {}),
    }
    failed = list(_failed(report, thresholds))
    return report | {"passed": not failed, "failed": failed}


def _share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def _failed(report: dict[str, Any], thresholds: Thresholds) -> Iterator[str]:
    for what in ("votes", "records"):
        if (lost := report[f"lost_{what}"]) is None:
            yield f"The stored {what} could not be checked."
        elif lost:
            yield f"Acknowledged {what} that are not stored: {lost:,}."
    if not report["votes"]:
        yield "No vote was acknowledged."
    if report["errors"] > thresholds.errors:
        yield f"Errors: {report['errors']:,}, past --max-errors {thresholds.errors}."
    for name, limit in (("p50", thresholds.p50_ms), ("p99", thresholds.p99_ms)):
        figure = report["latency_ms"]["vote_to_fresh_ranking"][name]
        if limit is not None and figure is not None and figure > limit:
            yield f"Vote to fresh ranking: {name} is {figure:,.1f} ms, past --max-{name}-ms {limit:g}."
    if thresholds.stale_share is not None and (report["stale_share"] or 0) > thresholds.stale_share:
        yield f"Stale answers: {report['stale_share']:.2%}, past --max-stale {thresholds.stale_share:g}."
    if "ramp" in report and not report["ramp"]["most_reviewers"]:
        yield "No step of the ramp held its whole load."


def describe(load: dict[str, Any]) -> str:
    return (
        f"reviewers {load['reviewers']:,}, sessions {load['sessions']:,}, records in each {load['records']:,}, "
        f"think time {load['think_seconds']:g} s, {'open' if load['open_loop'] else 'closed'} loop"
        + (f", {load['votes_per_record']} votes a record" if load["votes_per_record"] > 1 else "")
        + (f", a record added every {load['add_seconds']:g} s" if load["add_seconds"] else "")
        + (f", progress polled every {load['poll_seconds']:g} s" if load["poll_seconds"] else "")
    )


def as_text(report: dict[str, Any]) -> str:
    latencies = [
        [name.replace("_", " "), *(shown(figure, "{:,.1f}") for figure in percentiles.values())]
        for name, percentiles in report["latency_ms"].items()
    ]
    figures = [
        ["votes", f"{report['votes']:,} in {report['seconds']:,.0f} s, {report['votes_per_second']:,.1f} a second"],
        ["stale answers", shown(report["stale_share"], "{:.2%}")],
        ["errors", f"{report['errors']:,}"],
        ["lost votes", shown(report["lost_votes"], "{:,}")],
        ["peak memory of the services", shown(report["peak_memory_mb"], "{:,} MB")],
        ["sessions with vectors at the start", f"{report['sessions_with_vectors']} of {report['load']['sessions']}"],
        ["slowest upload", f"{report['slowest_upload_seconds']:,.1f} s"],
        ["slowest first ranking", f"{report['slowest_first_ranking_seconds']:,.1f} s"],
        ["the load test's own CPU", f"{report['loadtest_cpu_cores']:.1%} of a core"],
    ]
    if added := report["records_added"]:
        figures.append(["records added", f"{added:,}, lost {shown(report['lost_records'], '{:,}')}"])
    if polls := report["progress_polls"]:
        figures.append(["progress polls", f"{polls:,}, stale {report['stale_progress_share']:.2%}"])
    notes = [f"{each['count']:,} × {each['kind']}: {each['first_message']}" for each in report["error_kinds"]]
    if idle := report["reviewers_out_of_records"]:
        notes.append(f"Reviewers who ran out of records: {idle:,}. The load was lighter than asked; raise --records.")
    notes += [f"Failed. {reason}" for reason in report["failed"]] or ["Passed."]
    tables = markdown_table(["ms", *_PERCENTILES], latencies), markdown_table(["figure", "value"], figures)
    return "\n\n".join([f"Load: {describe(report['load'])}.", *tables, "\n".join(notes)])


def shown(figure: float | None, pattern: str) -> str:
    return "unknown" if figure is None else pattern.format(figure)
