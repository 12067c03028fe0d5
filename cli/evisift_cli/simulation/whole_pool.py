"""The reviewer's protocol: screen every record, in the order in which it is served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from evisift.internal.ports.ranker import DRAWING_SAMPLERS, Listing, Ranking
from evisift_cli.local import LocalSession

BATCH = 10
RULES = ("strict", "calibrated")


@dataclass(frozen=True, slots=True)
class Screening:
    # Every position, the known records first.
    order: list[int]
    # The version of the ranking that drew each of them; 0 for one that was not a draw.
    drawn_at: list[int]
    # Records read when each rule first said stop, else all. Empty if the rules were not asked.
    stopped_at: dict[str, int]


def screen(
    session: LocalSession,
    labels: Sequence[bool],
    known: Sequence[int] = (),
    batch: int = BATCH,
    *,
    ask_rules: bool = True,
    on_batch: Callable[[Ranking, int], None] | None = None,
) -> Screening:
    """Reveal each label only once its record is served. `on_batch` gets the ranking and the count read so far."""
    order = list(dict.fromkeys(known))
    draws = [0] * len(order)
    if order:
        session.label({position: labels[position] for position in order})
    stopped_at = dict.fromkeys(RULES if ask_rules else (), len(labels))
    while len(order) < len(labels):
        ranking = session.rank(Listing.TO_SERVE, batch)
        served: list[int] = ranking.positions.tolist()
        if not served:
            raise RuntimeError(f"Nothing was served with {len(labels) - len(order)} records unread.")
        drawn_at = ranking.version if ranking.sampler in DRAWING_SAMPLERS else 0
        session.label({position: labels[position] for position in served}, drawn_at=drawn_at)
        order += served
        draws += [drawn_at] * len(served)
        if waiting := [rule for rule, read in stopped_at.items() if read > len(order)]:
            verdicts = session.stopping()
            stopped_at |= {rule: len(order) for rule in waiting if getattr(verdicts, rule).safe_to_stop}
        if on_batch:
            on_batch(ranking, len(order))
    return Screening(order, draws, stopped_at)
