"""The records of a session, and which of them the simulated reviewers include."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from evisift import Record
from evisift.internal.references import read_file
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session import records as plain
from evisift_cli.files import report_reading
from evisift_cli.terminal import say

RELEVANT_SHARE = 0.03
_QUESTION_CHARS = 300


@dataclass(frozen=True, slots=True)
class Pool:
    question: str
    records: Sequence[Record]
    relevant: frozenset[str]
    criteria: str = ""


def record_messages(records: Iterable[plain.Record]) -> list[Record]:
    return [
        Record(record_id=each.record_id, title=each.title, abstract=each.abstract, keywords=each.keywords)
        for each in records
    ]


def file_pool(path: Path, size: int | None, seed: int) -> Pool:
    """The file's first `size` records. The title of a relevant one stands in for the question."""
    result = read_file(path)
    report_reading(result)
    entries = result.entries[:size]
    if len(entries) < (size or 1):
        raise InvalidInputError(f"{path} has {len(entries):,} records, and the test needs {size or 1:,}.")
    relevant = [entry.record for entry in entries if entry.decision == "include"]
    if not relevant:
        say(f"These records have no relevant label, so the reviewers include {RELEVANT_SHARE:.0%} at random.")
        count = max(1, round(RELEVANT_SHARE * len(entries)))
        relevant = [entry.record for entry in random.Random(seed).sample(entries, count)]
    return Pool(
        question=(relevant[0].title.strip() or relevant[0].abstract.strip())[:_QUESTION_CHARS],
        records=record_messages(entry.record for entry in entries),
        relevant=frozenset(record.record_id for record in relevant),
    )
