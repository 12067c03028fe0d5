"""Between the API's messages and what the store holds."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import Row

from evisift.internal.references import Decision
from evisift.internal.session.records import Record
from evisift.v1 import resources_pb2 as resources

# The decisions that a reference file can hold.
DECISION_WORDS: dict[int, Decision] = {
    resources.DECISION_INCLUDE: "include",
    resources.DECISION_EXCLUDE: "exclude",
    resources.DECISION_MAYBE: "maybe",
}
_PLAIN_FIELDS = ("record_id", "title", "abstract", "year", "journal", "volume", "issue", "pages", "doi", "pmid")


def timestamp(micros: int) -> Timestamp:
    return Timestamp(seconds=micros // 10**6, nanos=micros % 10**6 * 1000)


def record_from(message: resources.Record) -> Record:
    return Record(
        keywords=tuple(message.keywords),
        authors=tuple(message.authors),
        extra_fields=tuple((field.name, field.value) for field in message.extra_fields),
        **{name: getattr(message, name) for name in _PLAIN_FIELDS},
    )


def record_message(record: Record, *, extra_fields: bool = True) -> resources.Record:
    extras = record.extra_fields if extra_fields else ()
    return resources.Record(
        keywords=record.keywords,
        authors=record.authors,
        extra_fields=[resources.ExtraField(name=name, value=value) for name, value in extras],
        **{name: getattr(record, name) for name in _PLAIN_FIELDS},
    )


def second_reading_setting(is_asked: bool) -> resources.SecondReading.ValueType:
    return resources.SECOND_READING_TARGETED if is_asked else resources.SECOND_READING_NONE


def session_message(row: Mapping[Any, Any]) -> resources.Session:
    same = ("name", "display_name", "question", "criteria", "preset", "seed", "votes_per_record", "recall_target")
    return resources.Session(
        overrides=resources.ModelOverrides(**row["overrides"]),
        lease_duration=Duration(seconds=row["lease_micros"] // 10**6, nanos=row["lease_micros"] % 10**6 * 1000),
        eligible_languages=row["eligible_languages"],
        create_time=timestamp(row["create_time"]),
        update_time=timestamp(row["update_time"]),
        exclusion_reasons=row["exclusion_reasons"],
        second_reading=second_reading_setting(row["second_reading"]),
        record_count=row["record_count"] - row["removed_count"],
        vote_cursor=row["vote_cursor"],
        unfinished_import_count=row["unfinished_import_count"],
        **{
            name: row[name]
            for name in (*same, "confidence", "deduplicate", "learn_from_first_votes", "version", "vote_count")
        },
    )


def import_name(session: str, number: int) -> str:
    return f"{session}/imports/{number}"


def vote_message(session: str, row: Row[Any]) -> resources.Vote:
    serving = resources.Serving(model=row.model, sampler=row.sampler, ranking_version=row.ranking_version)
    return resources.Vote(
        record_id=row.record_id,
        decision=row.decision,
        note=row.note,
        reasons=row.reasons,
        adjudicating=row.adjudicating,
        reviewer=row.reviewer,
        version=row.version,
        create_time=timestamp(row.create_time),
        serving=serving if row.sampler else None,
        cast_time=timestamp(row.cast_time) if row.cast_time else None,
        machine=row.machine,
        keep_adjudication=row.keep_adjudication,
        second_reading=row.second_reading,
        import_name=import_name(session, row.import_number) if row.import_number else "",
    )


def score_message(record_id: str, row: Row[Any]) -> resources.OutsideScore:
    return resources.OutsideScore(record_id=record_id, score=row.score, reasons=row.reasons, source=row.source)


def decision_word(decision: int) -> str:
    """A decision as files spell it: include, exclude, maybe, skip or retract."""
    return resources.Decision.Name(resources.Decision.ValueType(decision)).removeprefix("DECISION_").lower()


def decision_from(word: str) -> int:
    return resources.Decision.Value(f"DECISION_{word.upper()}")
