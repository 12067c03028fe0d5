"""Whatever befell the vector caches, the same session gets the same ranking."""

from math import isclose

from benchmarks.campaign.twins import TWIN


def check(history, sessions):
    twins = (session.answered("ListRanking") for session in sessions if session.settings.display_name == TWIN)
    ranked = [calls[-1] for calls in twins if calls]
    for call in ranked[1:]:
        ours, first = (dict(zip(each.answer.record_ids, each.answer.scores, strict=True)) for each in (call, ranked[0]))
        if ours.keys() != first.keys() or not all(isclose(ours[each], first[each], abs_tol=1e-4) for each in ours):
            yield f"{call} ranked otherwise than {ranked[0]}"
