"""Failures whose message is meant for the caller. They know no transport."""


class EvisiftError(Exception):
    """A failure that names its cause and, where there is one, the mend."""

    default_reason = "INTERNAL"

    def __init__(self, message: str, *, reason: str = "", field: str = "") -> None:
        super().__init__(message)
        self.reason = reason or self.default_reason
        self.field = field


class InvalidInputError(EvisiftError):
    default_reason = "INVALID_INPUT"


class NotFoundError(EvisiftError):
    default_reason = "NOT_FOUND"


class AlreadyExistsError(EvisiftError):
    default_reason = "ALREADY_EXISTS"


class PreconditionError(EvisiftError):
    """The request is sound, but not in the present state."""

    default_reason = "FAILED_PRECONDITION"


class AbortedError(EvisiftError):
    """Something changed under a sequence of calls, which must start again."""

    default_reason = "ABORTED"


class UnauthenticatedError(EvisiftError):
    default_reason = "UNAUTHENTICATED"


class ExhaustedError(EvisiftError):
    """A rate, a queue or a disk is at its limit."""

    default_reason = "OVERLOADED"


class UnavailableError(EvisiftError):
    default_reason = "UNAVAILABLE"


class DeadlineError(EvisiftError):
    default_reason = "DEADLINE_EXCEEDED"


def unknown_name(field: str, name: str, known: list[str]) -> InvalidInputError:
    return InvalidInputError(
        f"Unknown {field} {name[:100]!r}. Choose one of: {', '.join(known)}.", reason="UNKNOWN_NAME", field=field
    )
