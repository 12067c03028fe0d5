"""How far to walk a replay. Each reach ends only with the replay, or with a batch that has an unseen record."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from evisift_ranker.stopping.standings import Positions, Standings

Reach = Callable[[Iterable[Positions], Standings], Iterable[Positions]]

# Behind the team, where a new include seldom falls and so seldom costs a fit.
_READ_SHARE = 0.8
# A team that leaves more than so many, and such a share, unseen is reading other records.
_FEW_UNSEEN, _UNSEEN_SHARE = 20, 0.25


def to_first_unseen(batches: Iterable[Positions], standings: Standings) -> Iterator[Positions]:
    """Enough for a verdict."""
    for batch in batches:
        yield batch
        if standings.unseen[batch].any():
            return


def as_far_as_read(batches: Iterable[Positions], standings: Standings) -> Iterator[Positions]:
    """Enough to tell whether a stop is near. A team passes over a few that the replay drew before it knew better."""
    drawn = unseen = 0
    for batch in batches:
        yield batch
        drawn, unseen = drawn + len(batch), unseen + int(np.count_nonzero(standings.unseen[batch]))
        is_far_enough = drawn >= _READ_SHARE * standings.seen_count or unseen > _FEW_UNSEEN + _UNSEEN_SHARE * drawn
        if unseen and is_far_enough:
            return
