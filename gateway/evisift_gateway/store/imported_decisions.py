"""The earlier decisions that a file holds, as votes."""

from collections.abc import Sequence
from dataclasses import replace

from evisift.internal.references import Entry
from evisift.internal.runtime import limits
from evisift.internal.session import labels
from evisift.internal.session.labels import CurrentVote, Origin
from evisift_gateway.requests.messages import decision_from, decision_word
from evisift_gateway.store import votes
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite
from evisift_gateway.store.votes import NewVote

IMPORT_REVIEWER = "import"


def cast(
    write: SessionWrite, states: RecordStates, number: int, reviewer: str, placed: Sequence[tuple[int, Entry]]
) -> tuple[int, list[str]]:
    """Cast the entries' votes, as `reviewer`'s where they name nobody. Returns how many, and warnings."""
    states.load([position for position, entry in placed if entry.all_votes])
    added, warnings = [], []
    for position, entry in placed:
        if not entry.all_votes:
            continue
        standing = states[position].standing
        filed = _filed(position, entry, reviewer or IMPORT_REVIEWER, number)
        # A ranked file is our own export, so a label in it with no name may be one of these votes coming back.
        may_be_echo = entry.rank is not None and not entry.votes and not reviewer
        for vote in _as_opinions(filed, standing, write.session.votes_per_record):
            own = [each for each in standing if each.voter == (vote.reviewer, vote.machine)]
            if any(each.decision == vote.decision for each in (standing if may_be_echo else own)):
                continue
            if own and not vote.adjudicating:
                word = decision_word(vote.decision)
                warnings.append(f"Line {entry.line}: the record was already voted on, so '{word}' was left out.")
            else:
                added.append(vote)
    votes.append(write, states, added)
    return len(added), warnings


def _filed(position: int, entry: Entry, unnamed: str, number: int) -> list[NewVote]:
    return [
        NewVote(
            position,
            vote.reviewer[: limits.ID_CHARS] if vote.reviewer.strip() else unnamed,
            decision_from(vote.decision),
            vote.adjudicating and vote.decision != "maybe" and not vote.machine,
            vote.note[: limits.NOTE_CHARS],
            [reason[: limits.ID_CHARS] for reason in vote.reasons if reason.strip()][: limits.REASONS_PER_VOTE],
            machine=vote.machine,
            import_number=number,
        )
        for vote in entry.all_votes
    ]


def _as_opinions(filed: list[NewVote], standing: Sequence[CurrentVote], votes_needed: int) -> list[NewVote]:
    """One vote for each reviewer. Nothing in a file settles a record by itself or overrules the session's own team.

    So an adjudication that the file records stays one only where it settled the file's own votes, if they are enough.
    """
    opinions = {(vote.reviewer, vote.machine): vote for vote in filed if not vote.adjudicating}
    if not (adjudications := [vote for vote in filed if vote.adjudicating]):
        return list(opinions.values())
    final = adjudications[-1]
    outcome = labels.settle([CurrentVote.of(vote, 0) for vote in opinions.values()], votes_needed)
    if labels.OPEN.holds(outcome) or any(vote.origin == Origin.PERSON for vote in standing):
        return list((opinions | {(final.reviewer, False): replace(final, adjudicating=False)}).values())
    return [*opinions.values(), final]
