"""Writing down a safe stop, and checking one that was written down."""

import math
from collections.abc import Iterator
from functools import partial
from importlib import metadata

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.labels import State
from evisift.internal.session.stops import SecondEvidence, StopClaim, StopEvidence, StopProof
from evisift_ranker.stopping.calibration import released_past_reviews
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.rules.calibrated import share_as_finished
from evisift_ranker.stopping.second_reading import SecondOrder, SecondReplay, SecondTest
from evisift_ranker.stopping.statements import statement
from evisift_ranker.stopping.statuses import RecordStatuses
from evisift_ranker.stopping.urn import Calibration, Goal

_ZERO = ord("0")


def write_proof(outcome: Outcome, rule: str) -> StopProof:
    head, statuses, goal = outcome.head, outcome.statuses, outcome.goal
    (order, _, second), p_value = outcome.way(rule), outcome.p_value(rule)
    claim = StopClaim(
        version=head.version,
        rule=rule,
        recall_target=goal.recall_target,
        confidence=goal.confidence,
        p_value=p_value,
        threshold=goal.threshold,
        statement=statement(outcome, rule, p_value),
        question=head.question,
        criteria=head.criteria,
        eligible_languages=head.eligible_languages,
        seed=head.seed,
        software_version=metadata.version("evisift"),
        preset=outcome.model.preset,
        encoder_revision=outcome.model.encoder_revision,
        prior=outcome.model.prior_revision,
        counts=tuple(statuses.counts.values()),
        replayed_count=len(order),
        score_sources=outcome.score_sources,
        second_reading=head.second_reading,
    )
    evidence = StopEvidence(
        states=(statuses.state + _ZERO).tobytes().decode(),
        withdrawn_included=tuple(np.flatnonzero(statuses.kept_label == State.INCLUDED.value).tolist()),
        withdrawn_excluded=tuple(np.flatnonzero(statuses.kept_label == State.EXCLUDED.value).tolist()),
        unreadable=tuple(np.flatnonzero(statuses.unreadable).tolist()),
        order=tuple(order.tolist()),
        # Of several, the one that gave the p-value.
        calibration=min(goal.calibrations, key=partial(share_as_finished, statuses.urn(order)), default=None),
        reading_counts=(outcome.snapshot.reading_count + _ZERO).tobytes().decode(),
        criteria_number=head.criteria_number,
        second=_second_evidence(second, goal) if second else None,
    )
    return StopProof(claim=claim, evidence=evidence)


def _second_evidence(second: SecondReplay, goal: Goal) -> SecondEvidence:
    (exclusions, advantage), length, _ = second
    calls = goal.slip_calls if advantage else ()
    return SecondEvidence(order=tuple(exclusions.tolist()), length=length, advantage=advantage, slip_calls=calls)


def faults(proof: StopProof) -> Iterator[str]:
    """Why a stop's rule does not say stop on its evidence. The gateway checks that evidence against the votes."""
    claim, evidence = proof.claim, proof.evidence
    second = np.array(evidence.second.order if evidence.second else (), np.intp)
    named = *evidence.withdrawn_included, *evidence.withdrawn_excluded, *evidence.unreadable, *evidence.order, *second
    counts_fit = len(evidence.reading_counts) == len(evidence.states) or not (
        evidence.reading_counts or claim.second_reading
    )
    if not (max(named, default=0) < len(evidence.states) and counts_fit):
        yield "it names records that are not there"
        return
    if claim.rule not in RULES:
        yield f"its rule {claim.rule[:100]!r} is unknown to this evisift"
        return
    statuses, order = _statuses(evidence, claim.second_reading), np.array(evidence.order, np.intp)
    if (claim.counts, claim.replayed_count) != (tuple(statuses.counts.values()), len(order)):
        yield "its counts are not those of its records"
    if len(set(evidence.order)) < len(order) or not statuses.drawable[order].all():
        yield "its order repeats a record, or has one that was not in the pool"
        return
    if statuses.unlabelled[order].any() or statuses.unlabelled[statuses.blind_spots].any():
        yield "a record that had to be read has no label"
    must_be_sure = np.concatenate(
        [second[: evidence.second.length] if evidence.second else order, statuses.blind_spots]
    )
    if statuses.outdated[order].any() or statuses.in_doubt[must_be_sure].any():
        yield "an exclusion that had to be read again was not"
    calibrations = (Calibration(*evidence.calibration),) if evidence.calibration else ()
    goal = Goal(
        claim.recall_target, claim.confidence, calibrations, evidence.second.slip_calls if evidence.second else ()
    )
    if not _is_released(goal, claim.preset):
        yield "its calibration is not that of this or any earlier release of evisift"
    urn = statuses.urn(order)
    if len(statuses.relevant_outside(order)) >= urn.misses(goal.recall_target):
        yield "more includes lie outside its order than its target allows"
    p_value = RULES[claim.rule].p_value(urn, goal)
    if evidence.second:
        exclusions = order[~statuses.included_at_first[order]]
        if sorted(second) != sorted(exclusions) or evidence.second.length > len(second):
            yield "its second order is not one of the exclusions that it drew"
            return
        test = SecondTest(statuses, order, SecondOrder(second, evidence.second.advantage), goal)
        p_value = max(p_value, test.p_value(evidence.second.length))
    if not goal.is_met(p_value) or claim.threshold != goal.threshold:
        yield f"its rule gives p = {p_value:.3g}, which must be under {goal.threshold:g}, and its threshold must say so"
    elif not math.isclose(p_value, claim.p_value, rel_tol=1e-6):
        yield f"its rule gives p = {p_value:.6g}, not {claim.p_value:.6g}"


def _is_released(goal: Goal, preset: str) -> bool:
    released = (past.goal(preset, goal.recall_target, goal.confidence) for past in released_past_reviews())
    return any(
        {*goal.calibrations} <= {*each.calibrations} and goal.slip_calls in ((), each.slip_calls) for each in released
    )


def _digits(text: str) -> NDArray[np.int8]:
    return np.frombuffer(text.encode(), np.int8) - np.int8(_ZERO)


def _statuses(evidence: StopEvidence, second_reading: bool) -> RecordStatuses:
    state, reading_count = (
        _digits(evidence.states),
        _digits(evidence.reading_counts) if evidence.reading_counts else None,
    )
    kept_label, unreadable = np.zeros_like(state), np.zeros(len(state), bool)
    kept_label[list(evidence.withdrawn_included)] = State.INCLUDED
    kept_label[list(evidence.withdrawn_excluded)] = State.EXCLUDED
    unreadable[list(evidence.unreadable)] = True
    return RecordStatuses(state, kept_label, unreadable, None, reading_count, second_reading)
