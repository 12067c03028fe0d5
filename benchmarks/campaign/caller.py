"""Calls through the client library's own connection and retries, each written into the history."""

import tempfile
import threading
import time
import uuid
from pathlib import Path

from benchmarks.campaign.history import Call
from evisift import ApiError
from evisift.internal.client.sync_transport import Transport
from evisift.v1 import screening_pb2 as api
from tests.support.processes import eventually

# In every request id, so that a relay can tell a write from its bytes.
WRITE_MARKER = "a-write-"
_PATIENCE_SECONDS = 180
# Short, so that some deadlines pass while a write is still on its way.
_DEADLINE_SECONDS = 10
_PAUSE_SECONDS = 0.3
_REFUSALS = {"RECORD_NOT_FOUND", "NOT_SAFE_TO_STOP", "VECTORS_COMING"}
# Those that docs/api.md says to retry.
PASSING = {"UNAVAILABLE", "CANCELLED", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED"}


class Caller:
    def __init__(self, address, key, history):
        self.history = history
        self.writing = threading.Event()
        self._transport = Transport(address, key, False, _DEADLINE_SECONDS)

    def close(self):
        self._transport.close()

    def call(self, client, request, *, is_repeat=False):
        """The answer, or None if it was refused. A write is sent until it is known which."""
        if hasattr(request, "request_id"):
            request.request_id = request.request_id or WRITE_MARKER + uuid.uuid4().hex
            self.writing.set()
        self.history.calls.append(call := Call(client, request, time.time(), is_repeat=is_repeat))
        while call.answer is None and not call.refusal:
            assert time.time() < call.began + _PATIENCE_SECONDS, f"{call} got no answer: {call.failures[-1]}"
            try:
                call.answer = self._send(request)
            except ApiError as error:
                if error.reason in _REFUSALS:
                    call.refusal = error.reason
                else:
                    call.failures.append((error.code.name, f"{error.reason} {error}"))
                    time.sleep(_PAUSE_SECONDS)
        call.ended = time.time()
        return call.answer

    def wait_for(self, condition, what):
        breakdowns, deadline = self.history.breakdowns, time.time() + _PATIENCE_SECONDS
        eventually(lambda: breakdowns or condition() or time.time() > deadline, 2 * _PATIENCE_SECONDS)
        assert not breakdowns, "a client broke down"
        assert time.time() <= deadline, f"waited {_PATIENCE_SECONDS} seconds for {what}"

    def has_met(self, reason):
        """Whether a call that is still being retried failed for this reason."""
        waiting = (call for call in self.history.calls[-200:] if call.ended > time.time())
        return any(reason in message for call in waiting for _, message in call.failures)

    def _send(self, request):
        if isinstance(request, api.ExportSessionRequest):
            with tempfile.TemporaryDirectory() as folder:
                self._transport.download(request, archive := Path(folder, "archive"))
                return api.FileChunk(data=archive.read_bytes())
        if hasattr(request, "page_token"):
            kind = getattr(api, request.DESCRIPTOR.name.replace("Request", "Response"))
            request.page_size = 1000
            return self._transport.whole(request.FromString(request.SerializeToString()), kind)
        return self._transport.call(request, object)
