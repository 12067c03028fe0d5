"""Reading an archive's lines, and checking that they hold together."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import fields
from typing import BinaryIO

from pydantic import ValidationError

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record
from evisift_gateway.archive import lines
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import decision_from

# A prior that fills a whole message, in base64.
_LINE_BYTES = 2 * limits.MESSAGE_BYTES
_ORDER = (
    lines.SessionLine,
    lines.PriorLine,
    lines.RecordLine,
    lines.VoteLine,
    lines.LeaseLine,
    lines.DoubtLine,
    lines.StopLine,
    lines.SampleLine,
    lines.EndLine,
)
_ONCE = (lines.SessionLine, lines.PriorLine, lines.EndLine)


def damaged(problem: str) -> InvalidInputError:
    return checks.invalid("data", f"is not a whole session archive: {problem}", "BAD_ARCHIVE")


def record_of(line: lines.RecordLine) -> Record:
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
        self._groups: set[int] = set()
        self._doubts: set[tuple[int, int]] = set()
        self._leases: set[tuple[int, str]] = set()
        self._vote_count = 0
        self._sample_count = 0

    def check(self, line: lines.Line) -> None:
        stage = _ORDER.index(type(line))
        _require(
            stage >= self.stage + isinstance(line, _ONCE) and (self.stage >= 0 or stage == 0), "it is out of order"
        )
        self.stage, record_count = stage, len(self._record_ids)
        if isinstance(line, lines.SessionLine):
            self._version = line.version
            _require(line.pool_version <= line.version, "pool_version is past the session's version")
        elif isinstance(line, lines.PriorLine):
            checks.text("display_name", line.display_name, limits.TITLE_CHARS)
        elif isinstance(line, lines.RecordLine):
            checks.record("record", record_of(line))
            limits.check("session", record_count + 1, limits.RECORDS_PER_SESSION, "records", "Split the review.")
            _require(line.record_id not in self._record_ids, "its record_id repeats")
            _require(line.group == record_count or line.group in self._groups, "its group does not start earlier")
            self._record_ids.add(line.record_id)
            self._groups.add(line.group)
        elif isinstance(line, lines.LeaseLine):
            self._check_serving(line)
            _require((line.position, line.reviewer) not in self._leases, "it repeats")
            self._leases.add((line.position, line.reviewer))
        elif isinstance(line, lines.VoteLine):
            self._check_serving(line)
            checks.vote("vote", decision_from(line.decision), line.adjudicating, line.note, line.reasons)
            _require(line.ranking_version <= line.version <= self._version, "its version is past the session's")
            self._vote_count += 1
        elif isinstance(line, lines.DoubtLine):
            pair = line.position, line.original
            _require(line.original < line.position < record_count and pair not in self._doubts, "it is no new pair")
            self._doubts.add(pair)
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

    def _check_serving(self, line: lines.VoteLine | lines.LeaseLine) -> None:
        checks.required_text("reviewer", line.reviewer)
        checks.text("model", line.model + line.sampler, limits.TITLE_CHARS)
        _require(line.position < len(self._record_ids), "it names no record")


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise InvalidInputError(f"{problem}.")
