"""Fully labelled reviews, from files, folders of files, and tables with a question column."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from evisift.internal.references import Entry, read_file
from evisift.internal.references.vocabulary import heading_key
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record
from evisift_cli.files import report_reading
from evisift_cli.terminal import say

INDEX_FILE = "index.json"
QUESTION_COLUMN = "question"
_REVIEW_SUFFIXES = (".csv", ".tsv", ".ris", ".jsonl", ".xlsx")


@dataclass(frozen=True, slots=True)
class Review:
    name: str
    question: str
    criteria: str
    records: list[Record]
    labels: list[bool]

    def digest(self) -> str:
        """A hash of everything that a model can see."""
        digest = hashlib.blake2b(json.dumps([self.question, self.criteria, self.labels]).encode(), digest_size=16)
        for record in self.records:
            digest.update(json.dumps([record.title, record.abstract, record.keywords]).encode())
        return digest.hexdigest()


def read_review(path: Path, question: str = "", criteria: str = "") -> Review:
    """A whole file as one review."""
    return _review(_name_of(path), question, criteria, _labelled_entries(path, ""))


def read_reviews(paths: Sequence[Path], question_column: str = QUESTION_COLUMN, question: str = "") -> list[Review]:
    """A review is named after its file, or its value in the question column.

    Its question is `question`, or else the one in an index.json beside the file, or else that value.
    """
    reviews = []
    for path in paths:
        index = _read_index((path if path.is_dir() else path.parent) / INDEX_FILE)
        for file in _review_files(path) if path.is_dir() else [path]:
            for value, entries in _by_question(file, question_column).items():
                name = value or _name_of(file)
                listed, criteria = index.get(name, (value, ""))
                reviews.append(_review(name, question or listed, criteria, entries))
    for name, count in Counter(review.name for review in reviews).items():
        if count > 1:
            raise InvalidInputError(f"{count} reviews are named {name[:100]!r}. Give each once, under its own name.")
    if unasked := [review.name for review in reviews if not review.question]:
        say(f"No question column or {INDEX_FILE} gives a question for: {', '.join(unasked)}.")
    return reviews


def _review(name: str, question: str, criteria: str, entries: Sequence[Entry]) -> Review:
    labels = [entry.decision == "include" for entry in entries]
    return Review(name, question, criteria, [entry.record for entry in entries], labels)


def _name_of(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _review_files(folder: Path) -> list[Path]:
    visible = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    files = [path for path in visible if path.name.lower().removesuffix(".gz").endswith(_REVIEW_SUFFIXES)]
    if not files:
        raise InvalidInputError(f"{folder} has no file whose name ends in one of: {', '.join(_REVIEW_SUFFIXES)}.")
    if others := [path.name for path in visible if path not in files and path.name != INDEX_FILE]:
        say(f"{folder}: not taken for reviews: {', '.join(others)}.")
    return files


def _labelled_entries(path: Path, question_column: str) -> list[Entry]:
    result = read_file(path, ids_per=question_column)
    report_reading(result, f"{path}: ")
    if not result.entries:
        raise InvalidInputError(f"{path} has no records.")
    if unlabelled := [entry for entry in result.entries if entry.decision not in ("include", "exclude")]:
        raise InvalidInputError(
            f"{path} has no label for {len(unlabelled):,} of its {len(result.entries):,} records, first on line "
            f"{unlabelled[0].line} ({unlabelled[0].record.record_id!r}). Every record needs 1 or 0 in a `label` column."
        )
    return result.entries


def _by_question(path: Path, column: str) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in _labelled_entries(path, column):
        cells = (value for name, value in entry.record.extra_fields if heading_key(name) == heading_key(column))
        groups[next(cells, "").strip()].append(entry)
    if "" in groups and len(groups) > 1:
        raise InvalidInputError(f"{path}, line {groups[''][0].line}, has nothing in the column {column!r}. Fill it in.")
    if "" in groups and column != QUESTION_COLUMN:
        headings = dict.fromkeys(name for entry in groups[""] for name, _ in entry.record.extra_fields)
        raise InvalidInputError(f"{path} has no column {column!r}. Its other columns: {', '.join(headings) or 'none'}.")
    return groups


def _read_index(path: Path) -> dict[str, tuple[str, str]]:
    """Each review's question and criteria."""
    if not path.is_file():
        return {}
    try:
        listed = json.loads(path.read_bytes()).items()
        return {name: (each["question"].strip(), (each.get("criteria") or "").strip()) for name, each in listed}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InvalidInputError(
            f'{path} is not an index of reviews. Write it as {{"NAME": {{"question": "…", "criteria": "…"}}}}.'
        ) from None
