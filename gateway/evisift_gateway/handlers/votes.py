"""Submitting, withdrawing, renaming and listing votes. None of it needs another service."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AlreadyExistsError, InvalidInputError, NotFoundError
from evisift.internal.session.labels import State
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import record_message, vote_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import former_names, imported_decisions, leases, records, stops, votes
from evisift_gateway.store.states import RecordStates, duplicates_in
from evisift_gateway.store.transactions import SessionView, SessionWrite


def submit(write: SessionWrite, request: api.SubmitVotesRequest) -> api.SubmitVotesResponse:
    if request.reviewer or not any(vote.reviewer for vote in request.votes):
        checks.required_text("reviewer", request.reviewer)
    checks.batch("votes", request.votes)
    given = [_checked(f"votes[{index}]", vote, request.reviewer, write.now) for index, vote in enumerate(request.votes)]
    first = _move_cursor(write, [vote.cursor for vote in request.votes])
    given, record_ids = given[first:], [vote.record_id for vote in request.votes[first:]]
    positions = records.positions_of(write, record_ids, "votes[{}].record_id", first)
    by_person: dict[str, list[votes.NewVote]] = defaultdict(list)
    for new, position in zip(given, positions, strict=True):
        new.position, new.reviewer = position, former_names.present_name(write, new.reviewer)
        if not new.machine:
            by_person[new.reviewer].append(new)
    for reviewer, theirs in by_person.items():
        served = leases.release(write, reviewer, [new.position for new in theirs])
        for new in theirs:
            if offer := served.get(new.position):
                _, new.score, new.sampler, new.model, new.ranking_version = offer
                new.second_reading |= offer.sampler == leases.SECOND_READING
    _log(write, given)
    return api.SubmitVotesResponse(version=write.version)


def withdraw(write: SessionWrite, request: api.WithdrawVotesRequest) -> api.WithdrawVotesResponse:
    reviewer = former_names.present_name(write, checks.required_text("reviewer", request.reviewer))
    standing = filter(votes.is_standing, votes.scan(write, reviewer=reviewer))
    said = dict.fromkeys((row.position, row.machine) for row in standing)
    leases.expire_all(write, reviewer)
    _log(write, [votes.NewVote(at, reviewer, resources.DECISION_RETRACT, machine=machine) for at, machine in said])
    return api.WithdrawVotesResponse(retracted_count=len({at for at, _ in said}), version=write.version)


def rename(write: SessionWrite, request: api.RenameReviewerRequest) -> api.RenameReviewerResponse:
    reviewer, pseudonym = (checks.required_text(field, getattr(request, field)) for field in ("reviewer", "pseudonym"))
    if any(votes.scan(write, reviewer=pseudonym)) or any(row.reviewer == pseudonym for row in leases.every(write)):
        raise AlreadyExistsError(
            "pseudonym: the session has a reviewer of that name. Choose another, so their votes stay apart.",
            reason="REVIEWER_NAME_TAKEN",
            field="pseudonym",
        )
    vote_count = votes.rename(write, reviewer, pseudonym)
    if not leases.rename(write, reviewer, pseudonym) and not vote_count:
        raise NotFoundError(
            "reviewer: nobody of that name has voted or been served in this session.",
            reason="REVIEWER_NOT_FOUND",
            field="reviewer",
        )
    stops.forget_name(write, reviewer)
    imported_decisions.rename(write, reviewer, pseudonym)
    former_names.note(write, reviewer, pseudonym)
    return api.RenameReviewerResponse(vote_count=vote_count, version=write.version)


def list_reviewers(view: SessionView, request: api.ListReviewersRequest) -> api.ListReviewersResponse:
    page = Page(request)
    names = sorted({*votes.reviewers(view), *(row.reviewer for row in leases.every(view))})
    entries = ((place, name) for place, name in enumerate(names) if place > page.after)
    return page.fill(api.ListReviewersResponse(), "reviewers", entries)


def list_votes(view: SessionView, request: api.ListVotesRequest) -> api.ListVotesResponse:
    page = Page(request)
    reviewer = checks.text("reviewer", request.reviewer, limits.ID_CHARS)
    record_ids = [checks.text("record_id", request.record_id, limits.ID_CHARS)] if request.record_id else []
    if not 0 <= request.since_version <= view.session.version:
        raise checks.invalid("since_version", f"is not one of this session's, which is at {view.session.version}.")
    positions = records.positions_of(view, record_ids, "record_id")
    after = (
        page.after
        if request.page_token or not request.since_version
        else votes.count_until(view, request.since_version)
    )
    rows = votes.scan(view, after=after, reviewer=reviewer, positions=positions)
    if request.standing_only:
        rows = filter(votes.is_standing, rows)
    entries = ((row.sequence, vote_message(request.session, row)) for row in rows)
    return page.fill(api.ListVotesResponse(), "votes", entries)


def list_conflicts(view: SessionView, request: api.ListConflictsRequest) -> api.ListConflictsResponse:
    page = Page(request)
    rows = records.with_states(view, after=page.after, limit=page.size + 1, states=[State.CONFLICT.value])
    standing = _disputed(view, rows)
    entries = ((row.position, _conflict(request.session, row, standing[row.position])) for row in rows)
    return page.fill(api.ListConflictsResponse(version=view.session.version), "conflicts", entries)


def _move_cursor(write: SessionWrite, cursors: Sequence[int]) -> int:
    """Returns how many of the first votes the session has had already."""
    if not any(cursors):
        return 0
    for index, (before, cursor) in enumerate(pairwise([0, *cursors])):
        if cursor <= before:
            raise checks.invalid(
                f"votes[{index}].cursor", f"must be above {before}. Give every vote one, and send them in that order."
            )
    write.changes["vote_cursor"] = max(cursors[-1], write.session.vote_cursor)
    return bisect_right(cursors, write.session.vote_cursor)


def _checked(field: str, vote: resources.Vote, reviewer: str, now: int) -> votes.NewVote:
    """Its position is yet to be found."""
    checks.required_text(f"{field}.record_id", vote.record_id)
    if reviewer and vote.reviewer not in ("", reviewer):
        raise checks.invalid(
            f"{field}.reviewer", "differs from reviewer. To send several reviewers' votes, leave that empty."
        )
    checks.vote(field, vote.decision, vote.adjudicating, vote.note, vote.reasons, vote.machine)
    reviewer = reviewer or checks.required_text(f"{field}.reviewer", vote.reviewer)
    new = votes.NewVote(-1, reviewer, vote.decision, vote.adjudicating, vote.note, list(vote.reasons))
    new.machine, new.keep_adjudication, new.second_reading = vote.machine, vote.keep_adjudication, vote.second_reading
    if vote.HasField("cast_time"):
        new.cast_time = checks.past_time(f"{field}.cast_time", vote.cast_time, now)
    elif vote.HasField("create_time"):
        # A vote copied from another session has this set. The field is output only, so a bad value is just ignored.
        with suppress(InvalidInputError):
            new.cast_time = checks.past_time(f"{field}.create_time", vote.create_time, now)
    return new


def _conflict(session: str, row: Row[Any], disputed: Sequence[Row[Any]]) -> resources.Conflict:
    listed = [vote_message(session, vote) for vote in disputed]
    return resources.Conflict(record=record_message(records.from_row(row)), votes=listed)


def _disputed(view: SessionView, conflicts: Sequence[Row[Any]]) -> dict[int, list[Row[Any]]]:
    """Each one's standing votes, and those on its duplicates."""
    copies = duplicates_in(view, [row.group_id for row in conflicts])
    standing = votes.standing_by_record(view, [*(row.position for row in conflicts), *copies])
    for copy, original in copies.items():
        standing[original] += standing[copy]
        standing[original].sort(key=lambda vote: vote.sequence)
    return standing


def _log(write: SessionWrite, added: list[votes.NewVote]) -> None:
    states = RecordStates(write)
    votes.append(write, states, added)
    states.save()
