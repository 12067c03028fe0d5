"""What happens around every call, whatever its transport: deadline, identity, trace, metrics and errors."""

import logging
import re
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from prometheus_client import Counter, Histogram

from evisift.internal.runtime import deadlines, telemetry
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.runtime.rpc.status import code_of

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_CALLS = Counter("evisift_rpc_calls", "Calls served.", ["method", "code"])
_SECONDS = Histogram("evisift_rpc_seconds", "Time to serve a call.", ["method"], buckets=LATENCY_BUCKETS)
_REQUEST_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_log = logging.getLogger(__name__)

# Returns who is calling, given the headers, or raises.
Authenticate = Callable[[Mapping[str, str]], str]
caller: ContextVar[str] = ContextVar("caller")


def bearer_token(headers: Mapping[str, str]) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Endpoint:
    """One RPC. Only EvisiftError comes out of it."""

    def __init__(self, name: str, handler: Callable[[Any], Any], authenticate: Authenticate) -> None:
        self._name, self._handler, self._authenticate = name, handler, authenticate

    def call(self, request: Any, headers: Mapping[str, str], timeout: float | None) -> Any:
        return copy_context().run(self._call, request, headers, timeout)

    def stream(self, request: Any, headers: Mapping[str, str], timeout: float | None) -> Generator[Any, None, None]:
        """The handler's messages. It yields None while it has nothing to say, so that it can be closed."""

        def messages() -> Any:
            with self._serving(headers, timeout):
                yield from self._handler(request)

        # Successive steps may run on different threads, so the stream carries its own context.
        context, source, end = copy_context(), messages(), object()
        try:
            while (message := context.run(next, source, end)) is not end:
                yield message
        finally:
            context.run(source.close)

    def _call(self, request: Any, headers: Mapping[str, str], timeout: float | None) -> Any:
        with self._serving(headers, timeout):
            return self._handler(request)

    @contextmanager
    def _serving(self, headers: Mapping[str, str], timeout: float | None) -> Iterator[None]:
        given = headers.get(telemetry.REQUEST_ID_HEADER, "")
        telemetry.request_id.set(given if _REQUEST_ID.fullmatch(given) else uuid.uuid4().hex)
        started, code = time.perf_counter(), "OK"
        try:
            with telemetry.server_span(self._name, headers), deadlines.within(timeout):
                caller.set(self._authenticate(headers))
                yield
        except EvisiftError as error:
            code = code_of(error).name
            raise
        except Exception as error:
            code = "INTERNAL"
            _log.exception("%s failed", self._name)
            raise EvisiftError(f"Internal error. The log has it as request {telemetry.request_id.get()}.") from error
        finally:
            seconds = time.perf_counter() - started
            _CALLS.labels(self._name, code).inc()
            _SECONDS.labels(self._name).observe(seconds)
            _log.debug("%s %s in %.1f ms", self._name, code, seconds * 1000)


class ProtoEndpoint(Endpoint):
    """An RPC of the public API, served by the servicer's method of the same name."""

    def __init__(self, method: MethodDescriptor, servicer: object, authenticate: Authenticate) -> None:
        super().__init__(
            f"{method.containing_service.name}/{method.name}", getattr(servicer, method.name), authenticate
        )
        self.method = method
