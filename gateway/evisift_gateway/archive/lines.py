"""The lines of an archive. Any change needs a new VERSION, and a new field needs a default so that old files open."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from evisift.internal.runtime import limits
from evisift.internal.session.labels import Basis
from evisift.internal.session.stops import StopClaim, StopEvidence, StopProof, Target

FORMAT = "evisift-session"
VERSION = 4

Count = Annotated[int, Field(ge=0, lt=2**62)]
Tally = Annotated[int, Field(ge=0, lt=2**31)]
# Microseconds since 1970, up to the year 9999.
Time = Annotated[int, Field(gt=0, lt=253_402_300_800 * 10**6)]
# A field that versions 1 to 3 have. It is accepted, and never used or written.
Ignored = Annotated[Count, Field(exclude=True)]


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
    pool_version: Ignored = 0
    create_time: Time
    update_time: Time
    eligible_languages: tuple[str, ...] = ()
    learn_from_first_votes: bool = False
    exclusion_reasons: tuple[str, ...] = ()
    import_count: Tally = 0
    second_reading: bool = False
    criteria_number: Count = 0
    vote_cursor: Annotated[int, Field(ge=0, lt=2**63)] = 0
    # None in versions 1 to 3.
    regroup_version: Count | None = None
    known_version: Count | None = None
    scores_version: Count | None = None


class ImportLine(_Line):
    type: Literal["import"] = "import"
    number: Annotated[Tally, Field(ge=1)]
    create_time: Time
    source: str
    search_date: str
    file_name: str
    format: str
    digest: Annotated[str, Field(pattern="^([0-9a-f]{64})?$")]
    known_studies: bool
    record_count: Tally
    added_count: Tally
    duplicate_count: Tally
    decision_count: Tally
    skipped_count: Tally
    warnings: list[str]
    unfinished: bool = False


class Paper(_Line):
    type: str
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


class KnownStudyLine(Paper):
    type: Literal["known_study"] = "known_study"
    import_number: Tally


class RecordLine(Paper):
    type: Literal["record"] = "record"
    # The position of the first record of its group of duplicates.
    group: Count
    withdrawn: bool
    # The imports that brought it, rising. None is left of a removed record's.
    imports: tuple[Tally, ...] = (0,)
    text_number: Count = 0
    unlike: Tally | None = None
    former_group: Count | None = None


class EarlierTextLine(Paper):
    type: Literal["earlier_text"] = "earlier_text"
    position: Count
    import_number: Tally
    version: Count
    text_number: Count
    scores: dict[str, tuple[FiniteFloat, list[str]]]
    left_group: Tally | None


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
    cast_time: Time | None = None
    machine: bool = False
    keep_adjudication: bool = False
    import_number: Annotated[Tally, Field(ge=1)] | None = None
    second_reading: bool = False
    criteria_number: Count = 0
    text_number: Count = 0
    bare_title: bool = False

    @property
    def basis(self) -> Basis:
        return Basis(self.criteria_number, self.text_number, self.bare_title)


class HeldVoteLine(_Line):
    type: Literal["held_vote"] = "held_vote"
    position: Count
    import_number: Tally
    reviewer: str
    machine: bool
    adjudicating: bool
    decision: Literal["include", "exclude", "maybe"]
    note: str
    reasons: tuple[str, ...]
    behind: Count


class LeaseLine(_Line):
    """A record that was served and not voted on."""

    type: Literal["lease"] = "lease"
    position: Count
    reviewer: str
    serve_order: Count
    served_after: Ignored = 0
    model: str
    sampler: str
    ranking_version: Count
    score: FiniteFloat


class DoubtLine(_Line):
    type: Literal["doubtful_pair"] = "doubtful_pair"
    position: Count
    original: Count


class DistinctLine(_Line):
    type: Literal["distinct_pair"] = "distinct_pair"
    position: Count
    original: Count
    was_grouped: bool


class ChangeLine(_Line):
    type: Literal["change"] = "change"
    version: Count
    create_time: Time
    field: Literal["question", "criteria"]
    old_text: str
    new_text: str
    criteria_number: Count = 0


class EditLine(_Line):
    type: Literal["edit"] = "edit"
    version: Count
    position: Count
    digest_before: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class SourceLine(_Line):
    type: Literal["score_source"] = "score_source"
    source: str
    label_free: bool


class ScoreLine(_Line):
    type: Literal["score"] = "score"
    source: str
    position: Count
    score: FiniteFloat
    reasons: list[str]


class StopLine(_Line):
    type: Literal["stop"] = "stop"
    # As CreateStop gave it.
    name: str
    create_time: Time
    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    claim: StopClaim
    evidence: StopEvidence
    salts: tuple[Annotated[str, Field(pattern="^([0-9a-f]{32})?$")], ...] = ()

    @property
    def proof(self) -> StopProof:
        return StopProof(claim=self.claim, evidence=self.evidence)


class SampleLine(_Line):
    type: Literal["sample"] = "sample"
    create_time: Time
    confidence: Target
    unread_count: Count
    positions: Annotated[tuple[Count, ...], Field(min_length=1, max_length=limits.BATCH_SIZE)]
    pilot: bool = False


class EndLine(_Line):
    type: Literal["end"] = "end"
    record_count: Count
    vote_count: Count


# In the order in which they come.
Line = (
    SessionLine
    | PriorLine
    | ImportLine
    | KnownStudyLine
    | RecordLine
    | EarlierTextLine
    | VoteLine
    | HeldVoteLine
    | LeaseLine
    | DoubtLine
    | DistinctLine
    | ChangeLine
    | EditLine
    | SourceLine
    | ScoreLine
    | StopLine
    | SampleLine
    | EndLine
)
PARSER: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="type")])
