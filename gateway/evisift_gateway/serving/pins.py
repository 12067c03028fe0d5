"""Lists that change with every vote, kept so that all the pages of one listing come from the same."""

import hashlib
from collections.abc import Callable
from typing import Generic, TypeVar

from evisift.internal.runtime.errors import AbortedError
from evisift.internal.runtime.recent import Recent
from evisift.internal.session.ports.ranker import Ranking, Scored, ToRead

Listed = TypeVar("Listed", Ranking, Scored, ToRead)


class Pins(Generic[Listed]):
    def __init__(self, what: str, reason: str) -> None:
        """`what` and `reason` are for the error when a list is gone."""
        self._what, self._reason = what, reason
        self._kept: Recent[Listed] = Recent(64)

    def pinned(self, session: str, pin: str, fetch: Callable[[], Listed]) -> tuple[Listed, str]:
        """The list that a page's pin names, or with no pin a new one, and the pin by which a later page finds it."""
        if pin and (kept := self._kept.get(session, pin)):
            return kept, pin
        listed = fetch()
        digest = hashlib.blake2b(listed.positions.tobytes(), digest_size=8).hexdigest()
        if pin and pin != digest:
            raise AbortedError(
                f"page_token: the {self._what} that this page belongs to is gone. Start again from the first page.",
                reason=self._reason,
                field="page_token",
            )
        self._kept.put(session, listed, digest)
        return listed, digest

    def forget(self, session: str) -> None:
        self._kept.forget(session)
