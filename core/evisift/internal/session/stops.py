"""A stored stop. The store and archives hold this as JSON, so fields may be added, with defaults, but never changed."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from evisift.internal.runtime import limits

Share = Annotated[FiniteFloat, Field(ge=0, le=1)]
Target = Annotated[FiniteFloat, Field(ge=0.5, lt=1)]
Count = Annotated[int, Field(ge=0, le=limits.RECORDS_PER_SESSION)]


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class StopClaim(_Stored):
    """What was said."""

    # The session version that it speaks of.
    version: Annotated[int, Field(ge=1, lt=2**62)]
    rule: str
    recall_target: Target
    confidence: Target
    p_value: Share
    # What the p-value had to be under.
    threshold: Share
    statement: str
    question: str
    criteria: str
    eligible_languages: tuple[str, ...]
    seed: Annotated[int, Field(ge=0, lt=2**32)]
    software_version: str
    # Empty where every record had a label, so that no model was needed.
    preset: str
    encoder_revision: str
    prior: str
    # The records in each state, in the order of labels.REPORTED.
    counts: Annotated[tuple[Count, ...], Field(min_length=7, max_length=7)]
    replayed_count: Count
    score_sources: tuple[str, ...] = ()
    # Whether the stop also covers the exclusions that one person made.
    second_reading: bool = False
    # A salted digest of each reviewer's name, in the order of their first votes. See fingerprints.py.
    reviewers: tuple[str, ...] = ()
    # Of the known studies and the outside scores that are free of labels.
    outside_digest: str = ""


class SecondEvidence(_Stored):
    """The replay of a second reading."""

    # The replayed exclusions, likeliest first, and how many of the first had to be read twice.
    order: tuple[Count, ...]
    length: Count
    advantage: Annotated[FiniteFloat, Field(ge=0, le=10**6)]
    # The closest calls of the reviews with modelled slips, if the rule used them.
    slip_calls: tuple[Share, ...]


class StopEvidence(_Stored):
    """What it rested on: enough to work out the p-value again with no model."""

    # A digit for each record: the number of its State.
    states: Annotated[str, Field(pattern="^[1-8]*$")]
    # The withdrawn records that kept a label.
    withdrawn_included: tuple[Count, ...]
    withdrawn_excluded: tuple[Count, ...]
    # The records that the model could not read.
    unreadable: tuple[Count, ...]
    order: tuple[Count, ...]
    # The calibrated rule's target and the finished reviews' closest calls, if it had them.
    calibration: tuple[Target, tuple[Share, ...]] | None
    # A digit for each record: see readings.reading_count. Empty in the stops of the second release.
    reading_counts: Annotated[str, Field(pattern="^[0-2]*$")] = ""
    criteria_number: Annotated[int, Field(ge=0, lt=2**62)] = 0
    # None if no replayed exclusion rested on one reading, or the session did not check those.
    second: SecondEvidence | None = None


class StopProof(_Stored):
    claim: StopClaim
    evidence: StopEvidence
