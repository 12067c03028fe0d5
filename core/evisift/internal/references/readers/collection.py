"""Gathers what readers find into a result whose records are valid and whose ids are unique."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from evisift.internal.references.entries import Entry, Finding, Notice, ReadResult, Skipped, Vote
from evisift.internal.references.identity import derived_id, distinct_id, with_suffix
from evisift.internal.references.readers.decoding import check_count
from evisift.internal.references.readers.votes import label_of
from evisift.internal.references.vocabulary import heading_key
from evisift.internal.runtime import limits
from evisift.internal.session.records import Record

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LINES_SHOWN = 5
_UNSCREENED = (None, "", ())
_MOST_VOTES = 1_000


class Collection:
    def __init__(self, *, ids_per: str = "", keep_untitled: bool = False) -> None:
        self._ids_per = heading_key(ids_per)
        self._keep_untitled = keep_untitled
        self._entries: dict[tuple[str, str], Entry] = {}
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._formats: list[str] = []
        self._skipped: list[Skipped] = []
        self._warnings: list[str] = []

    def add_file(self, format: str, findings: Iterable[Finding], warnings: list[str], prefix: str = "") -> None:
        """`prefix` starts every message about this file."""
        noticed: dict[str, list[int]] = {}
        found = 0
        for finding in findings:
            found += not isinstance(finding, Notice)
            check_count(found)
            remark = self._add(finding) if isinstance(finding, Entry) else finding
            if isinstance(remark, Skipped):
                self._skipped.append(Skipped(remark.line, _storable(prefix + remark.reason)))
            elif remark:
                noticed.setdefault(remark.message, []).append(remark.line)
        warnings = warnings + [f"{message} ({_listed(lines)})." for message, lines in noticed.items()]
        if not found:
            warnings.append("The file holds no records.")
        self._warnings += [_storable(prefix + warning) for warning in warnings]
        self._formats.append(format)

    def warn(self, warning: str) -> None:
        self._warnings.append(_storable(warning))

    def result(self) -> ReadResult:
        formats = ", ".join(dict.fromkeys(self._formats))
        return ReadResult(formats, list(self._entries.values()), self._skipped, self._warnings)

    def _add(self, entry: Entry) -> Skipped | Notice | None:
        text, message = _all_text(entry.record), ""
        if _is_unstorable(text + entry.note + entry.duplicate_of + "".join(map(_vote_text, entry.votes))):
            entry, message = _made_storable(entry), "A NUL or half a character was replaced by �"
        record = entry.record
        if len(entry.votes) > _MOST_VOTES:
            return Skipped(entry.line, f"It has {len(entry.votes):,} votes, past the limit of {_MOST_VOTES:,}.")
        if fault := self._fault(record, len(text)):
            return Skipped(entry.line, fault)
        scope = self._scope(record)
        record_id = record.record_id or derived_id(record)
        first = self._entries.get((scope, record_id))
        if first and _has_other_reviewers(entry, first):
            votes = first.votes + entry.votes
            self._entries[scope, record_id] = replace(first, decision=label_of(votes), votes=votes)
            return Skipped(entry.line, f"It repeats the entry with the id {record_id!r}, which took its votes.")
        if len(record_id) > limits.ID_CHARS:
            record_id, message = distinct_id(record), f"An id of over {limits.ID_CHARS} characters was shortened"
        elif first and record.record_id:
            if first.record == record and _screening(entry) in (_screening(first), _UNSCREENED):
                return Skipped(entry.line, f"It repeats the entry with the id {record_id!r}, which was read.")
            if first.record == record and _screening(first) == _UNSCREENED:
                self._entries[scope, record_id] = replace(
                    first, decision=entry.decision, note=entry.note, votes=entry.votes
                )
                return Skipped(entry.line, f"It repeats the entry with the id {record_id!r}, which took its decision.")
            record_id, message = distinct_id(record), "An id was taken by a different entry, so it got a suffix (~…)"
        stem = record_id
        while (scope, record_id) in self._entries:
            self._repeats[scope, stem] += 1
            record_id = with_suffix(stem, f"-{self._repeats[scope, stem] + 1}")
            message = message or "An entry repeats an earlier one, and was kept under an id of its own"
        if record_id != record.record_id:
            entry = replace(entry, record=replace(record, record_id=record_id))
        self._entries[scope, record_id] = entry
        return Notice(entry.line, message) if message else None

    def _scope(self, record: Record) -> str:
        if not self._ids_per:
            return ""
        return next((value for name, value in record.extra_fields if heading_key(name) == self._ids_per), "")

    def _fault(self, record: Record, size: int) -> str:
        citable = self._keep_untitled and (record.authors or record.doi or record.pmid)
        if not (record.title.strip() or record.abstract.strip() or citable):
            clue = record.record_id or record.doi or next(iter(record.authors), "") or _all_text(record)
            return f"It has neither a title nor an abstract ({clue[:80]!r})."
        for part, length, limit in (
            ("Its title", len(record.title), limits.TITLE_CHARS),
            ("Its abstract", len(record.abstract), limits.ABSTRACT_CHARS),
            ("It", size, limits.RECORD_CHARS - limits.ID_CHARS),
        ):
            if length > limit:
                return f"{part} has {length:,} characters, past the limit of {limit:,} ({record.title[:80]!r})."
        return ""


_SINGLE_FIELDS = ("record_id", "title", "abstract", "year", "journal", "volume", "issue", "pages", "doi", "pmid")


def _all_text(record: Record) -> str:
    single = [getattr(record, name) for name in _SINGLE_FIELDS]
    return "".join([*single, *record.keywords, *record.authors, *map("".join, record.extra_fields)])


def _screening(entry: Entry) -> tuple[object, ...]:
    return entry.decision, entry.note, entry.votes


def _has_other_reviewers(entry: Entry, first: Entry) -> bool:
    """Whether it is the same record with other people's votes, as where each reviewer exported their own."""
    names, earlier = ({vote.reviewer for vote in each.votes} for each in (entry, first))
    if not (names and earlier) or "" in names | earlier or len(entry.votes + first.votes) > _MOST_VOTES:
        return False
    return names.isdisjoint(earlier) and replace(entry.record, record_id=first.record.record_id) == first.record


def _vote_text(vote: Vote) -> str:
    return "".join([vote.reviewer, vote.note, *vote.reasons])


def _is_unstorable(text: str) -> bool:
    try:
        return b"\0" in text.encode()
    except UnicodeEncodeError:
        return True


def _storable(text: str) -> str:
    """Escapes in JSON and xlsx can spell characters that no store or message takes."""
    return _UNSTORABLE.sub("\ufffd", text)


def _made_storable(entry: Entry) -> Entry:
    record = entry.record
    record = Record(
        **{name: _storable(getattr(record, name)) for name in _SINGLE_FIELDS},
        keywords=tuple(map(_storable, record.keywords)),
        authors=tuple(map(_storable, record.authors)),
        extra_fields=tuple((_storable(name), _storable(value)) for name, value in record.extra_fields),
    )
    votes = tuple(
        replace(v, reviewer=_storable(v.reviewer), note=_storable(v.note), reasons=tuple(map(_storable, v.reasons)))
        for v in entry.votes
    )
    note, duplicate_of = _storable(entry.note), _storable(entry.duplicate_of)
    return replace(entry, record=record, note=note, duplicate_of=duplicate_of, votes=votes)


def _listed(lines: list[int]) -> str:
    shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
    more = f" and {len(lines) - _LINES_SHOWN:,} more" if len(lines) > _LINES_SHOWN else ""
    return f"line{'s' * (len(lines) > 1)} {shown}{more}"
