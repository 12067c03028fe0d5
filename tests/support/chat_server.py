"""A stand-in for an OpenAI-compatible server, which answers as the test tells it to."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    body: dict
    authorization: str
    time: float

    @property
    def title(self):
        return json.loads(self.body["messages"][-1]["content"])["title"]

    def answer(self, verdict="passes", relevance=8, reason="It fits."):
        """Content that follows the schema of this call."""
        fields = self.body["response_format"]["json_schema"]["schema"]["properties"]
        keys = fields["criteria"]["required"] if "criteria" in fields else []
        criteria = {"criteria": {key: {"reason": reason, "verdict": verdict} for key in keys}} if keys else {}
        return json.dumps(criteria | {"overall": {"reason": reason, "relevance": relevance}})


def completion(content, finish_reason="stop", refusal=None):
    choice = {"message": {"role": "assistant", "content": content, "refusal": refusal}, "finish_reason": finish_reason}
    return 200, {}, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def failure(status, message, headers=None, **fields):
    return status, headers or {}, {"error": {"message": message, **fields}}


class ChatServer(ThreadingHTTPServer):
    """`respond(call)` gives (status, headers, body), or None for a good answer. A status of 0 hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.respond = lambda call: None
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def hang(self):
        self.released.wait(60)

    def take_titles(self):
        calls, self.calls = self.calls, []
        return sorted(call.title for call in calls)

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions":
            self.send_error(404)
            return
        call = Call(body, self.headers["Authorization"], time.monotonic())
        self.server.calls.append(call)
        status, headers, reply = self.server.respond(call) or completion(call.answer())
        if not status:
            return
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
