"""Searches for the most reviewers that a deployment can serve within the thresholds."""

from dataclasses import replace
from typing import Any

from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.report import Thresholds, shown, summarise
from evisift_cli.loadtest.run import Outcome, PreparedSessions
from evisift_cli.simulation.markdown import markdown_table
from evisift_cli.terminal import say

# Two runs of one step differ by more than this, so a finer search would only measure noise.
_PRECISION = 0.1
_ENDINGS = {
    "threshold": "More missed a threshold.",
    "max_reviewers": "It may hold more; raise --max-reviewers.",
    "out_of_records": "It may hold more, but the reviewers ran out of records; raise --records.",
    "loss": "The ramp ended because something acknowledged was lost, or could not be checked.",
}


def next_step(held: int, missed: int | None, most: int) -> int | None:
    """Doubles the reviewers until a step misses a threshold, and then bisects. None once the answer is known."""
    if missed is None:
        return min(2 * held, most) if held < most else None
    return (held + missed) // 2 if missed - held > max(1, _PRECISION * held) else None


def run_ramp(
    prepared: PreparedSessions, load: Load, thresholds: Thresholds, most: int
) -> tuple[Outcome, dict[str, Any]]:
    """The step to report, and the report's `ramp` field.

    That step is the largest that held. It is the last one instead if none held, or if the last lost something.
    """
    reports, reported, held, missed = [], None, 0, None
    while True:
        step = prepared.measure(load)
        reports.append(report := summarise(step, thresholds))
        say(f"Reviewers: {load.reviewers:,}. {' '.join(report['failed']) or 'Within the thresholds.'}")
        if step.lost_votes != 0 or step.lost_records != 0:
            reported, ending = step, "loss"
            break
        if report["failed"]:
            missed = load.reviewers
        elif step.seen.out_of_records:
            # A load that was lighter than asked proves nothing.
            ending = "out_of_records"
            break
        else:
            reported, held = step, load.reviewers
        if (reviewers := next_step(held, missed, most)) is None:
            ending = "threshold" if missed else "max_reviewers"
            break
        prepared.reset_after(load)
        load = replace(load, reviewers=reviewers)
    return reported or step, {"most_reviewers": held, "ended_by": ending, "steps": reports}


def ramp_as_text(summary: dict[str, Any]) -> str:
    rows = [
        [
            f"{step['load']['reviewers']:,}",
            f"{step['votes']:,}",
            shown(step["latency_ms"]["vote_to_fresh_ranking"]["p99"], "{:,.1f}"),
            shown(step["stale_share"], "{:.2%}"),
            f"{step['errors']:,}",
            shown(step["lost_votes"], "{:,}"),
            f"{step['loadtest_cpu_cores']:.0%}",
            "missed" if step["failed"] else "out of records" if step["reviewers_out_of_records"] else "held",
        ]
        for step in summary["steps"]
    ]
    table = markdown_table(["reviewers", "votes", "p99 ms", "stale", "errors", "lost votes", "own CPU", "result"], rows)
    return f"{table}\n\nMost reviewers held: {summary['most_reviewers']:,}. {_ENDINGS[summary['ended_by']]}"
