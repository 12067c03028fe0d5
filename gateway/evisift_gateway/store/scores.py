"""Outside scores, and their sources."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, delete, select, update

from evisift.internal.runtime import limits
from evisift.internal.store.lookups import SESSION, at_keys, keys
from evisift.internal.store.schema import outside_scores, score_sources
from evisift_gateway.store.transactions import SessionView, SessionWrite

# With its reasons.
Score = tuple[float, Sequence[str]]

_ROWS_PER_READ = 1_001
_OF_SESSION = outside_scores.c.session_id == SESSION
_DELETE = delete(outside_scores).where(
    _OF_SESSION, outside_scores.c.source == bindparam("of"), outside_scores.c.position == bindparam("at")
)
_OF_RECORDS = select(outside_scores).select_from(
    at_keys(outside_scores.c.position, _OF_SESSION, outside_scores.c.source == bindparam("of"))
)


def sources(view: SessionView) -> dict[str, bool]:
    """By name, in order, whether each is free of labels."""
    query = select(*score_sources.c["source", "label_free"]).where(score_sources.c.session_id == view.session.id)
    return dict(sorted(map(tuple, view.connection.execute(query))))


def put(write: SessionWrite, source: str, label_free: bool, given: Mapping[int, Score]) -> None:
    if source in (known := sources(write)):
        # Scores that have seen a vote stay among the others, so the mark is never taken off again.
        changed = update(score_sources).filter_by(session_id=write.session.id, source=source)
        write.connection.execute(changed.values(label_free=label_free and known[source], version=write.version))
        _delete(write, [source], given)
    else:
        limits.check("source", len(known) + 1, limits.SCORE_SOURCES, "in this session", "Remove one with DeleteScores.")
        write.insert(score_sources, [{"source": source, "label_free": label_free, "version": write.version}])
    rows = ({"source": source, "position": at, "score": score, "reasons": [*why]} for at, (score, why) in given.items())
    write.insert(outside_scores, rows)
    write.changes["scores_version"] = write.version


def put_back(write: SessionWrite, given: Mapping[int, Mapping[str, Score]]) -> None:
    """Scores that the session had already, by position and source."""
    for source, label_free in sources(write).items() if given else ():
        if of_source := {at: each[source] for at, each in given.items() if source in each}:
            put(write, source, label_free, of_source)


def remove_source(write: SessionWrite, source: str) -> None:
    write.delete(score_sources, source=source)
    write.delete(outside_scores, source=source)
    write.changes["scores_version"] = write.version


def remove_records(write: SessionWrite, positions: Collection[int]) -> None:
    if positions and (known := sources(write)):
        _delete(write, known, positions)
        of_session = score_sources.c.session_id == write.session.id
        write.connection.execute(update(score_sources).where(of_session).values(version=write.version))
        write.changes["scores_version"] = write.version


def scan(view: SessionView, source: str, after: int = -1) -> Iterator[Row[Any]]:
    query = select(outside_scores).where(_OF_SESSION, outside_scores.c.source == source)
    query = query.order_by(outside_scores.c.position).limit(_ROWS_PER_READ)
    while rows := view.connection.execute(
        query.where(outside_scores.c.position > min(after, view.session.record_count)), {"session": view.session.id}
    ).all():
        yield from rows
        after = rows[-1].position


def of_records(view: SessionView, positions: Collection[int]) -> list[Row[Any]]:
    wanted = keys(view.session.id, positions)
    return [row for source in sources(view) for row in view.connection.execute(_OF_RECORDS, {**wanted, "of": source})]


def by_record(view: SessionView, positions: Collection[int]) -> dict[int, dict[str, Score]]:
    found: dict[int, dict[str, Score]] = defaultdict(dict)
    for row in of_records(view, positions):
        found[row.position][row.source] = row.score, row.reasons
    return found


def _delete(write: SessionWrite, of_sources: Collection[str], positions: Collection[int]) -> None:
    if rows := [{"session": write.session.id, "of": source, "at": at} for source in of_sources for at in positions]:
        write.connection.execute(_DELETE, rows)
