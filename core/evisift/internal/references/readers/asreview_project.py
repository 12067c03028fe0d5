"""An ASReview project of version 1, 2 or 3: the data set as it was given, and a database of decisions on its rows."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from evisift.internal.references.entries import Entry, Finding, Notice, Vote
from evisift.internal.references.readers.archives import Archive
from evisift.internal.references.readers.decisions import decision_of_label, with_later_vote
from evisift.internal.references.readers.decoding import unreadable
from evisift.internal.runtime import limits

_MEND = "Export its records from ASReview as CSV or RIS"
_RESULTS = re.compile(r"(?:reviews/[^/]+/)?results\.(?:db|sql)")


def data_set(archive: Archive) -> bytes:
    names = [name for name in archive.names if name.startswith("data/")]
    if len(names) > 1:
        raise unreadable(f"is an ASReview project with {len(names)} data sets. {_MEND}")
    return archive.read(names[0])


def with_decisions(archive: Archive, data: Iterable[Finding]) -> Iterator[Finding]:
    databases = [name for name in archive.names if _RESULTS.fullmatch(name)]
    if len(databases) != 1:
        raise unreadable(f"is an ASReview project with {len(databases)} databases of results, not one. {_MEND}")
    findings, results = list(data), archive.read(databases[0])
    if databases[0].endswith(".sql"):
        record_ids = [row["record_id"] for row in _rows(results, "SELECT * FROM record_table ORDER BY rowid")]
        places = [at for at, finding in enumerate(findings) if not isinstance(finding, Notice)]
    else:
        store = archive.read("data_store.db") if "data_store.db" in archive.names else results
        with_text = "SELECT record_id FROM record WHERE title > '' OR abstract > '' ORDER BY dataset_row"
        record_ids = [row["record_id"] for row in _rows(store, with_text)]
        places = [at for at, each in enumerate(findings) if isinstance(each, Entry) and _has_text(each)]
    # Decisions name their records by row, so one row more or less would put them on other papers.
    if len(record_ids) != len(places):
        raise unreadable(
            f"is an ASReview project of {len(record_ids):,} records, whose data has {len(places):,}. {_MEND}"
        )
    place_of = dict(zip(record_ids, places, strict=True))
    for row in _rows(results, "SELECT * FROM results"):
        at, decision = place_of.get(row["record_id"]), decision_of_label(str(row.get("label")))
        if decision and at is not None and isinstance(entry := findings[at], Entry):
            # The project has its users' numbers. Their names stay on the server.
            reviewer = "" if row.get("user_id") is None else f"ASReview user {row['user_id']}"
            note = str(row.get("note") or row.get("notes") or "")
            findings[at] = with_later_vote(entry, Vote(reviewer, decision, note=note))
    yield from findings


def _has_text(entry: Entry) -> bool:
    return bool(entry.record.title or entry.record.abstract)


def _rows(database: bytes, query: str) -> list[dict[str, Any]]:
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(database)
            # A view can run for ever, and a computed column can be of any size.
            connection.set_authorizer(lambda *action: sqlite3.SQLITE_DENY if action[4] else sqlite3.SQLITE_OK)
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 4 * limits.RECORD_CHARS)
            cursor = connection.execute(query)
            names = [column[0] for column in cursor.description]
            rows, budget = [], 10 * len(database)
            for row in cursor:
                if (budget := budget - len(repr(row))) < 0:
                    raise sqlite3.DataError
                rows.append({"record_id": None, **dict(zip(names, row, strict=True))})
            return rows
    except (sqlite3.Error, MemoryError):
        raise unreadable(f"is an ASReview project whose database is damaged. {_MEND}") from None
