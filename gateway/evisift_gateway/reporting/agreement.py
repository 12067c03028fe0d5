"""How well the reviewers agreed, on the votes that they cast before they could know of each other's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, islice
from typing import Any

from sqlalchemy import Row

from evisift.internal.session import labels
from evisift.v1 import progress_pb2 as progress
from evisift.v1.resources_pb2 import DECISION_MAYBE, DECISION_RETRACT, DECISION_SKIP
from evisift_gateway.reporting.screening import Screening
from evisift_gateway.store import samples

# Pairs are taken among this many of a record's first readers, so that their number grows only with that of the votes.
_MOST_READERS = 20
# Each reviewer's decision on one record, in the order of reading.
BlindVotes = Mapping[str, int]


def blind_votes(screening: Screening, piloted: Collection[int]) -> dict[int, BlindVotes]:
    """By position, for the pool's records that at least two people judged.

    A reviewer may correct a vote until the record is in conflict or adjudicated. Then it is final.
    """
    found: dict[int, dict[str, int]] = defaultdict(dict)
    adjudicators: dict[int, set[str]] = defaultdict(set)
    for vote in _comparable_votes(screening, piloted):
        decisions = found[vote.position]
        if vote.adjudicating:
            adjudicators[vote.position].add(vote.reviewer)
        elif vote.reviewer in adjudicators.get(vote.position, ()):
            continue
        elif vote.reviewer not in decisions or not (_are_in_conflict(decisions) or vote.position in adjudicators):
            decisions.pop(vote.reviewer, None)
            if vote.decision not in (DECISION_SKIP, DECISION_RETRACT):
                decisions[vote.reviewer] = vote.decision
    return {position: decisions for position, decisions in found.items() if len(decisions) > 1}


def _comparable_votes(screening: Screening, piloted: Collection[int]) -> Iterator[Row[Any]]:
    """Not second readings, since only chosen exclusions get one, and not copies of another reviewer's vote."""
    present = {vote.reviewer for standing in screening.standing.values() for vote in standing}
    pool = {at for at, row in screening.records.items() if labels.POOLED.holds(row.state)}
    # A platform with its own queue need not mark its second readings.
    rereads_unmarked = screening.session.votes_per_record == 1 and screening.session.second_reading
    first_sent: dict[tuple[int, int], int] = {}
    for vote in screening.log:
        if vote.reviewer not in present or vote.machine or vote.second_reading or vote.position not in pool:
            continue
        if not vote.import_number:
            if vote.adjudicating or vote.position in piloted or not rereads_unmarked:
                yield vote
        else:
            # One file that is sent again under a second name always agrees with itself.
            is_copy = first_sent.setdefault((vote.import_number, vote.position), vote.version) != vote.version
            if vote.import_number in screening.imports and not is_copy:
                yield vote


def _are_in_conflict(decisions: BlindVotes) -> bool:
    said = set(decisions.values())
    return len(said) > 1 or (len(decisions) > 1 and DECISION_MAYBE in said)


def agreements(records: Iterable[BlindVotes]) -> Iterator[progress.Agreement]:
    tables: dict[tuple[str, str], Counter[tuple[int, int]]] = defaultdict(Counter)
    for decisions in records:
        for first, second in combinations(sorted(islice(decisions, _MOST_READERS)), 2):
            tables[first, second][decisions[first], decisions[second]] += 1
    for (first, second), table in sorted(tables.items()):
        total = table.total()
        agreed = sum(count for (one, other), count in table.items() if one == other)
        # Out of total squared: how often the two would agree if each voted at their own rates, at random.
        by_chance = sum(table[left] * table[right] for left in table for right in table if left[0] == right[1])
        yield progress.Agreement(
            first_reviewer=first,
            second_reviewer=second,
            record_count=total,
            agreed_count=agreed,
            kappa=(agreed * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None,
        )


class Rounds:
    """The blind votes of each pilot round, by its sample's number, and those on all other records."""

    def __init__(self, screening: Screening) -> None:
        drawn = {
            sample.number: {screening.shown(at) for at in sample.positions if at in screening.records}
            for sample in samples.every(screening.view)
            if sample.pilot
        }
        piloted = set().union(*drawn.values())
        blind = blind_votes(screening, piloted)
        self.pilots = {number: [blind[at] for at in sorted(drawn[number]) if at in blind] for number in drawn}
        self.main = [decisions for at, decisions in blind.items() if at not in piloted]
