"""Which failures are tried again, and for how long."""

import random
import time

import grpc

from evisift.internal.runtime.rpc.status import from_rpc_error

_FIRST_PAUSE_SECONDS = 0.05
_LONGEST_PAUSE_SECONDS = 2.0
# CANCELLED is what a call in flight gets from a gateway that is stopping.
_PASSING_CODES = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED}
_PASSING_REASONS = {"OVERLOADED", "RATE_LIMITED"}


class ApiError(Exception):
    """A call failed for good, or ran out of time.

    `code` is the gRPC status, `reason` a stable name for the cause, and `field` the request's field at fault, if any.
    """

    def __init__(self, message: str, code: grpc.StatusCode, reason: str = "", field: str = "") -> None:
        super().__init__(message, code, reason, field)
        self.code = code
        self.reason = reason
        self.field = field

    def __str__(self) -> str:
        return f"{self.code.name}: {self.args[0]}"


def api_error(failure: grpc.RpcError) -> ApiError:
    error = from_rpc_error(failure)
    return ApiError(str(error), failure.code(), error.reason, error.field)


class Retries:
    """The attempts at one call."""

    def __init__(self, timeout: float) -> None:
        self._deadline = time.monotonic() + timeout
        self._pause = _FIRST_PAUSE_SECONDS

    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def pause_after(self, failure: grpc.RpcError) -> float:
        """Seconds to wait before the next attempt. Raises ApiError if there is to be none."""
        error = api_error(failure)
        passing = error.code in _PASSING_CODES or error.reason in _PASSING_REASONS
        pause = self._pause * random.uniform(0.5, 1.0)
        if not passing or 2 * pause >= self.remaining():
            raise error from None
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        return pause
