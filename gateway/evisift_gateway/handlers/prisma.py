"""The identification and screening boxes of a PRISMA 2020 flow diagram."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from evisift.internal.session import labels
from evisift.internal.session.labels import Origin, State
from evisift.v1 import progress_pb2 as progress
from evisift.v1.resources_pb2 import DECISION_EXCLUDE
from evisift_gateway.store import imports, states, stops, votes
from evisift_gateway.store.imports import Import
from evisift_gateway.store.transactions import SessionView


def prisma(view: SessionView, labelled: Sequence[Row[Any]]) -> progress.Prisma:
    """`labelled` has the states and votes of the records that have a label."""
    counts, by_source = states.counts(view), _identified_by_source(view)
    found_again = by_source.total() - sum(counts.values())
    deciding = (labels.deciding(labels.stored_votes(row.standing), view.session.votes_per_record) for row in labelled)
    return progress.Prisma(
        identified=by_source.total(),
        identified_by_source=by_source,
        duplicates_removed=counts[State.DUPLICATE] + found_again,
        withdrawn=counts[State.WITHDRAWN],
        screened=len(labelled),
        machine_assisted=sum(any(vote.origin == Origin.MACHINE for vote in each) for each in deciding),
        excluded=counts[State.EXCLUDED],
        included=counts[State.INCLUDED],
        unsettled=counts[State.PENDING] + counts[State.CONFLICT],
        unread=counts[State.UNSEEN],
        ineligible_by_automation=_left_by_stop(view),
        exclusion_reasons=_exclusion_reasons(view, {row.position for row in labelled if row.state == State.EXCLUDED}),
    )


def _identified_by_source(view: SessionView) -> Counter[str]:
    """An import that only repeats a search, as a file saved again does, adds nothing. It may name the source."""
    searches = {each.number: each for each in imports.every(view) if not each.known_studies}
    if len(searches) < 2:
        return +Counter({each.source: each.record_count for each in searches.values()})
    # How many records were brought by just these imports.
    shared = Counter(map(tuple, imports.brought_by(view).values()))
    own = {
        number
        for numbers in shared
        for index, number in enumerate(numbers)
        if not any(_may_be_one(searches[number], searches[earlier]) for earlier in numbers[:index])
    }
    counted: Counter[str] = Counter()
    for numbers, count in shared.items():
        sources = [searches[number].source for number in numbers if number in own]
        names = iter({searches[number].source: None for number in numbers if searches[number].source not in sources})
        for source in sources:
            counted[source or next(names, "")] += count
    return counted


def _may_be_one(one: Import, other: Import) -> bool:
    said = {one.source, other.source}, {one.search_date, other.search_date}
    return all(len(values - {""}) < 2 for values in said)


def _left_by_stop(view: SessionView) -> int:
    if not (evidence := stops.latest_evidence(view)):
        return 0
    unseen = str(State.UNSEEN.value)
    return sum(evidence.states[at : at + 1] == unseen for at in states.positions_in(view, State.UNSEEN, State.UNSEEN))


def _exclusion_reasons(view: SessionView, excluded: set[int]) -> Counter[str]:
    given = {
        (row.position, reason)
        for row in votes.scan(view)
        if row.reasons and row.position in excluded and row.decision == DECISION_EXCLUDE and votes.is_standing(row)
        if not row.machine
        for reason in row.reasons
    }
    return Counter(reason for _, reason in given)
