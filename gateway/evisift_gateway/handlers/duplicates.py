"""Listing duplicates, and grouping or splitting them by hand."""

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import State
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import grouping, pairs, records
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionView, SessionWrite

# A pair of positions is one cursor: position * _STRIDE + original.
_STRIDE = 10**9


def list_duplicates(view: SessionView, request: api.ListDuplicatesRequest) -> api.ListDuplicatesResponse:
    page = Page(request)
    if request.doubtful and request.kept_apart:
        raise checks.invalid("kept_apart", "cannot go with doubtful. Give one of them.")
    if request.doubtful or request.kept_apart:
        every = pairs.undecided(view) if request.doubtful else pairs.kept_apart(view)
        listed = [pair for pair in every if pair > divmod(page.after, _STRIDE)][: page.size + 1]
    else:
        rows = records.with_states(
            view, after=page.after // _STRIDE, limit=page.size + 1, states=[State.DUPLICATE.value]
        )
        listed = [(row.position, row.duplicate_of) for row in rows]
    found = records.by_position(view, {position for pair in listed for position in pair})
    shown = {position: record_message(record) for position, record in found.items()}
    entries = (
        (position * _STRIDE + original, resources.DuplicatePair(record=shown[position], original=shown[original]))
        for position, original in listed
    )
    return page.fill(api.ListDuplicatesResponse(version=view.session.version), "pairs", entries)


def set_duplicate(write: SessionWrite, request: api.SetDuplicateRequest) -> api.SetDuplicateResponse:
    checks.required_text("record_id", request.record_id)
    if checks.text("duplicate_of", request.duplicate_of, limits.ID_CHARS) == request.record_id:
        raise checks.invalid("duplicate_of", "is the record itself. Name another, or none to split it off.")
    if checks.text("distinct_from", request.distinct_from, limits.ID_CHARS) and request.duplicate_of:
        raise checks.invalid("distinct_from", "cannot go with duplicate_of. Give one of them.")
    for option, partner in (("undo", "distinct_from"), ("whole_group", "duplicate_of")):
        if getattr(request, option) and not getattr(request, partner):
            raise checks.invalid(option, f"needs {partner}, to name the other record.")
    if request.moved_ids:
        checks.batch("moved_ids", checks.ids("moved_ids", request.moved_ids))
        if request.duplicate_of or request.distinct_from or request.record_id not in request.moved_ids:
            raise checks.invalid("moved_ids", "must hold record_id, and cannot go with another record to pair it with.")
    [position] = records.positions_of(write, [request.record_id], "record_id")
    field = "distinct_from" if request.distinct_from else "duplicate_of"
    others = records.positions_of(write, [*filter(None, [getattr(request, field)])], field)
    others += records.positions_of(write, request.moved_ids, "moved_ids[{}]")
    states, moved = RecordStates(write), []
    states.load([position, *others])
    if request.moved_ids:
        grouping.ungroup(states, others)
    elif request.undo:
        _undo(write, states, position, *others)
    elif request.distinct_from:
        if states[position].group_id != states[others[0]].group_id:
            pairs.keep_apart(write, (position, others[0]), was_grouped=False)
    elif others:
        moved = grouping.group(write, states, position, others[0], request.whole_group)
    else:
        grouping.split_off(write, states, position)
    states.save()
    if request.undo or not request.distinct_from:
        write.changes["regroup_version"] = write.version
    names = records.names(write, moved)
    return api.SetDuplicateResponse(version=write.version, moved_ids=[names[at].record_id for at in moved])


def _undo(write: SessionWrite, states: RecordStates, position: int, other: int) -> None:
    marks = pairs.unmark(write, states[position].group_id, states[other].group_id)
    if not marks:
        raise PreconditionError(
            "distinct_from: nobody has kept these two records apart, so there is nothing to undo.",
            reason="NOT_KEPT_APART",
            field="distinct_from",
        )
    if any(mark.was_grouped for mark in marks):
        states.merge(position, other)
    else:
        pairs.doubt_again(write, [(mark.position, mark.original) for mark in marks])
