"""What an import said of a record that now has another import's content."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, select, update

from evisift.internal.session.records import Record
from evisift.internal.store.lookups import SESSION, at_positions, keys
from evisift.internal.store.schema import earlier_texts
from evisift_gateway.store import records
from evisift_gateway.store.scores import Score
from evisift_gateway.store.transactions import SessionView, SessionWrite

_AT = select(earlier_texts).select_from(at_positions(earlier_texts))
_ONE = (
    earlier_texts.c.session_id == SESSION,
    earlier_texts.c.position == bindparam("at"),
    earlier_texts.c.import_number == bindparam("of"),
)


class Text(NamedTuple):
    """A record's content, with all that belongs to it. See the table's columns."""

    record: Record
    text_number: int
    scores: Mapping[str, Score]
    version: int
    left_group: int | None = None


def every(view: SessionView) -> Iterable[tuple[int, int, Text]]:
    """Each after its position and its import's number."""
    return ((row.position, row.import_number, _text(row)) for row in view.rows(earlier_texts))


def of_records(view: SessionView, positions: Collection[int]) -> dict[int, dict[int, Text]]:
    """By position and then by import, the latest first."""
    found: dict[int, dict[int, Text]] = defaultdict(dict)
    rows = view.connection.execute(_AT, keys(view.session.id, positions)) if positions else ()
    for row in sorted(rows, key=lambda row: (-row.version, row.import_number)):
        found[row.position][row.import_number] = _text(row)
    return found


def keep(write: SessionWrite, kept: Iterable[tuple[int, int, Text]]) -> None:
    rows = (
        {"position": at, "import_number": number, "record_id": text.record.record_id, **records.columns(text.record)}
        | {name: getattr(text, name) for name in Text._fields[1:]}
        for at, number, text in kept
    )
    write.insert(earlier_texts, rows)


def forget(write: SessionWrite, positions: Collection[int], number: int | None = None) -> None:
    """What that import said of these records, or else what any did."""
    found = (
        (at, each) for at, texts in of_records(write, positions).items() for each in texts if number in (None, each)
    )
    if rows := [{"session": write.session.id, "at": at, "of": each} for at, each in found]:
        write.connection.execute(delete(earlier_texts).where(*_ONE), rows)


def forget_scores(write: SessionWrite, source: str) -> None:
    rows: Sequence[dict[str, Any]] = [
        {
            "session": write.session.id,
            "at": at,
            "of": number,
            "scores": {k: v for k, v in text.scores.items() if k != source},
        }
        for at, number, text in every(write)
        if source in text.scores
    ]
    if rows:
        write.connection.execute(update(earlier_texts).where(*_ONE), rows)


def _text(row: Row[Any]) -> Text:
    return Text(records.from_row(row), row.text_number, row.scores, row.version, row.left_group)
