"""A run's figures by the conventions of the CLEF eHealth TAR scorer (github.com/CLEF-TAR/tar).

Its WSS and NCG differ a little from those in figures.py, and a run may stop before the end of its pool.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.simulation.figures import NCG_PERCENTS, figures_of_ranks, loss_of_rank_sum
from evisift_cli.simulation.trec import RunLine

ALL = "ALL"
# Any other judgment marks a record that the review's search did not return.
_IN_POOL = (0, 1, 2)
_COUNTS = ("num_docs", "num_rels", "num_shown", "num_feedback", "rels_found")

Figures = dict[str, float]


def score_run(
    qrels: Mapping[str, Mapping[str, int]], run: Mapping[str, Sequence[RunLine]], warn: Callable[[str], None]
) -> dict[str, Figures]:
    """The figures of each topic and of ALL, to three decimals."""
    if ALL in run:
        raise InvalidInputError(f"The run has a topic named {ALL}, which is the name of the summary. Rename it.")
    if absent := [topic for topic in qrels if topic not in run]:
        warn(f"Left out, as the run does not have them: {', '.join(absent)}.")
    topics = {}
    for topic, lines in run.items():
        judgments = qrels.get(topic, {})
        pool = {record_id: judgment > 0 for record_id, judgment in judgments.items() if judgment in _IN_POOL}
        if outside := len(judgments) - len(pool):
            warn(f"{topic}: {outside} records are judged other than 0, 1 or 2, and count as outside the pool.")
        if any(pool.values()):
            topics[topic] = _score_topic(pool, _countable(topic, lines, judgments, warn))
        else:
            warn(f"{topic} is left out: the qrels {'give it no relevant record' if judgments else 'do not have it'}.")
    if not topics:
        raise InvalidInputError("No topic of the run has a relevant record in the qrels.")
    topics[ALL] = _summary(list(topics.values()))
    return {topic: {name: round(value, 3) for name, value in figures.items()} for topic, figures in topics.items()}


def _countable(
    topic: str, lines: Sequence[RunLine], judgments: Mapping[str, int], warn: Callable[[str], None]
) -> list[RunLine]:
    by_rank = sorted(lines, key=lambda line: line.rank)
    if by_rank != list(lines):
        warn(f"{topic}: the lines are not in the order of their ranks. The ranks were followed.")
    first: dict[str, RunLine] = {}
    for line in by_rank:
        first.setdefault(line.record_id, line)
    if repeats := len(lines) - len(first):
        warn(f"{topic}: {repeats} lines repeat a record, and are ignored.")
    if unjudged := len(first.keys() - judgments.keys()):
        warn(f"{topic}: {unjudged} records of the run are not in the qrels, and count as irrelevant.")
    return [line for line in first.values() if judgments.get(line.record_id, 0) <= max(_IN_POOL)]


def _score_topic(pool: Mapping[str, bool], lines: Sequence[RunLine]) -> Figures:
    is_shown = np.array([line.action != "NS" for line in lines], bool)
    is_found = is_shown & np.array([pool.get(line.record_id, False) for line in lines], bool)
    ranks = np.flatnonzero(is_found[is_shown]) + 1
    shown, found, relevant = int(is_shown.sum()), len(ranks), sum(pool.values())
    records = max(len(pool), shown)
    shared = figures_of_ranks(ranks, relevant, records)
    known = len(pool.keys() | {line.record_id for line in lines})
    # For the loss, the records that were not shown come last, in random order.
    rank_sum = int(ranks.sum()) + (relevant - found) * (shown + 1 + known) / 2

    def wss(recall: float) -> float:
        needed = round(relevant * recall)
        return (records - int(ranks[needed - 1])) / records - round(1 - recall, 2) if needed <= found else 0.0

    return {
        "num_docs": len(pool),
        "num_rels": relevant,
        "num_shown": shown,
        "num_feedback": sum(line.action == "AF" for line in lines),
        "rels_found": found,
        **shared,
        "wss_100": wss(1.0),
        "wss_95": wss(0.95),
        **{f"NCG@{percent}": _gain(is_found, len(pool), percent) / relevant for percent in NCG_PERCENTS},
        # The scorer rounds this one before it takes the mean.
        "norm_area": round(shared["norm_area"], 3),
        "r": found / relevant,
        "loss": loss_of_rank_sum(rank_sum, relevant, known - relevant),
    }


def _gain(is_found: NDArray[np.bool_], records: int, percent: int) -> int:
    """The scorer counts after each tenth of the pool, rounded down, and takes the last count before the percentage."""
    step = max(1, records // 10)
    looks = [rank for rank in range(0, len(is_found) + 1, step) if int(rank / records * 10) < percent // 10]
    return int(is_found[: looks[-1]].sum())


def _summary(topics: Sequence[Figures]) -> Figures:
    """Counts are summed, gains pooled, and the rest averaged."""
    summary = {}
    for name in topics[0]:
        values = [figures[name] for figures in topics]
        if name in _COUNTS:
            summary[name] = sum(values)
        elif name.startswith("NCG@"):
            summary[name] = float(np.average(values, weights=[figures["num_rels"] for figures in topics]))
        else:
            # Added one by one, as the scorer does: a mean of rounded figures often ends in an exact half.
            summary[name] = float(np.cumsum(values)[-1]) / len(topics)
    return summary
