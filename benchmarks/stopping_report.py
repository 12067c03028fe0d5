"""The tables of benchmarks/stopping.py."""

import numpy as np
from ranking_report import print_table

from evisift.internal.session.labels import State
from evisift_cli.simulation.whole_pool import BATCH
from evisift_ranker.stopping.calibration import PastReviews
from evisift_ranker.stopping.replay import first_stop
from evisift_ranker.stopping.rules import RULES, calibrated, strict
from evisift_ranker.stopping.statuses import RecordStatuses
from evisift_ranker.stopping.urn import Goal, Rule

GOAL = Goal(recall_target=0.95, confidence=0.95)
TARGETS = 0.8, 0.9, 0.95, 0.99
# The first release's rules: the same tests on the order of reading, with the biased urn's chance taken for a p-value.
FIRST_RELEASE = {
    "strict": strict.RULE,
    "calibrated": Rule(
        lambda urn, goal: min(strict.p_value(urn, goal), calibrated.biased_chance(urn, goal.recall_target)), str
    ),
}
_HEADINGS = "left unread", "reviews under the target", "lowest recall"


def _statuses(labels):
    return RecordStatuses(
        np.where(labels, State.INCLUDED, State.EXCLUDED).astype(np.int8),
        np.zeros(len(labels), np.int8),
        np.zeros(len(labels), bool),
    )


def _figures(stops, target):
    """From each review's labels in order, and the number read."""
    unread, recall = np.transpose(
        [(1 - read / len(labels), labels[:read].sum() / labels.sum()) for labels, read in stops]
    )
    return f"{unread.mean():.1%}", f"{np.count_nonzero(recall < target)} of {len(recall)}", f"{recall.min():.1%}"


def _after_batches(labels, rule):
    statuses, lengths = _statuses(labels), range(BATCH, len(labels), BATCH)
    return next((n for n in lengths if GOAL.is_met(rule.p_value(statuses.urn(np.arange(n)), GOAL))), len(labels))


def stop_after(labels, rule, goal):
    """How many records of this order the rule has read."""
    return first_stop(_statuses(labels), np.arange(len(labels)), 1, RULES[rule], goal)


def print_targets(replays, calibrations):
    """Of the replay alone, which is the least that any team reads."""
    rows = []
    for preset, orders in replays.items():
        for target in TARGETS:
            for name in RULES:
                stops = []
                for review, labels in orders.items():
                    goal = PastReviews({preset: calibrations[preset][review]}).goal(preset, target, GOAL.confidence)
                    stops.append((labels, stop_after(labels, name, goal)))
                rows.append((f"`{preset}`", f"{target:.0%}", f"`{name}`", *_figures(stops, target)))
    print_table(("preset", "target", "rule", *_HEADINGS), rows)


def print_rules(results):
    rows = []
    for name in RULES:
        ours = [(each["labels"], each["stopped_at"][name]) for each in results]
        first = [(each["labels"], _after_batches(each["labels"], FIRST_RELEASE[name])) for each in results]
        rows.append((f"`{name}`", "the replay", *_figures(ours, GOAL.recall_target)))
        rows.append((f"`{name}`", "the order of reading", *_figures(first, GOAL.recall_target)))
    print_table(("rule", "run on", *_HEADINGS), rows)
    recalls = {
        each["name"]: each["labels"][: each["stopped_at"]["calibrated"]].sum() / each["labels"].sum()
        for each in results
    }
    short = [f"{name} ({recall:.1%})" for name, recall in recalls.items() if recall < GOAL.recall_target]
    print(f"`calibrated` ends under the target in: {', '.join(short) or 'no review'}.\n")


def print_untidy(results):
    served = np.array([each["stopped_at"]["calibrated"] / len(each["labels"]) for each in results])
    rows = []
    for way in ("follow_list", "follow_ranking_then_list"):
        more = 100 * (np.array([each[way] for each in results]) - served)
        rows.append((way, *(f"{figure:+.1f}" for figure in (np.median(more), more.mean(), more.max()))))
    print_table(("own queue: points read beyond NextRecords", "median", "mean", "most"), rows)
    rows = []
    for change in ("update", "record", "typo"):
        old, new = np.transpose([each[change] for each in results])
        rows.append((change, *(f"{share:.1%}" for share in (np.median(old), old.mean(), old.max(), np.median(new)))))
    print_table(("after the stop", "old records reopened: median", "mean", "most", "new records read: median"), rows)


def print_estimates(results):
    rows = []
    for share in results[0]["estimates"]:
        given = [(each["labels"], *each["estimates"][share]) for each in results]
        checks = [(labels[read:].sum(), left.expected, left.low, left.high) for labels, read, left in given if left]
        truth, _, low, high = np.transpose(checks)
        held = f"{np.count_nonzero((low <= truth) & (truth <= high))} of {len(checks)}"
        rows.append((f"{share:.0%}", held, *(f"{median:.0f}" for median in np.median(checks, axis=0))))
    print_table(("read", "interval holds the truth", "left", "estimate", "low", "high"), rows)
