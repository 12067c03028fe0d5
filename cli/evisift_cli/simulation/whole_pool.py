"""The reviewer's protocol: screen every record, in the order in which it is served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from evisift.internal.session.ports.ranker import Listing, Ranking
from evisift_cli.local import LocalSession
from evisift_ranker.stopping.rules import RULES

BATCH = 10


@dataclass(frozen=True, slots=True)
class Screening:
    # Every position, the known records first.
    order: list[int]
    # Records read when each rule first said stop, else all. Empty if the rules were not asked.
    stopped_at: dict[str, int]


def screen(
    session: LocalSession,
    labels: Sequence[bool],
    known: Sequence[int] = (),
    batch: int = BATCH,
    *,
    ask_rules: bool = True,
    until: str = "",
    on_batch: Callable[[Ranking, int], None] | None = None,
) -> Screening:
    """Reveal each label only once its record is served. `on_batch` gets the ranking and the count read so far.

    With `ask_rules` the order is a gateway's, which near a stop serves its gaps. Without, it is the model's alone.
    With `until`, it ends at that rule's stop.
    """
    order = list(dict.fromkeys(known))
    if order:
        session.label({position: labels[position] for position in order})
    stopped_at = dict.fromkeys(RULES if ask_rules else (), len(labels))
    while len(order) < stopped_at.get(until, len(labels)):
        ranking = session.rank(Listing.TO_SERVE, batch, gaps_first=ask_rules)
        served: list[int] = ranking.positions.tolist()
        if not served:
            raise RuntimeError(f"Nothing was served with {len(labels) - len(order)} records unread.")
        session.label({position: labels[position] for position in served})
        order += served
        if waiting := [rule for rule, read in stopped_at.items() if read > len(order)]:
            verdicts = session.stopping().verdicts
            stopped_at |= {rule: len(order) for rule in waiting if verdicts[rule].safe_to_stop}
        if on_batch:
            on_batch(ranking, len(order))
    return Screening(order, stopped_at)
