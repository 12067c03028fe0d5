"""ListRecords: finding records by state, words, import and votes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Row

from evisift.internal.runtime import deadlines, limits
from evisift.internal.session import labels
from evisift.internal.store.lookups import any_row
from evisift.internal.store.schema import VOTES_BY_RECORD, record_states, votes
from evisift.internal.text.query import Query
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import imports, records, word_filter
from evisift_gateway.store.transactions import SessionView, Transactions

_STANDING_DECISIONS = [resources.Decision.Value(f"DECISION_{word}") for word in ("INCLUDE", "EXCLUDE", "MAYBE", "SKIP")]


def list_records(transactions: Transactions, tenant: str, request: api.ListRecordsRequest) -> api.ListRecordsResponse:
    _check(request)
    page = Page(request)
    with transactions.view(tenant, request.session, long=bool(request.query)) as view:
        rows = [*islice(_matching(view, request, page), page.size + 1)]
        originals = records.names(view, {row.duplicate_of for row in rows if row.duplicate_of is not None})
    entries = ((row.position, _status(row, originals.get(row.duplicate_of))) for row in rows)
    return page.fill(api.ListRecordsResponse(version=view.session.version), "records", entries)


def _status(row: Row[Any], original: Row[Any] | None) -> resources.RecordStatus:
    record, duplicate_of = record_message(records.from_row(row)), original.record_id if original else ""
    return resources.RecordStatus(record=record, state=row.state, duplicate_of=duplicate_of)


def _check(request: api.ListRecordsRequest) -> None:
    limits.check("record_ids", len(request.record_ids), limits.PAGE_SIZE, "entries", "Ask for fewer at a time.")
    checks.ids("record_ids", request.record_ids)
    checks.text("query", request.query, limits.QUERY_CHARS)
    checks.name("reviewer", request.reviewer)
    checks.states(request.states)
    if not set(request.decisions) <= set(_STANDING_DECISIONS):
        raise checks.invalid(
            "decisions", f"must be among {', '.join(map(resources.Decision.Name, _STANDING_DECISIONS))}."
        )


def _matching(view: SessionView, request: api.ListRecordsRequest, page: Page) -> Iterator[Row[Any]]:
    """The store narrows the records down, and what it cannot tell is decided here."""
    positions, where = records.positions_of(view, request.record_ids, "record_ids[{}]"), [*_conditions(view, request)]
    query, after = Query(request.query), page.after
    if query.longest_word:
        where.append(word_filter.may_have(query.longest_word))
    limit = limits.PAGE_SIZE if request.query else page.size + 1
    while rows := records.with_states(
        view, after=after, limit=limit, states=set(request.states), positions=positions, where=where
    ):
        for row in deadlines.in_time(rows):
            texts: Sequence[str] = row.title, row.abstract, *row.details.get("authors", ())
            if query.is_in(texts) and _was_decided(row, request):
                yield row
        after = rows[-1].position


def _conditions(view: SessionView, request: api.ListRecordsRequest) -> Iterator[ColumnElement[bool]]:
    yield ~record_states.c.removed
    if request.import_name:
        wanted = imports.named(view, checks.name("import_name", request.import_name), "import_name")
        if wanted.known_studies:
            raise checks.invalid("import_name", "holds known studies, which are no records. The archive has them.")
        yield imports.holds(wanted.number)
    if request.reviewer or request.decisions:
        yield any_row(
            VOTES_BY_RECORD.of(record_states.c.session_id),
            votes.c.position == record_states.c.position,
            *([votes.c.reviewer == request.reviewer] if request.reviewer else []),
            votes.c.decision.in_(set(request.decisions or _STANDING_DECISIONS)),
        )


def _was_decided(row: Row[Any], request: api.ListRecordsRequest) -> bool:
    return not (request.reviewer or request.decisions) or any(
        request.reviewer in ("", vote.reviewer) and vote.decision in (request.decisions or _STANDING_DECISIONS)
        for vote in labels.stored_votes(row.standing)
    )
