"""Logs, traces and readiness. None holds a key or a record's text."""

import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import Context, ContextVar
from datetime import UTC, datetime

from opentelemetry import context, propagate, trace
from prometheus_client import Gauge

from evisift.internal.runtime.settings import ServiceSettings

REQUEST_ID_HEADER = "x-request-id"
request_id: ContextVar[str] = ContextVar("request_id", default="")
# Unlike the current span, it is still set when the end of a call is logged.
_trace_id: ContextVar[str] = ContextVar("trace_id", default="")
# Set once the process has been told to stop.
stopping = threading.Event()
_tracer: trace.Tracer | None = None
_READY = Gauge("evisift_service_ready", "1 while this replica takes calls, 0 while it drains.", ["service"])


class _JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "service": self._service,
            "message": record.getMessage(),
        }
        if request_id.get():
            entry["request_id"] = request_id.get()
        if _trace_id.get():
            entry["trace_id"] = _trace_id.get()
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def configure(service: str, settings: ServiceSettings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    as_json = settings.log_format == "json"
    handler.setFormatter(_JsonFormatter(service) if as_json else logging.Formatter(f"{service}: %(message)s"))
    # Libraries stay at WARNING: their debug output can hold the text of a request.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("evisift", f"evisift_{service}"):
        logging.getLogger(package).setLevel(settings.log_level)
    logging.captureWarnings(True)
    # gRPC's core writes straight to standard error, and by default notes each connection that ends abruptly.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    threading.excepthook = _log_thread_failure
    _READY.labels(service).set_function(lambda: not stopping.is_set())
    if settings.otlp_endpoint:
        _export_traces(service, settings.otlp_endpoint)


def _log_thread_failure(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("a background thread failed", exc_info=failure.exc_value)


def _export_traces(service: str, endpoint: str) -> None:
    from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    global _tracer
    provider = TracerProvider(resource=Resource.create({"service.name": f"evisift-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint=endpoint)))
    trace.set_tracer_provider(provider)
    _tracer = provider.get_tracer("evisift")


def flush() -> None:
    """Send the spans that are still held, before the process ends."""
    if send := getattr(trace.get_tracer_provider(), "force_flush", None):
        send(2000)


@contextmanager
def server_span(name: str, headers: Mapping[str, str]) -> Iterator[None]:
    if _tracer is None:
        yield
        return
    # An error's message may quote the caller's text, so only the failure is recorded.
    with _tracer.start_as_current_span(
        name, propagate.extract(headers), trace.SpanKind.SERVER, record_exception=False, set_status_on_exception=False
    ) as span:
        _trace_id.set(trace.format_trace_id(span.get_span_context().trace_id))
        try:
            yield
        except Exception as error:
            span.set_status(trace.StatusCode.ERROR, type(error).__name__)
            raise


def outgoing_headers() -> dict[str, str]:
    """What ties a call to another service to the request being served."""
    headers = {REQUEST_ID_HEADER: request_id.get()}
    if _tracer is not None:
        propagate.inject(headers)
    return headers


def in_background(name: str, work: Callable[[], object]) -> None:
    """Start a thread that keeps the present call's request id and trace, but not its deadline."""
    ids, present_trace = {variable: variable.get() for variable in (request_id, _trace_id)}, context.get_current()

    def run() -> None:
        for variable, value in ids.items():
            variable.set(value)
        context.attach(present_trace)
        work()

    threading.Thread(target=Context().run, args=(run,), name=name, daemon=True).start()
