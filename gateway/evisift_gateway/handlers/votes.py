"""Submitting, withdrawing and listing votes. None of it needs another service."""

from evisift.internal.runtime import limits
from evisift.internal.session.labels import State
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_message, vote_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import leases, records, votes
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions


class Votes:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def submit(self, tenant: str, request: api.SubmitVotesRequest) -> api.SubmitVotesResponse:
        reviewer = checks.required_text("reviewer", request.reviewer)
        checks.batch("votes", request.votes)
        for index, vote in enumerate(request.votes):
            checks.required_text(f"votes[{index}].record_id", vote.record_id)
            if vote.reviewer not in ("", reviewer):
                raise checks.invalid(f"votes[{index}].reviewer", "differs from reviewer. Send one request a reviewer.")
            checks.vote(f"votes[{index}]", vote.decision, vote.adjudicating, vote.note, vote.reasons)

        def store(write: SessionWrite) -> api.SubmitVotesResponse:
            positions = records.positions_of(write, [vote.record_id for vote in request.votes], "votes[{}].record_id")
            served = leases.release(write, reviewer, positions)
            added = []
            for position, vote in zip(positions, request.votes, strict=True):
                new = votes.NewVote(position, reviewer, vote.decision, vote.adjudicating, vote.note, list(vote.reasons))
                if offer := served.get(position):
                    _, new.score, new.sampler, new.model, new.ranking_version = offer
                added.append(new)
            _log(write, added)
            return api.SubmitVotesResponse(version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.SubmitVotesResponse, store)

    def withdraw(self, tenant: str, request: api.WithdrawVotesRequest) -> api.WithdrawVotesResponse:
        reviewer = checks.required_text("reviewer", request.reviewer)

        def retract(write: SessionWrite) -> api.WithdrawVotesResponse:
            standing = filter(votes.is_standing, votes.scan(write, reviewer=reviewer))
            positions = dict.fromkeys(row.position for row in standing)
            leases.expire_all(write, reviewer)
            _log(write, [votes.NewVote(position, reviewer, resources.DECISION_RETRACT) for position in positions])
            return api.WithdrawVotesResponse(retracted_count=len(positions), version=write.version)

        receipt = Receipt(tenant, request)
        return self._transactions.write(tenant, request.session, receipt, api.WithdrawVotesResponse, retract)

    def list(self, tenant: str, request: api.ListVotesRequest) -> api.ListVotesResponse:
        page, response = Page(request), api.ListVotesResponse()
        reviewer = checks.text("reviewer", request.reviewer, limits.ID_CHARS)
        record_ids = [checks.text("record_id", request.record_id, limits.ID_CHARS)] if request.record_id else []
        with self._transactions.view(tenant, request.session) as view:
            positions = records.positions_of(view, record_ids, "record_id")
            rows = votes.scan(view, after=page.after, reviewer=reviewer, positions=positions)
            if request.standing_only:
                rows = filter(votes.is_standing, rows)
            entries = (((row.sequence, ""), vote_message(row)) for row in rows)
            response.next_page_token = page.fill(response.votes, entries)
        return response

    def conflicts(self, tenant: str, request: api.ListConflictsRequest) -> api.ListConflictsResponse:
        page, response = Page(request), api.ListConflictsResponse()
        with self._transactions.view(tenant, request.session) as view:
            rows = records.with_states(view, after=page.after, limit=page.size + 1, states=[State.CONFLICT.value])
            standing = votes.standing_by_record(view, [row.position for row in rows])
        entries = (
            (
                (row.position, ""),
                resources.Conflict(
                    record=record_message(records.from_row(row)), votes=map(vote_message, standing[row.position])
                ),
            )
            for row in rows
        )
        response.next_page_token = page.fill(response.conflicts, entries)
        return response


def _log(write: SessionWrite, added: list[votes.NewVote]) -> None:
    states = RecordStates(write)
    votes.append(write, states, added)
    states.save()
