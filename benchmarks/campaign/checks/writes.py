"""No acknowledged write is lost or doubled, and nothing else is stored."""

import gzip
import json
from collections import Counter

from benchmarks.campaign.model import Logged


def check(history, sessions):
    first = {call.request.request_id: call for call in reversed(history.calls) if hasattr(call.request, "request_id")}
    for call in history.calls:
        if call.is_repeat and call.answer != first[call.request.request_id].answer:
            yield f"{call} was a repeat, and did not get the first answer"
    listings = [call.answer for call in history.calls if call.method == "ListSessions" and call.answer is not None]
    stored = {each.name: each for listing in listings[-1:] for each in listing.sessions}
    if listings:
        yield from _differences("sessions", [each.settings.name for each in sessions], stored)
    elif not history.breakdowns:
        yield "the store was not read back"
    for session in sessions:
        yield from _counts(session)
        if session.settings.name in stored and session.audited("ListScores") is not None:
            yield from _read_back(session, stored[session.settings.name].version)


def archived(session, kind):
    """The lines of one type in the archive that was read back."""
    archive = session.audited("ExportSession")
    lines = map(json.loads, gzip.decompress(archive.data).splitlines()) if archive else ()
    return [line for line in lines if line.get("type") == kind]


def _counts(session):
    for call in session.answered("GetProgress"):
        expected = session.at(call.answer.version).counts()
        if (shown := {name: getattr(call.answer.counts, name) for name in expected}) != expected:
            yield f"{call} counts {shown} at version {call.answer.version}, and the writes give {expected}"


def _read_back(session, version):
    name, state, stops = session.settings.name, session.at(), archived(session, "stop")
    votes = [
        Logged(each.version, each.record_id, each.reviewer, each.decision, each.adjudicating)
        for each in session.audited("ListVotes").votes
    ]
    yield from _differences(f"votes of {name}", state.log, votes)
    records = [
        (each.record.record_id, (each.record.title, each.record.abstract), each.state)
        for each in session.audited("ListRecords").records
    ]
    expected = [(record_id, state.texts[record_id], settled) for record_id, settled in state.states().items()]
    yield from _differences(f"records of {name}", expected, records)
    imports = [each.name for each in session.audited("ListImports").imports if not each.name.endswith("/0")]
    yield from _differences(f"imports of {name}", state.imports, imports)
    scores = [(each.record_id, each.score) for each in session.audited("ListScores").scores]
    yield from _differences(
        f"scores of {name}", [each for given in state.scores.values() for each in given.items()], scores
    )
    # An attempt that timed out can store its stop after the retry was refused.
    refused = sum(call.method == "CreateStop" and bool(call.refusal) for call in session.calls)
    # A stop that is asked for again is the same stop.
    acknowledged = {(call.answer.name, call.answer.statement) for call in session.answered("CreateStop")}
    yield from _differences(
        f"stops of {name}", acknowledged, [(each["name"], each["claim"]["statement"]) for each in stops], refused
    )
    # This also shows a doubled write that changed nothing the second time.
    if version != (expected := session.settings.version + len(session.writes) + len(stops)):
        yield f"{name} is at version {version}, and its writes make {expected}"


def _differences(what, expected, stored, spare=0):
    expected, stored = Counter([*expected]), Counter([*stored])
    if lost := [*(expected - stored).elements()]:
        yield f"{len(lost)} {what} are lost, such as {lost[0]}"
    if len(extra := [*(stored - expected).elements()]) > spare:
        yield f"{len(extra)} {what} are doubled or were never acknowledged, such as {extra[0]}"
