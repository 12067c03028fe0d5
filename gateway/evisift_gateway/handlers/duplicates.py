"""Listing duplicates, and grouping or splitting them by hand."""

from evisift.internal.runtime import limits
from evisift.internal.session.labels import State
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import doubtful_pairs, records
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions

# A pair of positions is one cursor: position * _STRIDE + original.
_STRIDE = 10**9


class Duplicates:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def list(self, tenant: str, request: api.ListDuplicatesRequest) -> api.ListDuplicatesResponse:
        page, response = Page(request), api.ListDuplicatesResponse()
        with self._transactions.view(tenant, request.session) as view:
            if request.doubtful:
                after = divmod(page.after, _STRIDE)
                pairs = doubtful_pairs.undecided(view, (min(after[0], _STRIDE), after[1]), page.size + 1)
            else:
                rows = records.with_states(
                    view, after=page.after // _STRIDE, limit=page.size + 1, states=[State.DUPLICATE.value]
                )
                pairs = [(row.position, row.duplicate_of) for row in rows]
            found = records.by_position(view, {position for pair in pairs for position in pair})
        entries = (
            (
                (position * _STRIDE + original, ""),
                resources.DuplicatePair(
                    record=record_message(found[position]), original=record_message(found[original])
                ),
            )
            for position, original in pairs
        )
        response.next_page_token = page.fill(response.pairs, entries)
        return response

    def set(self, tenant: str, request: api.SetDuplicateRequest) -> api.SetDuplicateResponse:
        checks.required_text("record_id", request.record_id)
        if checks.text("duplicate_of", request.duplicate_of, limits.ID_CHARS) == request.record_id:
            raise checks.invalid("duplicate_of", "is the record itself. Name another, or none to split it off.")
        if checks.text("distinct_from", request.distinct_from, limits.ID_CHARS) and request.duplicate_of:
            raise checks.invalid("distinct_from", "cannot go with duplicate_of. Give one of them.")

        def regroup(write: SessionWrite) -> api.SetDuplicateResponse:
            [position] = records.positions_of(write, [request.record_id], "record_id")
            if request.distinct_from:
                [other] = records.positions_of(write, [request.distinct_from], "distinct_from")
                doubtful_pairs.dismiss(write, position, other)
            else:
                _move(write, position, request.duplicate_of)
            return api.SetDuplicateResponse(version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.SetDuplicateResponse, regroup)


def _move(write: SessionWrite, position: int, duplicate_of: str) -> None:
    originals = records.positions_of(write, [duplicate_of] if duplicate_of else [], "duplicate_of")
    states = RecordStates(write)
    states.load([position, *originals])
    left = states.split(position)
    if originals:
        states[position].group_id = states[originals[0]].group_id
    elif left is not None:
        doubtful_pairs.dismiss(write, position, left)
    states.save()
    write.changes["regroup_version"] = write.version
