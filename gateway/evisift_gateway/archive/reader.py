"""Reading an archive's lines, and checking that they hold together."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from typing import BinaryIO, get_args

from pydantic import ValidationError

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record
from evisift_gateway.archive import lines
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import decision_from

# A prior that fills a whole message, in base64.
_LINE_BYTES = 2 * limits.MESSAGE_BYTES
_ORDER = get_args(lines.Line)
_ONCE = (lines.SessionLine, lines.PriorLine, lines.EndLine)


def damaged(problem: str) -> InvalidInputError:
    return checks.invalid("data", f"is not a whole session archive: {problem}", "BAD_ARCHIVE")


def record_of(line: lines.Paper) -> Record:
    return Record(**{field.name: getattr(line, field.name) for field in fields(Record)})


def read_archive(file: BinaryIO) -> Iterator[lines.Line]:
    """The session line, then the others in the format's order. It raises at the first fault."""
    raw_lines = _raw_lines(file)
    _check_header(next(raw_lines, b""))
    checker = _Checker()
    for number, raw in enumerate(raw_lines, 2):
        try:
            line = lines.PARSER.validate_json(raw)
            checker.check(line)
        except ValidationError as error:
            first = error.errors()[0]
            parts = f"line {number}", ".".join(map(str, first["loc"])), first["msg"]
            raise damaged(f"{': '.join(filter(None, parts))}.") from None
        except InvalidInputError as error:
            raise damaged(f"line {number}: {error}") from None
        yield line
    if checker.stage != _ORDER.index(lines.EndLine):
        raise damaged("it has no end line. Export it again.")


def _raw_lines(file: BinaryIO) -> Iterator[bytes]:
    size = 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            while raw := unpacked.readline(_LINE_BYTES + 1):
                size += len(raw)
                limits.check("A line of data", len(raw), _LINE_BYTES, "bytes or more", "Export it again.")
                limits.check("data", size, limits.ARCHIVE_BYTES, "bytes or more unpacked", "Split the review.")
                yield raw
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise damaged("it is cut short, damaged or not gzipped. Send the file as ExportSession wrote it.") from None


def _check_header(raw: bytes) -> None:
    if not raw:
        raise damaged("it is empty. In JSON, send the archive's bytes in base64.")
    try:
        header = json.loads(raw[:1000])
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != lines.FORMAT:
        raise damaged("its first line does not name the format. For a reference file, use ImportFile.")
    if header.get("version") not in range(1, lines.VERSION + 1):
        raise checks.invalid(
            "data", f"has archive version {header.get('version')}, which needs a newer evisift.", "BAD_ARCHIVE"
        )


class _Checker:
    def __init__(self) -> None:
        self.stage = -1
        self._version = 0
        self._record_ids: set[str] = set()
        self._record_count = self._import_count = 0
        self._imports: dict[int, lines.ImportLine] = {}
        # How many records each import has yet to be given.
        self._awaited: Counter[int] = Counter()
        self._last_scored: dict[str, int] = {}
        self._removed: set[int] = set()
        self._groups: set[int] = set()
        self._keys: set[tuple[object, ...]] = set()
        self._vote_count = 0
        self._sample_count = 0

    def check(self, line: lines.Line) -> None:
        stage = _ORDER.index(type(line))
        _require(
            stage >= self.stage + isinstance(line, _ONCE) and (self.stage >= 0 or stage == 0), "it is out of order"
        )
        self.stage, record_count = stage, self._record_count
        if isinstance(line, lines.SessionLine):
            self._version, self._import_count = line.version, line.import_count
            changed = line.regroup_version, line.known_version, line.scores_version
            _require(max(each or 0 for each in changed) <= line.version, "it was changed past its own version")
        elif isinstance(line, lines.PriorLine):
            checks.text("display_name", line.display_name, limits.TITLE_CHARS)
        elif isinstance(line, lines.ImportLine):
            self._check_new(line, line.number)
            _require(line.number <= self._import_count, "its number is past the session's import_count")
            checks.name("source", line.source)
            checks.day("search_date", line.search_date)
            checks.text("file_name", "".join([line.file_name, line.format, *line.warnings]), limits.RECORD_CHARS)
            self._imports[line.number], self._awaited[line.number] = line, line.record_count
        elif isinstance(line, lines.KnownStudyLine):
            checks.record("known_study", record_of(line))
            self._check_new(line, line.import_number, line.record_id)
            self._check_import(line.import_number, known_studies=True)
        elif isinstance(line, lines.RecordLine):
            self._check_record(line)
        elif isinstance(line, lines.EarlierTextLine):
            checks.record("earlier_text", record_of(line))
            for source, (score, reasons) in line.scores.items():
                checks.score(checks.name("source", source), score, reasons)
            self._check_new(line, line.position, line.import_number)
            self._check_record_is_there(line.position)
        elif isinstance(line, lines.HeldVoteLine):
            checks.required_text("reviewer", line.reviewer)
            checks.vote("vote", decision_from(line.decision), line.adjudicating, line.note, line.reasons, line.machine)
            self._check_new(line, line.position, line.import_number, line.reviewer, line.machine, line.adjudicating)
            self._check_record_is_there(line.position)
            _require(line.import_number in self._imports, "it names no import")
        elif isinstance(line, lines.LeaseLine):
            self._check_serving(line)
            self._check_new(line, line.position, line.reviewer)
        elif isinstance(line, lines.VoteLine):
            self._check_serving(line)
            checks.vote("vote", decision_from(line.decision), line.adjudicating, line.note, line.reasons, line.machine)
            _require(line.ranking_version <= line.version <= self._version, "its version is past the session's")
            self._vote_count += 1
        elif isinstance(line, lines.DoubtLine | lines.DistinctLine):
            pair = line.position, line.original
            _require(line.original < line.position < record_count and self._removed.isdisjoint(pair), "it is no pair")
            self._check_new(line, *pair)
        elif isinstance(line, lines.ChangeLine):
            self._check_new(line, line.version, line.field)
            checks.text("text", line.old_text + line.new_text, 2 * limits.CRITERIA_CHARS)
            _require(line.version <= self._version, "its version is past the session's")
        elif isinstance(line, lines.EditLine):
            self._check_new(line, line.version, line.position)
            _require(line.position < record_count and line.version <= self._version, "it is no edit of a record")
        elif isinstance(line, lines.SourceLine):
            self._check_new(line, checks.required_text("source", line.source))
            self._last_scored[line.source] = -1
        elif isinstance(line, lines.ScoreLine):
            checks.score("score", line.score, line.reasons)
            is_next = self._last_scored.get(line.source, record_count) < line.position < record_count
            _require(is_next and line.position not in self._removed, "it names no source, or no further record")
            self._last_scored[line.source] = line.position
        elif isinstance(line, lines.StopLine):
            checks.required_text("name", line.name)
            _require(line.claim.version <= self._version, "its version is past the session's")
        elif isinstance(line, lines.SampleLine):
            self._sample_count += 1
            limits.check("session", self._sample_count, limits.SAMPLES_PER_SESSION, "samples", "Export it again.")
            drawn = set(line.positions)
            _require(max(drawn) < record_count, "it names no record")
            _require(len(line.positions) == len(drawn) <= line.unread_count <= record_count, "it is no sample")
        else:
            _require((line.record_count, line.vote_count) == (record_count, self._vote_count), "lines are missing")
            _require(not any(self._awaited.values()), "an import's record_count is not that of its records")

    def _check_record(self, line: lines.RecordLine) -> None:
        position = self._record_count
        limits.check("session", position + 1, limits.RECORDS_PER_SESSION, "records", "Split the review.")
        _require(line.group == position or line.group in self._groups, "its group does not start earlier")
        _require(list(line.imports) == sorted(set(line.imports)), "its imports are out of order")
        self._record_count += 1
        if not line.imports:
            checks.required_text("record_id", line.record_id)
            _require(record_of(line) == Record(line.record_id) and line.group == position, "no import brought it")
            self._removed.add(position)
            return
        checks.record("record", record_of(line))
        _require(line.record_id not in self._record_ids, "its record_id repeats")
        self._record_ids.add(line.record_id)
        self._groups.add(line.group)
        for number in filter(None, line.imports):
            self._check_import(number, known_studies=False)

    def _check_record_is_there(self, position: int) -> None:
        _require(position < self._record_count and position not in self._removed, "it names no record")

    def _check_import(self, number: int, known_studies: bool) -> None:
        _require(number in self._imports and self._imports[number].known_studies == known_studies, "it names no import")
        self._awaited[number] -= 1

    def _check_new(self, line: lines.Line, *key: object) -> None:
        _require((line.type, *key) not in self._keys, "it repeats")
        self._keys.add((line.type, *key))

    def _check_serving(self, line: lines.VoteLine | lines.LeaseLine) -> None:
        checks.required_text("reviewer", line.reviewer)
        checks.text("model", line.model + line.sampler, limits.TITLE_CHARS)
        _require(line.position < self._record_count, "it names no record")


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise InvalidInputError(f"{problem}.")
