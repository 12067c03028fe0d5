"""Versions never go back: each write has its own, and no answer is older than one that came before it was asked."""

from bisect import bisect_left
from itertools import accumulate, pairwise

from benchmarks.campaign.model import WRITES

_VERSIONED = *WRITES, "GetSession", "GetProgress", "ListRecords", "CreateStop", "NextRecords", "ListRanking"


def check(history, sessions):
    for session in sessions:
        for one, other in pairwise(session.writes):
            if one.answer.version == other.answer.version:
                yield f"{one} and {other} both made version {one.answer.version}"
        calls = sorted(filter(_version, session.answered(*_VERSIONED)), key=lambda call: call.ended)
        ends, highest = [call.ended for call in calls], [0, *accumulate(map(_version, calls), max)]
        for call in calls:
            known = highest[bisect_left(ends, call.began)]
            if _version(call) < known + (call.method in WRITES) and not _is_current_stop(session, call, known):
                yield f"{call} gave version {_version(call)}, after {known} had been seen"


def _is_current_stop(session, call, known):
    """CreateStop answers with an earlier stop if the labels, at some moment of the call, were still that stop's."""
    if call.method != "CreateStop":
        return False
    during = (each.answer.version for each in session.writes if each.answer.version > known and each.began < call.ended)
    return session.at(call.answer.version).states() in (session.at(version).states() for version in (known, *during))


def _version(call):
    """0 for a ranking that says that it is stale, and for records that were already held and needed none."""
    if call.method not in ("NextRecords", "ListRanking"):
        return call.answer.version
    is_new = call.method == "ListRanking" or call.answer.HasField("times")
    return call.answer.ranking_version if is_new and not call.answer.stale else 0
