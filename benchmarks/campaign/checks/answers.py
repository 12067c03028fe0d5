"""Every call ends in an answer or a justified refusal, with no error on the way but those that are to be retried."""

from benchmarks.campaign.caller import PASSING


def check(history, sessions):
    yield from history.breakdowns
    for call in history.calls:
        if unexpected := [message for status, message in call.failures if status not in PASSING]:
            yield f"{call} got {unexpected[0]}"
    for session in sessions:
        undone = session.undone()
        for call in session.calls:
            if call.refusal and call.method != "CreateStop":
                named = [vote.record_id for vote in getattr(call.request, "votes", ())]
                if not any(each in undone and undone[each].began < call.ended for each in named):
                    yield f"{call} was refused with {call.refusal}"
