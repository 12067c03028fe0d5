"""Taking in, listing and removing outside scores."""

from itertools import islice

from evisift.internal.runtime.errors import NotFoundError
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import score_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import earlier_texts, records, scores
from evisift_gateway.store.transactions import SessionView, SessionWrite


def submit(write: SessionWrite, request: api.SubmitScoresRequest) -> api.SubmitScoresResponse:
    source = checks.required_text("source", request.source)
    checks.batch("scores", request.scores)
    first: dict[str, float] = {}
    for index, each in enumerate(request.scores):
        field = f"scores[{index}]"
        checks.required_text(f"{field}.record_id", each.record_id)
        if not each.HasField("score"):
            raise checks.invalid(f"{field}.score", "is missing. Give one, or leave the record out.", "MISSING_FIELD")
        checks.score(field, each.score, each.reasons)
        if first.setdefault(each.record_id, each.score) != each.score:
            raise checks.invalid(f"{field}.record_id", "comes twice, with two scores. Give one.", "RECORD_ID_REPEATED")
    positions = records.positions_of(write, [each.record_id for each in request.scores], "scores[{}].record_id")
    given = {at: (each.score, each.reasons) for at, each in zip(positions, request.scores, strict=True)}
    scores.put(write, source, request.label_free, given)
    return api.SubmitScoresResponse(version=write.version)


def list_scores(view: SessionView, request: api.ListScoresRequest) -> api.ListScoresResponse:
    page = Page(request)
    record_id = checks.name("record_id", request.record_id)
    source = (checks.name if record_id else checks.required_text)("source", request.source)
    if record_id:
        every = enumerate(scores.of_records(view, records.positions_of(view, [record_id], "record_id")))
        rows = {at: row for at, row in every if at > page.after and source in ("", row.source)}
    else:
        rows = {row.position: row for row in islice(scores.scan(view, source, page.after), page.size + 1)}
    names = records.names(view, [row.position for row in rows.values()])
    entries = ((at, score_message(names[row.position].record_id, row)) for at, row in rows.items())
    return page.fill(api.ListScoresResponse(), "scores", entries)


def delete(write: SessionWrite, request: api.DeleteScoresRequest) -> api.DeleteScoresResponse:
    source = checks.required_text("source", request.source)
    if source not in scores.sources(write):
        raise NotFoundError(
            f"source: the session has no source {source!r}. GetProgress gives the names.",
            reason="SOURCE_NOT_FOUND",
            field="source",
        )
    scores.remove_source(write, source)
    earlier_texts.forget_scores(write, source)
    return api.DeleteScoresResponse(version=write.version)
