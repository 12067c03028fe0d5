"""The one mapping between errors and gRPC statuses. It needs only the bare install."""

from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from evisift.internal.runtime import errors

DOMAIN = "evisift"
DETAILS_HEADER = "grpc-status-details-bin"
# Statuses travel in headers, twice over, and gRPC drops headers past 8 KiB.
_MESSAGE_BYTES = 1200

_CODES: dict[type[errors.EvisiftError], grpc.StatusCode] = {
    errors.InvalidInputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.AlreadyExistsError: grpc.StatusCode.ALREADY_EXISTS,
    errors.PreconditionError: grpc.StatusCode.FAILED_PRECONDITION,
    errors.AbortedError: grpc.StatusCode.ABORTED,
    errors.UnauthenticatedError: grpc.StatusCode.UNAUTHENTICATED,
    errors.ExhaustedError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
    errors.DeadlineError: grpc.StatusCode.DEADLINE_EXCEEDED,
}
_KINDS = {code: kind for kind, code in _CODES.items()} | {grpc.StatusCode.CANCELLED: errors.UnavailableError}


def code_of(error: errors.EvisiftError) -> grpc.StatusCode:
    return next((code for kind, code in _CODES.items() if isinstance(error, kind)), grpc.StatusCode.INTERNAL)


def to_status(error: errors.EvisiftError) -> status_pb2.Status:
    message = str(error).encode(errors="replace")[:_MESSAGE_BYTES].decode(errors="ignore")
    status = status_pb2.Status(code=code_of(error).value[0], message=message)
    metadata = {"field": error.field} if error.field else {}
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=metadata))
    return status


def from_rpc_error(error: grpc.RpcError) -> errors.EvisiftError:
    info = error_details_pb2.ErrorInfo()
    trailers: Any = error.trailing_metadata() or ()
    for name, value in trailers:
        if name == DETAILS_HEADER:
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info)
    if not info.reason and "larger than max" in (error.details() or ""):
        # gRPC refuses an oversized message with the status of overload.
        info.reason = "LIMIT_EXCEEDED"
    kind = _KINDS.get(error.code(), errors.EvisiftError)
    return kind(error.details() or error.code().name, reason=info.reason, field=info.metadata.get("field", ""))
