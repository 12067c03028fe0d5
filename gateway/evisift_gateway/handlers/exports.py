"""Files that leave the gateway: the records, the audit trail and the session archive."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from sqlalchemy import Row

from evisift.internal.references import Decision, Entry, Vote, write_records
from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, UnavailableError
from evisift.internal.session.labels import REPORTED, State
from evisift.internal.session.ports.ranker import Listing
from evisift.v1 import screening_pb2 as api
from evisift_gateway.archive.writer import PriorPendingError, write_archive
from evisift_gateway.handlers.audit_trail import write_audit
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import DECISION_WORDS
from evisift_gateway.requests.scratch import scratch_file
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.store import records, states, votes
from evisift_gateway.store.transactions import SessionView, Transactions, Which

WITHDRAWN_NOTE = "Withdrawn."
_CHUNK_BYTES = 2**20
_ROWS_PER_READ = 1_000
_RANKING_SECONDS = 30
_POLL_SECONDS = 0.5
_FORMATS = {number: name.removeprefix("FILE_FORMAT_").lower() for name, number in api.FileFormat.items() if number}
_LABELS: dict[int, Decision] = {State.INCLUDED: "include", State.EXCLUDED: "exclude", State.CONFLICT: "maybe"}


class Exports:
    def __init__(self, transactions: Transactions, rankings: Rankings) -> None:
        self._transactions = transactions
        self._rankings = rankings

    def records(self, tenant: str, request: api.ExportRecordsRequest) -> Iterator[api.FileChunk]:
        session = self._transactions.session(tenant, request.session)
        if request.format not in _FORMATS:
            raise checks.invalid("format", f"must be one of {', '.join(api.FileFormat.keys()[1:])}.", "MISSING_FIELD")
        wanted = checks.states(request.states) or set(REPORTED)
        scores: dict[int, float] = {}
        # The labels matter more than the ranks, so they can be had while the ranker is down.
        with suppress(UnavailableError, DeadlineError), deadlines.within(deadlines.at_most(_RANKING_SECONDS, 0.5)):
            ranking = self._rankings.listing(session, Listing.EVERYTHING)
            scores = dict(zip(ranking.positions.tolist(), ranking.scores.tolist(), strict=True))
        return self._send(
            tenant, session, lambda view, out: write_records(_FORMATS[request.format], _rows(view, scores, wanted), out)
        )

    def votes(self, tenant: str, request: api.ExportVotesRequest) -> Iterator[api.FileChunk]:
        return self._send(tenant, request.session, partial(write_audit, with_changes=request.with_changes))

    def session(self, tenant: str, request: api.ExportSessionRequest) -> Iterator[api.FileChunk | None]:
        """Waits for a pending prior, since a caller may export right after CreatePrior and know nothing of that."""
        session = self._transactions.session(tenant, request.session)
        while True:
            try:
                yield from self._send(tenant, session, partial(write_archive, with_prior=request.with_prior))
                return
            except PriorPendingError:
                if deadlines.at_most(2 * _POLL_SECONDS) < 2 * _POLL_SECONDS:
                    raise
            time.sleep(_POLL_SECONDS)
            yield None

    def _send(
        self, tenant: str, which: Which, write: Callable[[SessionView, BinaryIO], None]
    ) -> Iterator[api.FileChunk]:
        # Written whole from one snapshot, so that a slow download holds no transaction open.
        with scratch_file() as file:
            with self._transactions.view(tenant, which, long=True) as view:
                write(view, file)
            file.seek(0)
            while data := file.read(_CHUNK_BYTES):
                yield api.FileChunk(data=data)


def _rows(view: SessionView, scores: dict[int, float], wanted: set[int]) -> Iterator[Entry]:
    """`scores` is in the order of the ranking. Records that it lacks come last."""
    order = [*scores, *(position for position in range(view.session.record_count) if position not in scores)]
    removed = set(states.positions_in(view, State.REMOVED, State.REMOVED))
    ranks = {position: rank for rank, position in enumerate((at for at in order if at not in removed), 1)}
    order = sorted(
        (at for state in map(State, wanted) for at in states.positions_in(view, state, state)), key=ranks.__getitem__
    )
    for start in deadlines.in_time(range(0, len(order), _ROWS_PER_READ)):
        positions = order[start : start + _ROWS_PER_READ]
        rows = {row.position: row for row in records.with_states(view, positions=positions)}
        originals = records.names(view, {row.duplicate_of for row in rows.values() if row.duplicate_of is not None})
        standing = votes.standing_by_record(view, positions)
        for position in positions:
            row = rows[position]
            notes = [WITHDRAWN_NOTE] if row.withdrawn else []
            notes += [
                f"{vote.reviewer}: {'; '.join(filter(None, [*vote.reasons, vote.note]))}"
                for vote in standing[position]
                if vote.note or vote.reasons
            ]
            yield Entry(
                records.from_row(row),
                rank=ranks[position] if position in scores else None,
                score=scores.get(position),
                decision=_LABELS.get(row.state),
                note="\n".join(notes),
                duplicate_of="" if row.duplicate_of is None else originals[row.duplicate_of].record_id,
                votes=tuple(_exported(vote) for vote in standing[position] if vote.decision in DECISION_WORDS),
            )


def _exported(vote: Row[Any]) -> Vote:
    decision = DECISION_WORDS[vote.decision]
    return Vote(vote.reviewer, decision, tuple(vote.reasons), vote.note, vote.adjudicating, vote.machine)
