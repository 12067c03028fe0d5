"""Screening with two real screeners' own votes: one reads first, and the other checks the likeliest exclusions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from evisift.internal.references.vocabulary import heading_key
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.ports.ranker import Listing
from evisift_cli.local import LocalSession
from evisift_cli.simulation.reviews import Review
from evisift_ranker.stopping.rules import RULES

# A maybe goes on to full text.
_VOTES = {"1": True, "include": True, "maybe": True, "0": False, "exclude": False}


class AtStop(NamedTuple):
    first_readings: int
    # A disagreement costs a third reading, which gives the record its label.
    readings: int
    found: int


def votes_in(review: Review, columns: str) -> list[list[bool]]:
    """For each of the two columns, whether it includes each record."""
    names = [name.strip() for name in columns.split(",")]
    if len(names) != 2:
        raise InvalidInputError("--votes takes two columns with a comma between them, such as vote_1,vote_2.")
    votes: list[list[bool]] = [[], []]
    for record in review.records:
        cells = {heading_key(name): value.strip().lower() for name, value in record.extra_fields}
        for name, column in zip(names, votes, strict=True):
            if (cell := cells.get(heading_key(name), "")) not in _VOTES:
                others = ", ".join(name for name, _ in record.extra_fields) or "none"
                raise InvalidInputError(
                    f"--votes: the record {record.record_id!r} needs 1 or 0 in the column {name!r}, and has "
                    f"{repr(cell[:100]) if cell else 'nothing'}. Its columns beside the usual ones: {others}."
                )
            column.append(_VOTES[cell])
    return votes


def screen(
    session: LocalSession,
    labels: Sequence[bool],
    votes: Sequence[Sequence[bool]],
    known: Sequence[int],
    batch: int,
    on_batch: Callable[[int], None],
) -> tuple[list[int], dict[str, AtStop]]:
    """The order of the first readings, and where each rule first said stop."""
    (first, second), order, stops = votes, list(dict.fromkeys(known)), dict[str, AtStop]()
    included, readings = {position: labels[position] for position in order}, len(order)
    session.label(included)
    while len(stops) < len(RULES) or len(order) < len(labels):
        ranking = session.rank(Listing.TO_SERVE, batch, gaps_first=True)
        again = ranking.to_read_again
        # As NextRecords does, it reads on down the ranking only when the stop needs nothing else.
        served = ranking.positions[: ranking.gap_count if again else batch].tolist()
        firsts, seconds = {at: first[at] for at in served}, {at: second[at] and labels[at] for at in again}
        session.label(firsts)
        session.label(seconds, read_again=True)
        included |= firsts | seconds
        order += served
        readings += len(served) + len(again) + sum(second[at] for at in again)
        found = sum(labels[at] for at in included if included[at])
        for rule, verdict in session.stopping().verdicts.items() if len(stops) < len(RULES) else ():
            if verdict.safe_to_stop:
                stops.setdefault(rule, AtStop(len(order), readings, found))
        on_batch(len(order))
    return order, {rule: stops[rule] for rule in RULES}
