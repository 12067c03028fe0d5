"""Checking what a session asks for, and filling in the defaults."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from evisift.internal.runtime import deadlines, limits
from evisift.internal.runtime.errors import InvalidInputError, NotFoundError, PreconditionError
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.presets import BUILTIN_PRIOR, DEFAULT_PRESET, NO_PRIOR, choose_model
from evisift.internal.store.reader import prior_named
from evisift.internal.store.schema import priors
from evisift.internal.text.languages import LANGUAGES, language_code
from evisift.v1 import resources_pb2 as resources
from evisift_gateway.requests import checks

_DEFAULT_LEASE_SECONDS = 30 * 60
_LONGEST_LEASE_SECONDS = 30 * 24 * 3600
_CHECK_SECONDS = 10


def _share(field: str, value: float) -> float:
    if value and not 0.5 <= value < 1:
        raise checks.invalid(field, f"is {value:g}. Give a share of at least 0.5 and under 1, such as 0.95.")
    return value or 0.95


def _overrides(message: resources.ModelOverrides) -> dict[str, Any]:
    chosen = {field.name: value for field, value in message.ListFields()}
    for name, value in chosen.items():
        if isinstance(value, str):
            checks.text(f"session.overrides.{name}", value, limits.ID_CHARS)
    if message.uncertainty_votes < 0:
        raise checks.invalid("session.overrides.uncertainty_votes", "is negative. Give 0 or more.")
    if message.prior not in ("", BUILTIN_PRIOR, NO_PRIOR) and not message.prior.startswith("priors/"):
        raise checks.invalid("session.overrides.prior", "must be 'builtin', 'none' or a name from ListPriors.")
    return chosen


def _languages(tags: Sequence[str]) -> list[str]:
    """A code that no record can have would make its language ineligible without a word, so it is refused."""
    for index, tag in enumerate(tags):
        if language_code(tag) not in LANGUAGES:
            raise checks.invalid(
                f"session.eligible_languages[{index}]",
                f"is {tag[:100]!r}, which is no language that evisift can tell. Give ISO 639-1 codes, such as 'en'.",
            )
    return sorted(set(map(language_code, tags)))


def _reasons(reasons: Sequence[str]) -> list[str]:
    limits.check("session.exclusion_reasons", len(reasons), limits.REASONS_PER_VOTE, "entries", "Give fewer.")
    return list(dict.fromkeys(checks.ids("session.exclusion_reasons", reasons)))


def columns_of(session: resources.Session) -> dict[str, Any]:
    """The columns of the session's row that its owner sets."""
    lease_seconds: float = _DEFAULT_LEASE_SECONDS
    if session.HasField("lease_duration"):
        lease_seconds = checks.seconds("session.lease_duration", session.lease_duration, 1, _LONGEST_LEASE_SECONDS)
    if session.second_reading not in resources.SecondReading.values():
        raise checks.invalid("session.second_reading", "must be SECOND_READING_TARGETED or SECOND_READING_NONE.")
    columns = {
        "second_reading": session.second_reading != resources.SECOND_READING_NONE,
        "display_name": checks.text("session.display_name", session.display_name, limits.TITLE_CHARS),
        "question": checks.required_text("session.question", session.question, limits.QUESTION_CHARS),
        "criteria": checks.text("session.criteria", session.criteria, limits.CRITERIA_CHARS),
        "preset": session.preset or DEFAULT_PRESET,
        "overrides": _overrides(session.overrides),
        "seed": session.seed,
        "votes_per_record": checks.count(
            "session.votes_per_record", session.votes_per_record, 1, limits.VOTES_PER_RECORD
        ),
        "lease_micros": round(lease_seconds * 10**6),
        "recall_target": _share("session.recall_target", session.recall_target),
        "confidence": _share("session.confidence", session.confidence),
        "deduplicate": session.deduplicate,
        "learn_from_first_votes": session.learn_from_first_votes,
        "exclusion_reasons": _reasons(session.exclusion_reasons),
        "eligible_languages": _languages(session.eligible_languages),
    }
    try:
        choose_model(session.preset)
    except InvalidInputError as error:
        raise InvalidInputError(f"session.preset: {error}", reason=error.reason, field="session.preset") from None
    return columns


def check_model(learner: Learner, columns: dict[str, Any]) -> None:
    """Ask the learner whether it can run the model. The default always runs, so it needs no learner to be up."""
    model, default = choose_model(columns["preset"], **columns["overrides"]), choose_model()
    if str(model) == str(default):
        return
    try:
        with deadlines.within(_CHECK_SECONDS):
            learner.check(model.representation, model.classifier, model.sampler)
    except InvalidInputError as error:
        field = f"session.overrides.{error.field}" if error.field in columns["overrides"] else "session.preset"
        raise InvalidInputError(f"{field}: {error}", reason=error.reason, field=field) from None


def hold_prior(connection: Connection, tenant: str, columns: dict[str, Any], before: str = "") -> None:
    """Check that the tenant has the session's prior, and keep it from being deleted during this write.

    One that has failed is refused, unless the session had it `before`.
    """
    name = columns["overrides"].get("prior", "")
    if not name.startswith("priors/"):
        return
    problem = connection.scalar(select(priors.c.problem).where(*prior_named(tenant, name)).with_for_update(read=True))
    if problem is None:
        raise prior_not_found(name, "session.overrides.prior")
    if problem and name != before:
        raise prior_failed(problem, "session.overrides.prior")


def prior_failed(problem: str, field: str) -> PreconditionError:
    return PreconditionError(f"{field}: the prior could not be learned. {problem}", reason="PRIOR_FAILED", field=field)


def prior_not_found(name: str, field: str) -> NotFoundError:
    return NotFoundError(
        f"{field}: there is no prior {name!r}. ListPriors gives the names.", reason="PRIOR_NOT_FOUND", field=field
    )
