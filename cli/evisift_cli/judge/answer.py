"""The form that the model fills in, and the score that follows from it."""

from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from evisift_cli.judge.criteria import Criteria

# Abstracts omit things, so "unclear" is nearer to a pass than to a failure.
_WORTH = {"passes": 1.0, "unclear": 0.7, "fails": 0.0}
_TOP_GRADE = 10
_REASON_CHARS = 200
_CRITERION_CHARS = 80


@dataclass(frozen=True, slots=True)
class Judgement:
    score: float
    reasons: list[str]


class UnscoredError(Exception):
    """One record gets no score, for the reason given. The run goes on."""


class _Finding(BaseModel, strict=True):
    reason: str
    verdict: Literal["passes", "unclear", "fails"]


class _Overall(BaseModel, strict=True):
    reason: str
    relevance: Annotated[int, Field(ge=0, le=_TOP_GRADE)]


class _Answer(BaseModel, strict=True):
    criteria: dict[str, _Finding] = {}
    overall: _Overall


def schema(criteria: Criteria, *, limit_length: bool = True) -> dict[str, Any]:
    """Each criterion is a field and not a list entry: every strict mode can require a field, but not a length."""
    reason = {"type": "string"} | ({"maxLength": _REASON_CHARS} if limit_length else {})
    finding = _object(reason=reason, verdict={"type": "string", "enum": list(_WORTH)})
    overall = _object(reason=reason, relevance={"type": "integer", "enum": list(range(_TOP_GRADE + 1))})
    if not criteria.by_key:
        return _object(overall=overall)
    return _object(criteria=_object(**dict.fromkeys(criteria.by_key, finding)), overall=overall)


def _object(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def judgement_of(content: str, criteria: Criteria) -> Judgement:
    """Checks the answer again, as not every server enforces the schema that it is given."""
    try:
        answer = _Answer.model_validate_json(content)
        findings = [(text, answer.criteria[key]) for key, text in criteria.by_key.items()]
    except (ValueError, KeyError):
        raise UnscoredError("The answer did not follow the JSON schema.") from None
    score = answer.overall.relevance / _TOP_GRADE
    if worths := [_WORTH[finding.verdict] for _, finding in findings]:
        # The worst verdict has a weight of its own, or one failure among twenty criteria would hardly show.
        score = score / 2 + fmean(worths) / 4 + min(worths) / 4
    reasons = [f"Relevance {answer.overall.relevance}/{_TOP_GRADE}: {one_line(answer.overall.reason)}"]
    for text, finding in findings:
        reasons.append(f"{finding.verdict.title()} [{one_line(text, _CRITERION_CHARS)}]: {one_line(finding.reason)}")
    return Judgement(round(score, 4), reasons)


def one_line(text: str, most: int = _REASON_CHARS) -> str:
    """Text from outside, made safe for a terminal and the store."""
    line = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return line if len(line) <= most else f"{line[: most - 1]}…"
