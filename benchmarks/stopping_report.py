"""The stopping tables of benchmarks/ranking.py: the product's rules, asked after every batch of each run."""

import numpy as np
from ranking_report import print_table

from evisift_cli.simulation.whole_pool import BATCH
from evisift_ranker.stopping.calibrated import CREDIT, calibrated_p_value
from evisift_ranker.stopping.estimate import relevant_left
from evisift_ranker.stopping.evidence import Evidence
from evisift_ranker.stopping.strict import strict_p_value

CONFIDENCE = 0.95
# From none of the ranking's advantage to all of it.
CREDITS = np.arange(21) / 20
# Of the largest credit that keeps the promise on the reviews at hand, this share is used, to allow for others.
MARGIN = 0.75


def _evidence(run, read):
    hits = np.flatnonzero(run.labels[run.known : read])
    size, found = len(run.labels), int(run.labels[:read].sum())
    return Evidence(size, size - read, 0, found, read - run.known, hits, hits[:0])


def _stops(run, target):
    """Records read when strict first says stop, and when the calibrated rule does at each credit."""
    strict, calibrated = len(run.labels), []
    for read in range(run.known + BATCH, len(run.labels), BATCH):
        (urn,) = _evidence(run, read).urns(target)
        # More credit never stops later, so they are tried from the largest down.
        while (
            len(calibrated) < len(CREDITS) and calibrated_p_value(urn, CREDITS[-1 - len(calibrated)]) < 1 - CONFIDENCE
        ):
            calibrated.append(read)
        if strict_p_value(urn) < 1 - CONFIDENCE:
            strict = read
            break
    return np.array([strict] * (1 + len(CREDITS) - len(calibrated)) + calibrated[::-1])


def _outcomes(runs, target):
    """The share unread and the recall at each stop, by review, run and rule (strict, then each credit)."""
    stops = [[(run.labels, _stops(run, target)) for run in each] for each in runs.values()]
    unread = np.array([[1 - read / len(labels) for labels, read in each] for each in stops])
    recall = np.array([[np.cumsum(labels)[read - 1] / labels.sum() for labels, read in each] for each in stops])
    return unread, recall


def _calibrate(recall):
    """The index of the credit, given the recall of some reviews' runs at a target of 95%."""
    keeps_promise = (recall[..., 1:] < 0.95).mean(axis=(0, 1)) <= 1 - CONFIDENCE
    return int(MARGIN * max(np.count_nonzero(keeps_promise) - 1, 0))


def _rows(start, target, outcomes, credits):
    for rule, columns in (("strict", np.zeros_like(credits)), ("calibrated", credits + 1)):
        unread, recall = (values[np.arange(len(credits)), :, columns] for values in outcomes)
        short = f"{np.count_nonzero(recall < target)} of {recall.size} ({(recall < target).mean():.1%})"
        yield f"`{rule}`", start, f"{target:.0%}", f"{unread.mean():.1%}", short, f"{recall.min():.1%}"


def _estimate_rows(runs):
    for share in (0.1, 0.3, 0.5, 0.7):
        checks = []
        for run in (run for each in runs.values() for run in each):
            read = run.known + BATCH * max(1, round(share * len(run.labels) / BATCH))
            left, truth = relevant_left(_evidence(run, read), CONFIDENCE, ranked=True), run.labels[read:].sum()
            checks.append((left.low <= truth <= left.high, truth, left.expected, left.low, left.high))
        medians = (f"{median:.0f}" for median in np.median(checks, axis=0)[1:])
        yield f"{share:.0%}", f"{np.mean(checks, axis=0)[0]:.1%}", *medians


def print_stopping(from_known, from_question, peer):
    outcomes = _outcomes(from_known, 0.95)
    recall = outcomes[1]
    credits = np.array([_calibrate(np.delete(recall, review, axis=0)) for review in range(len(recall))])
    rows = [
        *_rows("two known records", 0.95, outcomes, credits),
        *_rows("the question alone", 0.95, _outcomes(from_question, 0.95), credits),
    ]
    for target in (0.8, 0.9, 0.99):
        rows += _rows("two known records", target, _outcomes(from_known, target), credits)
    print_table(("rule", "start", "target", "left unread", "runs under the target", "lowest recall"), rows)
    print_table(("read", "interval holds the truth", "left", "estimate", "low", "high"), _estimate_rows(from_known))

    theirs = np.mean([[run["strict_stop_saved"] for run in peer[name]] for name in from_known])
    short = [name for review, name in enumerate(from_known) if recall[review, :, credits[review] + 1].min() < 0.95]
    print(f"On ASReview's orders `strict` leaves {theirs:.1%} unread.")
    print(f"`calibrated` ends under 95% in: {', '.join(short) or 'no review'}.")
    print(f"Credit without each review: {CREDITS[credits.min()]} to {CREDITS[credits.max()]}.", end=" ")
    print(f"From all of them: {CREDITS[_calibrate(recall)]}. The product uses {CREDIT}.")
