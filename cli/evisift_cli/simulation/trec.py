"""TREC qrels and run files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from evisift.internal.runtime.errors import InvalidInputError

_QRELS_FIELDS = ("topic", "iteration", "record", "judgment")
_RUN_FIELDS = ("topic", "action", "record", "rank", "score", "tag")


class RunLine(NamedTuple):
    record_id: str
    rank: int
    # CLEF's use of TREC's "Q0" column: AF is shown with feedback, NF shown without, NS not shown.
    action: str


def read_qrels(path: Path) -> dict[str, dict[str, int]]:
    """Each topic's judgments, by record id."""
    topics: dict[str, dict[str, int]] = {}
    for place, (topic, _, record_id, text) in _rows(path, _QRELS_FIELDS):
        judgment = _whole_number(text, "judgment", place)
        if topics.setdefault(topic, {}).setdefault(record_id, judgment) != judgment:
            raise InvalidInputError(f"{place} judges {record_id} again for {topic}, differently. Keep one judgment.")
    return topics


def read_run(path: Path) -> dict[str, list[RunLine]]:
    """Each topic's lines, in the file's order."""
    topics: dict[str, list[RunLine]] = {}
    for place, (topic, action, record_id, rank, _, _) in _rows(path, _RUN_FIELDS):
        topics.setdefault(topic, []).append(RunLine(record_id, _whole_number(rank, "rank", place), action))
    return topics


def check_names(topic: str, record_ids: Sequence[str]) -> None:
    """Fields are separated by white space, and there is no way to quote one."""
    for name in (topic, *record_ids):
        if name.split() != [name]:
            raise InvalidInputError(f"A TREC file cannot hold the name {name[:100]!r}, which has white space in it.")


def write_qrels(path: Path, topic: str, record_ids: Sequence[str], labels: Sequence[bool]) -> None:
    lines = (f"{topic} 0 {record_id} {label:d}\n" for record_id, label in zip(record_ids, labels, strict=True))
    path.write_text("".join(lines), encoding="utf-8")


def write_run(path: Path, topic: str, record_ids: Sequence[str], *, feedback: bool) -> None:
    action = "AF" if feedback else "NF"
    lines = (f"{topic} {action} {record_id} {rank} {-rank} evisift\n" for rank, record_id in enumerate(record_ids, 1))
    path.write_text("".join(lines), encoding="utf-8")


def _rows(path: Path, names: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInputError(f"{path} is not UTF-8 text. If it is compressed, unpack it first.") from None
    if not text.strip():
        raise InvalidInputError(f"{path} is empty.")
    for number, line in enumerate(text.split("\n"), 1):
        if fields := line.split():
            place = f"{path}, line {number},"
            if len(fields) != len(names):
                raise InvalidInputError(f"{place} has {len(fields)} fields. It needs {len(names)}: {', '.join(names)}.")
            yield place, fields


def _whole_number(text: str, name: str, place: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InvalidInputError(f"{place} has the {name} {text[:40]!r}, which is not a whole number.") from None
