"""The verdicts in words. Each says where things stand, and nothing of who read what or when, which no stop knows."""

from collections.abc import Iterator

import numpy as np

from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.presets import MULTILINGUAL_PRESET
from evisift.internal.session.progress import second_readings
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.rules import RULES

_IN_THE_WAY = {
    State.UNSEEN: ("unread record", "unread records"),
    State.PENDING: (
        "record that was skipped or needs a second vote",
        "records that were skipped or need a second vote",
    ),
    State.CONFLICT: ("conflict or maybe to settle", "conflicts or maybes to settle"),
}
_RECORDS, _EXCLUSIONS = ("record", "records"), ("exclusion", "exclusions")
# A session is told of its records in other languages from this many, or in a small one from this share.
_MANY, _FEW, _MANY_SHARE = 20, 3, 0.01


def statement(outcome: Outcome, rule: str, p_value: float) -> str:
    if not outcome.statuses.pooled.any():
        return "There are no records to screen."
    if outcome.head.unfinished_import_count:
        return "Not yet safe to stop: an import is unfinished. Send its file again, or undo it."
    return _methods(outcome, rule, p_value) if outcome.is_safe(rule) else _not_yet(outcome, rule)


def refusal(outcome: Outcome, rule: str) -> str:
    """For a program that asked to store the stop."""
    sentences, again = [statement(outcome, rule, 1.0)], outcome.to_read_again(rule)
    if len(again):
        sentences.append("Send votes on the record_ids_to_read_again that ListRecordsToRead gives.")
    if outcome.statuses.read_once[again].any():
        sentences.append("Or set the session's second_reading to SECOND_READING_NONE, to stop with no such check.")
    return " ".join(sentences)


def advice(outcome: Outcome) -> list[str]:
    statuses = outcome.statuses
    unread = int(np.count_nonzero(statuses.unlabelled[statuses.blind_spots]))
    if outcome.model.preset == MULTILINGUAL_PRESET or unread < min(
        _MANY, max(_FEW, _MANY_SHARE * statuses.pooled.sum())
    ):
        return []
    return [
        f"{unread:,} records without a label are in a language that the model '{outcome.model.preset}' cannot read, "
        "so each must be read before a stop, and beside English ones they rank low. "
        f"The preset '{MULTILINGUAL_PRESET}' reads about 50 languages."
    ]


def _methods(outcome: Outcome, rule: str, p_value: float) -> str:
    counts, pool = outcome.statuses.counts, int(np.count_nonzero(outcome.statuses.pooled))
    screened, included = counts[State.INCLUDED] + counts[State.EXCLUDED], counts[State.INCLUDED]
    left_out = [
        _counted(counts[state], words)
        for state, words in (
            (State.DUPLICATE, ("duplicate", "duplicates")),
            (State.WITHDRAWN, ("withdrawn record", "withdrawn records")),
        )
        if counts[state]
    ]
    apart = f", not counting {_listed(left_out)}" if left_out else ""
    if screened == pool and not outcome.statuses.in_doubt.any():
        whole = f"Every record ({pool:,}) was screened and {included:,} included{apart}."
        return " ".join([whole, *_readings(outcome), *_machines(outcome)])
    order, blind = outcome.order(rule), len(outcome.statuses.blind_spots)
    withdrawn = int(np.count_nonzero(~outcome.statuses.pooled[order]))
    since = f" (of them, {withdrawn:,} withdrawn since)" if withdrawn else ""
    sentences = [
        f"In all, {screened:,} of {pool:,} records were screened and {included:,} included{apart}.",
        f"A replay of the screening with evisift's model '{outcome.model.preset}' drew "
        f"{_counted(len(order), _RECORDS)}, all of which were screened{since}.",
    ]
    if outcome.score_sources:
        named = _listed([repr(name) for name in outcome.score_sources])
        sentences.append(f"The model also weighed outside scores from {named}, declared to have seen no vote.")
    sentences += [*_readings(outcome), *_tests(outcome, rule, p_value)]
    if unsettled := counts[State.PENDING] + counts[State.CONFLICT]:
        sentences.append(f"Of the records not counted as screened, {unsettled:,} had votes that were not yet settled.")
    if blind:
        sentences.append(f"Every record in an eligible language that the model cannot read ({blind:,}) was screened.")
    return " ".join([*sentences, *_machines(outcome)])


def _readings(outcome: Outcome) -> Iterator[str]:
    tally = second_readings(outcome.snapshot.state, outcome.snapshot.read_again)
    kinds = {"another person": tally.by_another_person, "the same person": tally.by_same_person}
    if total := sum(kinds.values()):
        by_whom = _listed([f"{count:,} by {who}" for who, count in kinds.items() if count])
        yield f"Of the exclusions, {total:,} had a second reading ({by_whom}), which overturned {tally.overturned:,}."
    if tally.by_same_person:
        yield "It is not known how many of their own slips people find."
    if unchecked := _unchecked(outcome):
        yield f"Single screening was not checked: {_counted(unchecked, _EXCLUSIONS)} had one reading."


def _tests(outcome: Outcome, rule: str, p_value: float) -> Iterator[str]:
    order, _, second = outcome.way(rule)
    goal = outcome.goal if outcome.statuses.urn(order).found else outcome.goal._replace(calibrations=(), slip_calls=())
    # A calibrated p-value takes few values, and the same one at nearly every stop.
    figure = "" if RULES[rule].is_empirical and goal.calibrations else f" ({_p(p_value)})"
    among = " among the records that the same reader would have included" if _unchecked(outcome) else ""
    yield (
        f"On the replay's order, {RULES[rule].wording(goal)} rejected the hypothesis that recall{among} was below "
        f"{_goal(outcome)}{figure}."
    )
    if second:
        how = (
            "an empirical rule, calibrated on modelled slips," if second.order.advantage else "the hypergeometric test"
        )
        yield (
            f"That counts the unread records and the unchecked exclusions together: the likeliest exclusions were read "
            f"again until {how} was met. A study that both readings missed is not counted."
        )


def _unchecked(outcome: Outcome) -> int:
    return 0 if outcome.head.second_reading else int(np.count_nonzero(outcome.statuses.read_once))


def _machines(outcome: Outcome) -> Iterator[str]:
    statuses = outcome.statuses
    if statuses.machine_voted is None:
        return
    if assisted := np.count_nonzero(statuses.machine_voted & LABELLED.holds(statuses.state)):
        yield f"For {assisted:,} of the screened records, a machine's vote stood in for a further reviewer's."
    if alone := int(np.count_nonzero(statuses.machine_voted & statuses.unseen)):
        yield f"Not counted as screened by people: {_counted(alone, _RECORDS)} with only a machine's vote."


def _not_yet(outcome: Outcome, rule: str) -> str:
    counting = not outcome.is_counted(rule)
    statuses, test = outcome.statuses, RULES[rule].wording(outcome.goal)
    tally = np.bincount(statuses.state[outcome.to_read(rule)], minlength=max(State) + 1)
    obstacles = [_counted(tally[state], words) for state, words in _IN_THE_WAY.items() if tally[state]]
    again = outcome.to_read_again(rule)
    outdated = int(np.count_nonzero(statuses.outdated[again]))
    if outdated:
        obstacles.append(f"{_counted(outdated, _EXCLUSIONS)} to read again as the criteria or the text changed")
    if len(again) > outdated:
        obstacles.append(f"{_counted(len(again) - outdated, _EXCLUSIONS)} to read a second time")
    sentences = [
        f"Not yet safe to stop: {test} cannot yet rule out that recall is below {_goal(outcome)}.",
        f"In the way: {_listed(obstacles)}{', and more that are still being counted' if counting else ''}.",
    ]
    if blind := int(np.count_nonzero(statuses.unlabelled[statuses.blind_spots])):
        sentences.append(
            f"That includes {_counted(blind, _RECORDS)} in a language that the model cannot read. Each needs a label, "
            "unless the session's eligible_languages leave its language out."
        )
    return " ".join(sentences)


def _goal(outcome: Outcome) -> str:
    return f"{100 * outcome.goal.recall_target:.10g}%, with {100 * outcome.goal.confidence:.10g}% confidence"


def _counted(count: int, words: tuple[str, str]) -> str:
    return f"{count:,} {words[int(count != 1)]}"


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _p(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3g}"
