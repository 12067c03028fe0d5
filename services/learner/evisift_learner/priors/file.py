"""The prior file: safetensors, with a JSON header in its array `header`. It holds no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from evisift.internal.runtime.errors import InvalidInputError

FORMAT = "evisift-prior"
FORMAT_VERSION = 1
Setting = TypeVar("Setting")


def unsound(cause: str) -> InvalidInputError:
    return InvalidInputError(
        f"This is not a sound prior file: {cause}. Make one with `evisift prior`.",
        reason="INVALID_PRIOR",
        field="content",
    )


@dataclass(frozen=True, slots=True)
class PriorFile:
    kind: str
    # Anything that JSON can hold.
    settings: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]

    def to_bytes(self) -> bytes:
        header = {"format": FORMAT, "version": FORMAT_VERSION, "kind": self.kind, "settings": self.settings}
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        arrays["header"] = np.frombuffer(json.dumps(header, separators=(",", ":")).encode(), np.uint8)
        return safetensors.numpy.save(arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            arrays = safetensors.numpy.load(content)
            header = json.loads(arrays.pop("header").tobytes())
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError, RecursionError) as error:
            raise unsound("it is damaged, or of another format") from error
        match header:
            case {"format": "evisift-prior", "version": 1, "kind": str(kind), "settings": dict(settings)}:
                return cls(kind, settings, arrays)
            case {"format": "evisift-prior", "version": int(version)} if version > FORMAT_VERSION:
                raise unsound(f"its format version is {version}, and this evisift reads up to {FORMAT_VERSION}")
        raise unsound("its header is not that of a prior")

    def setting(self, name: str, expected: type[Setting]) -> Setting:
        value = self.settings.get(name)
        if not isinstance(value, expected):
            raise unsound(f"its setting {name!r} is missing or not of type {expected.__name__}")
        return value

    def array(self, name: str, dtype: type[np.generic], *shape: int | None) -> NDArray[Any]:
        """The array, if it is finite and has this type and shape. None stands for any length."""
        array = self.arrays.get(name)
        if array is None or array.dtype != dtype or array.ndim != len(shape):
            raise unsound(f"its array {name!r} is missing or of the wrong type")
        if any(expected not in (None, actual) for expected, actual in zip(shape, array.shape, strict=True)):
            raise unsound(f"its array {name!r} has the wrong shape")
        if not np.isfinite(array).all():
            raise unsound(f"its array {name!r} is not all numbers")
        return array
