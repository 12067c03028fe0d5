"""No record is leased to more reviewers than it still needs votes."""

from collections import defaultdict
from typing import NamedTuple

from benchmarks.campaign.faults import CRASH
from benchmarks.campaign.model import WRITES, State
from evisift import Decision

_RELEASING = Decision.DECISION_RETRACT, Decision.DECISION_SKIP


class _Place(NamedTuple):
    """A time through which a reviewer certainly had one of a record's places, by a lease or by a vote."""

    reviewer: str
    start: float
    end: float


def check(history, sessions):
    crashes = [_unflushed(history, fault) for fault in history.faults if fault.kind == CRASH]
    for session in sessions:
        votes, releases = defaultdict(list), defaultdict(list)
        for call in session.answered("SubmitVotes"):
            for vote in call.request.votes:
                if vote.decision in _RELEASING:
                    releases[vote.record_id, call.request.reviewer].append(call)
                elif not vote.adjudicating:
                    votes[vote.record_id].append((_Place(call.request.reviewer, call.ended, float("inf")), call))
        for record_id, leases in _leases(session, crashes).items():
            places = [
                _until_released(*each, releases[record_id, each[0].reviewer]) for each in leases + votes[record_id]
            ]
            for lease, call in leases:
                others = {each.reviewer for each in places if each.start < lease.start < each.end} - {lease.reviewer}
                if len(others) >= session.settings.votes_per_record:
                    yield f"{call} leased {record_id} while it was held or judged by {sorted(others)}"


def _leases(session, crashes):
    """By record, each with the call that first showed it. Its expiry tells to the microsecond when it was granted."""
    duration, found = session.settings.lease_duration.ToMicroseconds(), defaultdict(dict)
    settling = _settling(session)
    for call in session.answered("NextRecords"):
        for candidate in call.answer.candidates:
            expiry = candidate.lease_expire_time.ToMicroseconds()
            start, end = (expiry - duration) / 1e6, expiry / 1e6
            lost = [fault.began for flushed, fault in crashes if flushed < call.ended and start < fault.ended]
            settled = [write.began for write in settling[candidate.record.record_id] if write.ended > start]
            lease = _Place(call.request.reviewer, start, min([end, *lost, *settled]))
            found[candidate.record.record_id].setdefault(lease[:2], (lease, call))
    return {record_id: [*leases.values()] for record_id, leases in found.items()}


def _settling(session):
    """By record, the writes after which it needed no vote. They end its leases, and a retraction brings none back."""
    state, found = State(session.settings.votes_per_record), defaultdict(list)
    for call in session.writes:
        logged = len(state.log)
        state.apply(call)
        for vote in state.log[logged:]:
            if not state.needs_a_vote(vote.record_id):
                found[vote.record_id].append(call)
    return found


def _unflushed(history, crash):
    """Leases are written without a flush, so a crash may lose those since the last write that had one."""
    writes = (call for call in history.calls if call.method in WRITES and call.answer and not call.is_repeat)
    return max((call.began for call in writes if call.ended < crash.began), default=0), crash


def _until_released(place, granting, releases):
    """A reviewer makes one call at a time. The call that casts a vote may also take it back."""
    later = [call.began for call in releases if call.began >= granting.began]
    return place._replace(end=min([place.end, *later]))
