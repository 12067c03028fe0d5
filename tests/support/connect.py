"""Connect calls made by hand, as a platform without a library would."""

import json
import struct
import urllib.error
import urllib.request


def post(url, body, headers, context=None):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body, headers), context=context) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def call(base, method, message, headers=None, context=None):
    """The HTTP status and the JSON answer of a unary call."""
    url, headers = (
        f"{base}/evisift.v1.ScreeningService/{method}",
        {"content-type": "application/json", **(headers or {})},
    )
    status, body = post(url, json.dumps(message).encode(), headers, context)
    return status, json.loads(body)


def framed(message):
    raw = json.dumps(message).encode()
    return struct.pack(">BI", 0, len(raw)) + raw


def call_streaming(base, method, messages, headers=None):
    """The messages of a streaming call, and its error if it had one."""
    url = f"{base}/evisift.v1.ScreeningService/{method}"
    headers = {"content-type": "application/connect+json", **(headers or {})}
    _, body = post(url, b"".join(map(framed, messages)), headers)
    answers = []
    while body:
        end = 5 + struct.unpack(">BI", body[:5])[1]
        answers.append(json.loads(body[5:end]))
        body = body[end:]
    return answers[:-1], answers[-1].get("error")
