"""Holds a history against the model."""

from collections import Counter

from benchmarks.campaign.checks import answers, leases, stops, vectors, versions, writes
from benchmarks.campaign.model import sessions_of

CHECKS = {
    check.__name__.rpartition(".")[2]: check.check for check in (writes, versions, leases, stops, vectors, answers)
}


def violations(history):
    """By invariant, for those that were broken."""
    sessions = sessions_of(history)
    return {name: found for name, check in CHECKS.items() if (found := [*check(history, sessions)])}


def coverage(history):
    """How much the checks had to look at."""
    sessions, seen = sessions_of(history), Counter(calls=len(history.calls))
    for session in sessions:
        seen["sessions"] += 1
        seen.update(call.method for call in session.writes + session.answered("CreateStop"))
        seen["votes"] += len(session.at().log)
        seen["repeated writes"] += sum(call.is_repeat for call in session.calls)
        seen['"safe"'] += len([*stops.claims(session)])
        served = ((call.client, each) for call in session.answered("NextRecords") for each in call.answer.candidates)
        seen["leases"] += len({(who, each.record.record_id, each.lease_expire_time.nanos) for who, each in served})
    return seen
