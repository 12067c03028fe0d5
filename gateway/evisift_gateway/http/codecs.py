"""Messages and errors as they travel over HTTP."""

import json
import re
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from google.protobuf import json_format
from protobuf.wkt import Any as PackedMessage

from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.runtime.rpc import status
from evisift.v1.resources_pb2 import Decision


def connect_error(error: EvisiftError) -> ConnectError:
    described = status.to_status(error)
    details = [ErrorDetail(PackedMessage(type_url=each.type_url, value=each.value)) for each in described.details]
    return ConnectError(Code[status.code_of(error).name], described.message, details)


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{name!r} is given twice in one object")
        # protobuf would take `true` or 1.9 for an include.
        if name == "decision" and type(value) is not int and value not in Decision.keys():  # noqa: SIM118 (no dict)
            raise ValueError(f"decision must be one of {', '.join(Decision.keys()[1:])}")
        if name in ("update_mask", "updateMask") and isinstance(value, str):
            value = re.sub(r"_([a-z])", lambda match: match[1].upper(), value)
        found[name] = value
    return found


class JsonCodec:
    """Unlike the library's, it refuses an unknown field: a misspelt `abstract` must not be dropped in silence."""

    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def encode(self, message: Any) -> bytes:
        return json_format.MessageToJson(
            message, indent=None, ensure_ascii=False, always_print_fields_with_no_presence=True
        ).encode()

    def decode(self, data: bytes | bytearray, message_class: Any) -> Any:
        try:
            given = json.loads(data, object_pairs_hook=_checked_object)
            if not isinstance(given, dict):
                raise ValueError("it must be a JSON object")
            return json_format.ParseDict(given, message_class())
        except (ValueError, TypeError, RecursionError, json_format.ParseError) as error:
            problem = " ".join(
                str(error).replace("expected string or bytes-like object", "it must be in quotes").split()
            )
            raise connect_error(InvalidInputError(f"The request cannot be read: {problem}")) from None
