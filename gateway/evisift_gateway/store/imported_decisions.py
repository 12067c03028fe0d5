"""The earlier decisions that a file holds, as votes. Each is taken once, however often its file is sent."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import Row, bindparam, delete, select, update

from evisift.internal.references import Entry
from evisift.internal.runtime import limits
from evisift.internal.session import labels
from evisift.internal.session.labels import CurrentVote, Origin
from evisift.internal.store.lookups import SESSION, at_positions, keys
from evisift.internal.store.schema import held_votes
from evisift_gateway.requests.messages import decision_from, decision_word
from evisift_gateway.store import former_names, imports, votes
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite
from evisift_gateway.store.votes import NewVote

IMPORT_REVIEWER = "import"
_SENT_BEFORE = (
    "The file was sent before, so its decisions that were ignored or taken back since stay out. "
    "To take them, undo the import and send the file again."
)
_HELD_AT = select(held_votes).select_from(at_positions(held_votes))
_HELD_FIELDS = "position", "import_number", "reviewer", "machine", "adjudicating", "decision", "note", "reasons"
_KEY = attrgetter(*_HELD_FIELDS[:5])


def cast(
    write: SessionWrite,
    states: RecordStates,
    number: int,
    placed: Sequence[tuple[int, Entry]],
    reviewer: str,
    is_asked: bool,
) -> tuple[int, list[str]]:
    """Cast the entries' votes, as `reviewer`'s where they name nobody. Returns how many, and warnings.

    A record that the import has brought already gets more votes only if they are asked for.
    """
    entries = [(position, entry) for position, entry in placed if entry.all_votes]
    if not (positions := [position for position, _ in entries]):
        return 0, []
    states.load(positions)
    again = {at for at, numbers in imports.brought_by(write, positions).items() if number in numbers}
    logged = {(*_KEY(row), row.decision) for row in votes.scan(write, positions=again)} if again else set()
    held = {*map(_KEY, _held(write, again))}
    offered, lines, warnings = [], {position: entry.line for position, entry in entries}, []
    for position, entry in entries:
        standing = states[position].standing
        # A ranked file is our own export, so a label in it with no name may be one of these votes coming back.
        may_be_echo = entry.rank is not None and not entry.votes and not reviewer
        filed = _filed(write, position, entry, reviewer, number)
        for vote in _as_opinions(filed, standing, write.session.votes_per_record):
            is_there = any(each.decision == vote.decision for each in standing)
            if position in again and (not is_asked or (*_KEY(vote), vote.decision) in logged or _KEY(vote) in held):
                warnings += [_SENT_BEFORE] * (not is_there)
            elif not (may_be_echo and is_there):
                offered.append(vote)
    count, differing = _offer(write, states, offered)
    said = "Line {}: the record was already voted on, so '{}' was left out."
    return count, warnings + [said.format(lines[vote.position], decision_word(vote.decision)) for vote in differing]


def undo(write: SessionWrite, states: RecordStates, number: int) -> None:
    """Retract the import's votes. Those that other files hold take their place."""
    own = [row for row in votes.scan(write) if row.import_number == number and votes.is_standing(row)]
    votes.append(write, states, [votes.retraction(row.position, CurrentVote.of(row, row.sequence)) for row in own])
    write.delete(held_votes, import_number=number)
    retracted = {row.sequence for row in own}
    freed = [row for row in _held(write, {row.position for row in own}) if row.behind in retracted]
    if not freed:
        return
    named = (
        held_votes.c.session_id == SESSION,
        held_votes.c.position == bindparam("at"),
        held_votes.c.behind == bindparam("of"),
    )
    gone = [{"session": write.session.id, "at": row.position, "of": row.behind} for row in freed]
    write.connection.execute(delete(held_votes).where(*named), gone)
    others = {each.number: each for each in imports.stored(write)}
    for other, rows in groupby(
        sorted(freed, key=attrgetter("import_number", "position", "adjudicating")), attrgetter("import_number")
    ):
        count, _ = _offer(
            write, states, [NewVote(**{name: getattr(row, name) for name in _HELD_FIELDS}) for row in rows]
        )
        others[other].decision_count += count
        imports.save(write, others[other])


def rename(write: SessionWrite, reviewer: str, pseudonym: str) -> None:
    theirs = update(held_votes).filter_by(session_id=write.session.id, reviewer=reviewer)
    write.connection.execute(theirs.values(reviewer=pseudonym))


def _offer(write: SessionWrite, states: RecordStates, offered: Sequence[NewVote]) -> tuple[int, list[NewVote]]:
    """A vote that its reviewer has on the record stays. Returns how many were cast, and those left out that differ."""
    added, differing, held = [], [], []
    for vote in offered:
        own = [each for each in states[vote.position].standing if each.voter == (vote.reviewer, vote.machine)]
        same = [each for each in own if each.decision == vote.decision]
        if not (in_the_way := same if same or vote.adjudicating else own):
            added.append(vote)
            continue
        differing += [vote] * (not same)
        if all(each.origin != Origin.PERSON for each in own):
            held.append({name: getattr(vote, name) for name in _HELD_FIELDS} | {"behind": in_the_way[0].sequence})
    votes.append(write, states, added)
    # Two entries of a file can be one record.
    write.insert(held_votes, {itemgetter(*_HELD_FIELDS[:5])(row): row for row in held}.values())
    return len(added), differing


def _held(write: SessionWrite, positions: Collection[int]) -> Sequence[Row[Any]]:
    return write.connection.execute(_HELD_AT, keys(write.session.id, positions)).all() if positions else []


def _filed(write: SessionWrite, position: int, entry: Entry, unnamed: str, number: int) -> list[NewVote]:
    def name(given: str) -> str:
        given = given[: limits.ID_CHARS] if given.strip() else unnamed
        return former_names.present_name(write, given) if given else IMPORT_REVIEWER

    return [
        NewVote(
            position,
            name(vote.reviewer),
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
