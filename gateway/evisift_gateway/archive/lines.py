"""The lines of an archive. Users keep these files: a change that an older reader cannot take needs a new VERSION."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from evisift.internal.runtime import limits
from evisift.internal.session.stops import StopClaim, StopEvidence, Target

FORMAT = "evisift-session"
# Version 2 adds stops, samples and eligible languages. A session that has none is written as version 1.
VERSION = 2

Count = Annotated[int, Field(ge=0, lt=2**62)]
# Microseconds since 1970, up to the year 9999.
Time = Annotated[int, Field(gt=0, lt=253_402_300_800 * 10**6)]


class _Line(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")


class PriorLine(_Line):
    type: Literal["prior"] = "prior"
    display_name: str
    content: bytes


class SessionLine(_Line):
    type: Literal["session"] = "session"
    display_name: str
    question: str
    criteria: str
    preset: str
    overrides: dict[str, str | int | bool]
    seed: int
    votes_per_record: int
    lease_micros: int
    recall_target: float
    confidence: float
    deduplicate: bool
    version: Annotated[Count, Field(ge=1)]
    pool_version: Count
    create_time: Time
    update_time: Time
    eligible_languages: tuple[str, ...] = Field(default=(), exclude_if=lambda languages: not languages)


class RecordLine(_Line):
    type: Literal["record"] = "record"
    record_id: str
    title: str
    abstract: str
    keywords: tuple[str, ...]
    authors: tuple[str, ...]
    year: str
    journal: str
    volume: str
    issue: str
    pages: str
    doi: str
    pmid: str
    extra_fields: tuple[tuple[str, str], ...]
    # The position of the first record of its group of duplicates.
    group: Count
    withdrawn: bool


class VoteLine(_Line):
    type: Literal["vote"] = "vote"
    position: Count
    reviewer: str
    decision: Literal["include", "exclude", "maybe", "skip", "retract"]
    adjudicating: bool
    note: str
    reasons: tuple[str, ...]
    model: str
    sampler: str
    ranking_version: Count
    score: FiniteFloat | None
    version: Annotated[Count, Field(ge=1)]
    create_time: Time


class LeaseLine(_Line):
    """A record that was served and not voted on."""

    type: Literal["lease"] = "lease"
    position: Count
    reviewer: str
    serve_order: Count
    served_after: Count
    model: str
    sampler: str
    ranking_version: Count
    score: FiniteFloat


class DoubtLine(_Line):
    type: Literal["doubtful_pair"] = "doubtful_pair"
    position: Count
    original: Count


class StopLine(_Line):
    type: Literal["stop"] = "stop"
    # As CreateStop gave it.
    name: str
    create_time: Time
    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    claim: StopClaim
    evidence: StopEvidence


class SampleLine(_Line):
    type: Literal["sample"] = "sample"
    create_time: Time
    confidence: Target
    unread_count: Count
    positions: Annotated[tuple[Count, ...], Field(min_length=1, max_length=limits.BATCH_SIZE)]


class EndLine(_Line):
    type: Literal["end"] = "end"
    record_count: Count
    vote_count: Count


Line = PriorLine | SessionLine | RecordLine | VoteLine | LeaseLine | DoubtLine | StopLine | SampleLine | EndLine
PARSER: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="type")])
