"""What the drivers' errors mean to a caller."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from evisift.internal.runtime.errors import (
    EvisiftError,
    ExhaustedError,
    InvalidInputError,
    PreconditionError,
    UnavailableError,
)

# SQLite's names for its errors, by their start, and PostgreSQL's SQLSTATEs.
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_READ_ONLY = ("SQLITE_READONLY", "25006")
# PostgreSQL hides the tables of a schema that the role may not use, so they seem to be missing.
_FORBIDDEN = ("42501", "42P01", "3F000")
_UNTRANSLATABLE = "22P05"
_LOCK_TIMEOUT = "55P03"
_log = logging.getLogger(__name__)


def driver_said(error: BaseException) -> str:
    """The first line of the driver's own words, for the operator. Later lines can quote a row."""
    return " ".join(str(getattr(error, "orig", None) or error).partition("\n")[0].split()).rstrip(".")


def _code(error: exc.SQLAlchemyError) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def is_read_only(error: exc.SQLAlchemyError) -> bool:
    return _code(error).startswith(_READ_ONLY)


def is_lock_timeout(error: exc.SQLAlchemyError) -> bool:
    return _code(error) == _LOCK_TIMEOUT


def _explain(error: exc.SQLAlchemyError) -> EvisiftError | None:
    """The clear error for a failure of the store itself. None for a fault in our own statements."""
    code = _code(error)
    if code.startswith(_FULL):
        return ExhaustedError(
            "The store's disk is full or cannot be written to, so nothing was stored. Free some space and try again.",
            reason="STORAGE_FULL",
        )
    if code.startswith(_DAMAGED):
        return PreconditionError("The store's file is damaged, or is not a store. Restore it from a backup.")
    if code == _UNTRANSLATABLE:
        return PreconditionError(
            "The text has a character that the database's encoding lacks, so nothing was stored. "
            "The store must move to a UTF8 database; `evisift doctor` says how.",
            reason="STORE_ENCODING",
        )
    if isinstance(error, exc.ProgrammingError) and error.statement is None and not code:
        return InvalidInputError(f"EVISIFT_DATABASE_URL is wrong: {driver_said(error)}.")
    # The operator can mend these while the caller retries, so none of them is final.
    if is_read_only(error):
        reason, message = "STORE_READ_ONLY", "The store is read-only, as a standby is, so nothing was stored."
    elif code.startswith(_FORBIDDEN):
        reason, message = "STORE_FORBIDDEN", "The store's tables are missing, or its role lacks rights on them."
    elif isinstance(error, exc.OperationalError | exc.TimeoutError) or getattr(error, "connection_invalidated", False):
        reason, message = "STORE_DOWN", "The store cannot be reached or is busy."
    else:
        return None
    _log.warning("the store failed: %s", driver_said(error))
    mend = "Try again shortly." if reason == "STORE_DOWN" else "`evisift doctor` tells the operator what to do."
    return UnavailableError(f"{message} {mend}", reason=reason)


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except exc.SQLAlchemyError as error:
        if explained := _explain(error):
            raise explained from error
        raise


@contextmanager
def errors_for_operator() -> Iterator[None]:
    """For a command or a starting service: one line, with the cause that a caller of the API is not told."""
    level = _log.level
    _log.setLevel(logging.ERROR)
    try:
        yield
    except UnavailableError as error:
        mend = "Check EVISIFT_DATABASE_URL, that the database is up, and this user's rights."
        raise UnavailableError(
            f"The store cannot be used: {driver_said(error.__cause__ or error)}. {mend}", reason=error.reason
        ) from None
    finally:
        _log.setLevel(level)
