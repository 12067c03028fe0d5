"""Every call that the clients made and every fault, with their times on this machine's clock."""

import gzip
import json
from dataclasses import dataclass, field
from typing import Any

from google.protobuf import descriptor_pool, json_format, message_factory


@dataclass
class Call:
    """From its first attempt to its last. It ends with an answer, a refusal or, if the client gave up, neither."""

    client: str
    request: Any
    began: float
    ended: float = float("inf")
    answer: Any = None
    # The reason of an error that says no, for good.
    refusal: str = ""
    # (status, message) of each error that the client library did not retry by itself.
    failures: list = field(default_factory=list)
    # The same request was answered before.
    is_repeat: bool = False

    @property
    def method(self):
        return self.request.DESCRIPTOR.name.removesuffix("Request")

    @property
    def session(self):
        if self.method == "CreateSession":
            return self.answer.name if self.answer else ""
        name = getattr(self.request, "session", None) or getattr(self.request, "name", "")
        return name.partition("/imports/")[0]

    def __str__(self):
        return f"{self.client}'s {self.method} of {self.session} at {self.began:.3f}"


@dataclass
class Fault:
    kind: str
    began: float
    ended: float = float("inf")
    target: str = ""
    seconds_to_fresh: float | None = None


@dataclass
class History:
    calls: list = field(default_factory=list)
    faults: list = field(default_factory=list)
    # Why the round ended early, if it did.
    breakdowns: list = field(default_factory=list)

    def save(self, path):
        with gzip.open(path, "wt") as file:
            json.dump(self, file, default=_plain)

    @staticmethod
    def load(path):
        with gzip.open(path, "rt") as file:
            plain = json.load(file)
        calls = [Call(**each | {key: _message(each[key]) for key in ("request", "answer")}) for each in plain["calls"]]
        return History(calls, [Fault(**each) for each in plain["faults"]], plain["breakdowns"])


def _plain(value):
    if isinstance(value, History | Call | Fault):
        return vars(value)
    return {value.DESCRIPTOR.full_name: json_format.MessageToDict(value)}


def _message(plain):
    if plain is None:
        return None
    ((name, fields),) = plain.items()
    kind = message_factory.GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))
    return json_format.ParseDict(fields, kind())
