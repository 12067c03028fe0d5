"""The audit trail as CSV."""

import csv
import heapq
import io
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, BinaryIO

from evisift.internal.references import spreadsheet_text
from evisift.internal.runtime import deadlines
from evisift.internal.store.schema import changes
from evisift_gateway.requests.messages import decision_word, timestamp
from evisift_gateway.store import votes
from evisift_gateway.store.transactions import SessionView

_COLUMNS = (
    *("sequence", "time", "version", "reviewer", "record_id", "decision", "adjudicating", "standing"),
    *("reasons", "note", "model", "sampler", "ranking_version", "cast_time", "machine", "keep_adjudication", "import"),
    "second_reading",
)
_CHANGE_COLUMNS = "changed", "old_text", "new_text"


def write_audit(view: SessionView, out: BinaryIO, with_changes: bool) -> None:
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    table = csv.DictWriter(text, _COLUMNS + _CHANGE_COLUMNS * with_changes)
    table.writeheader()
    for cells in heapq.merge(_votes(view), _changes(view) if with_changes else (), key=itemgetter("version")):
        table.writerow({name: spreadsheet_text(str(cell)) for name, cell in cells.items()})
    text.detach()


def _votes(view: SessionView) -> Iterator[dict[str, Any]]:
    for row in deadlines.in_time(votes.scan(view)):
        cells = (
            *(row.sequence, _time(row.create_time), row.version, row.reviewer, row.record_id),
            *(decision_word(row.decision), int(row.adjudicating), int(votes.is_standing(row))),
            *("; ".join(row.reasons), row.note, row.model, row.sampler, row.ranking_version or ""),
            *(_time(row.cast_time), int(row.machine), int(row.keep_adjudication), row.import_number or ""),
            int(row.second_reading),
        )
        yield dict(zip(_COLUMNS, cells, strict=True))


def _changes(view: SessionView) -> Iterator[dict[str, Any]]:
    for row in view.rows(changes):
        texts = dict(zip(_CHANGE_COLUMNS, (row.field, row.old_text, row.new_text), strict=True))
        yield {"time": _time(row.create_time), "version": row.version, **texts}


def _time(micros: int | None) -> str:
    return timestamp(micros).ToJsonString() if micros else ""
