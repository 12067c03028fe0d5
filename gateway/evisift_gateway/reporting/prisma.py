"""The identification and screening boxes of PRISMA 2020's flow diagrams, for a new review and for an update."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from evisift.internal.session import labels
from evisift.internal.session.labels import Origin, State
from evisift.v1 import progress_pb2 as progress
from evisift.v1.resources_pb2 import DECISION_EXCLUDE
from evisift_gateway.reporting.screening import Screening
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.store import imports, stops
from evisift_gateway.store.imports import Import


def prisma(screening: Screening) -> progress.Prisma:
    states = {at: row.state for at, row in screening.records.items()}
    return _boxes(screening, states, _identified_by_source(screening))


def update(screening: Screening) -> progress.PrismaUpdate | None:
    """None unless records were added after a stored stop."""
    records, last = screening.records, max(screening.records, default=0)
    if not (stop := next((each for each in stops.latest_first(screening.view) if each.record_count <= last), None)):
        return None
    # A paper that the earlier searches had is not new, whichever of its records now stands for it.
    earlier: dict[int, set[int | None]] = {}
    for at, row in records.items():
        if at < stop.record_count:
            earlier.setdefault(row.group_id, set()).add(stop.state_of(at))
    states = {
        at: State.DUPLICATE if row.group_id in earlier and row.state != State.WITHDRAWN else row.state
        for at, row in records.items()
        if at >= stop.record_count
    }
    later_imports = {number for number, each in screening.imports.items() if each.create_time > stop.create_time}
    by_source = _identified_by_source(screening, lambda at, number: at in states or number in later_imports)
    labelled = [
        (row.state, earlier[row.group_id])
        for row in map(records.__getitem__, screening.labelled)
        if row.group_id in earlier
    ]
    included = [State.INCLUDED in before for state, before in labelled if state == State.INCLUDED]
    previously_included = stop.claim.counts[State.INCLUDED - 1]
    return progress.PrismaUpdate(
        previous_stop=stops.name(screening.view, stop.number),
        previous_stop_time=timestamp(stop.create_time),
        previously_included=previously_included,
        new_records=_boxes(screening, states, by_source),
        earlier_screened=sum(before.isdisjoint((State.INCLUDED, State.EXCLUDED)) for _, before in labelled),
        earlier_included=included.count(False),
        no_longer_included=previously_included - included.count(True),
    )


def _boxes(screening: Screening, states: Mapping[int, int], by_source: Counter[str]) -> progress.Prisma:
    """Of the records in `states`, which the searches of `by_source` brought."""
    counts = Counter(states.values())
    labelled = [at for at, state in states.items() if labels.LABELLED.holds(state)]
    deciding = (labels.deciding(screening.standing[at], screening.session.votes_per_record) for at in labelled)
    reasons = [_reasons(screening, at) for at in labelled if states[at] == State.EXCLUDED]
    return progress.Prisma(
        identified=by_source.total(),
        identified_by_source=by_source,
        duplicates_removed=counts[State.DUPLICATE] + by_source.total() - len(states),
        withdrawn=counts[State.WITHDRAWN],
        screened=len(labelled),
        machine_assisted=sum(any(vote.origin == Origin.MACHINE for vote in each) for each in deciding),
        excluded=counts[State.EXCLUDED],
        included=counts[State.INCLUDED],
        unsettled=counts[State.PENDING] + counts[State.CONFLICT],
        unread=counts[State.UNSEEN],
        ineligible_by_automation=counts[State.UNSEEN] if screening.current_stop else 0,
        exclusion_reasons=Counter(reason for given in reasons for reason in set(given)),
        primary_reasons=Counter(given[0] if given else "" for given in reasons),
    )


def _reasons(screening: Screening, position: int) -> Sequence[str]:
    """Those of the latest adjudication come first, and then the others in the order of their votes."""
    votes = [vote for vote in labels.by_people(screening.standing[position]) if vote.decision == DECISION_EXCLUDE]
    votes.sort(key=lambda vote: -vote.sequence if vote.adjudicating else vote.sequence)
    return [reason for vote in votes for reason in screening.logged(vote).reasons]


def _identified_by_source(screening: Screening, counts: Callable[[int, int], bool] | None = None) -> Counter[str]:
    """An import that only repeats a search, as a file saved again does, adds nothing. It may name the source.

    `counts` is given a record's position and the number of an import that brought it, and says whether to count that.
    """
    searches = {number: each for number, each in screening.imports.items() if not each.known_studies}
    if len(searches) < 2 and not counts:
        return +Counter({each.source: each.record_count for each in searches.values()})
    # How many records were brought by just these imports, and which of those count.
    shared = Counter(
        (tuple(numbers), tuple(number for number in numbers if not counts or counts(at, number)))
        for at, numbers in imports.brought_by(screening.view).items()
    )
    own = {
        number
        for numbers, _ in shared
        for index, number in enumerate(numbers)
        if not any(_may_be_one(searches[number], searches[earlier]) for earlier in numbers[:index])
    }
    counted: Counter[str] = Counter()
    for (numbers, wanted), count in shared.items():
        sources = {number: searches[number].source for number in numbers if number in own}
        others = (searches[number].source for number in numbers)
        names = iter(dict.fromkeys(source for source in others if source not in sources.values()))
        for number, source in sources.items():
            counted[source or next(names, "")] += count * (number in wanted)
    return +counted


def _may_be_one(one: Import, other: Import) -> bool:
    said = {one.source, other.source}, {one.search_date, other.search_date}
    return all(len(values - {""}) < 2 for values in said)
