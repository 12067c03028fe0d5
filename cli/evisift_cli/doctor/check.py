"""One line of the doctor's report."""

from collections.abc import Callable
from typing import NamedTuple

from evisift.internal.runtime.errors import EvisiftError


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


def verdict(name: str, problem: str, otherwise: str = "") -> Check:
    return Check(name, not problem, " ".join((problem or otherwise).split()))


def attempt(name: str, work: Callable[[], str]) -> Check:
    """`work` returns what it found, or raises. Whatever it raises, the other checks go on."""
    try:
        return verdict(name, "", work())
    except Exception as error:
        return failure(name, error)


def failure(name: str, error: Exception) -> Check:
    unexpected = f"It could not be checked: {type(error).__name__}: {error}".partition("\n")[0]
    return verdict(name, str(error) if isinstance(error, EvisiftError) else unexpected)
