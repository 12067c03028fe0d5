"""JSON Lines: one object a record."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import BinaryIO

from evisift.internal.references.entries import Entry
from evisift.internal.references.readers.votes import documents
from evisift.internal.references.writers.tables import column_values

# Legal in JSON, but many programs break lines at them.
_LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")


def write_json_lines(rows: Iterable[Entry], out: BinaryIO) -> None:
    for row in rows:
        extras = [{"name": name, "value": value} for name, value in row.record.extra_fields]
        votes = documents(row.votes or [replace(vote, note="") for vote in row.all_votes])
        document = column_values(row) | {
            "duplicate_of": row.duplicate_of or None,
            "votes": votes,
            "extra_fields": extras,
        }
        if row.score is not None and not math.isfinite(row.score):
            document["score"] = None
        line = json.dumps(document, ensure_ascii=False)
        out.write(_LINE_SEPARATOR.sub(lambda found: f"\\u{ord(found[0]):04x}", line).encode() + b"\n")
