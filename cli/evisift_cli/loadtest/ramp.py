"""The most reviewers that a deployment holds within the thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.report import Outcome, Thresholds, shown, summarise
from evisift_cli.loadtest.run import PreparedSessions
from evisift_cli.simulation.markdown import markdown_table
from evisift_cli.terminal import say

# Two runs of one step differ by more than this, so a finer search would only measure noise.
_PRECISION = 0.1


class Ending(StrEnum):
    THRESHOLD = "threshold"
    MAX_REVIEWERS = "max_reviewers"
    OUT_OF_RECORDS = "out_of_records"
    LOSS = "loss"


_EXPLANATIONS = {
    Ending.THRESHOLD: "More missed a threshold.",
    Ending.MAX_REVIEWERS: "It may hold more; raise --max-reviewers.",
    Ending.OUT_OF_RECORDS: "It may hold more, but the reviewers ran out of records; raise --records.",
    Ending.LOSS: "The ramp ended because something acknowledged was lost, or could not be checked.",
}


@dataclass(frozen=True, slots=True)
class Ramp:
    steps: Sequence[Outcome]
    most_reviewers: int
    ending: Ending

    @property
    def deciding_step(self) -> Outcome:
        """The largest that held. The last, if none did or it lost something."""
        held = [step for step in self.steps if step.load.reviewers == self.most_reviewers]
        return held[0] if held and self.ending is not Ending.LOSS else self.steps[-1]


def next_step(held: int, missed: int | None, most: int) -> int | None:
    """Twice as many reviewers until a step misses, and then half way. None once the answer is known."""
    if missed is None:
        return min(2 * held, most) if held < most else None
    return (held + missed) // 2 if missed - held > max(1, _PRECISION * held) else None


def run_ramp(prepared: PreparedSessions, first: Load, thresholds: Thresholds, most: int) -> Ramp:
    steps: list[Outcome] = []
    held, missed, load = 0, None, first
    while True:
        steps.append(step := prepared.measure(load))
        failed = summarise(step, thresholds)["failed"]
        say(f"Reviewers: {load.reviewers:,}. {' '.join(failed) or 'Within the thresholds.'}")
        if step.lost_votes != 0 or step.lost_records != 0:
            return Ramp(steps, held, Ending.LOSS)
        if failed:
            missed = load.reviewers
        elif step.seen.out_of_records:
            # A load that was lighter than asked proves nothing.
            return Ramp(steps, held, Ending.OUT_OF_RECORDS)
        else:
            held = load.reviewers
        if (reviewers := next_step(held, missed, most)) is None:
            return Ramp(steps, held, Ending.THRESHOLD if missed else Ending.MAX_REVIEWERS)
        prepared.take_back(load)
        load = replace(load, reviewers=reviewers)


def with_ramp(report: dict[str, Any], ramp: Ramp, thresholds: Thresholds) -> dict[str, Any]:
    """The deciding step's report, with those of all steps."""
    failed = report["failed"] + ([] if ramp.most_reviewers else ["No step of the ramp held its whole load."])
    steps = [summarise(step, thresholds) for step in ramp.steps]
    summary = {"most_reviewers": ramp.most_reviewers, "ended_by": ramp.ending.value, "steps": steps}
    return report | {"ramp": summary, "passed": not failed, "failed": failed}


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
    return f"{table}\n\nMost reviewers held: {summary['most_reviewers']:,}. {_EXPLANATIONS[summary['ended_by']]}"
