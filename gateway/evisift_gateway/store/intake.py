"""Appending records to a session, matching duplicates on the way."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Row

from evisift.internal.references.duplicates import DuplicateIndex
from evisift.internal.runtime import deadlines, limits
from evisift.internal.runtime.errors import ExhaustedError
from evisift.internal.runtime.recent import Recent
from evisift.internal.session.records import Record
from evisift.internal.store.reader import rewritten
from evisift_gateway.store import pairs, records
from evisift_gateway.store.states import RecordState, RecordStates, groups_since
from evisift_gateway.store.transactions import Receipt, Response, SessionView, SessionWrite, Transactions

_ATTEMPTS = 20
_TURN_SECONDS = 120
_MATCHED_AGAINST = ("text_version", "regroup_version", "deduplicate")
Notes = TypeVar("Notes")


class _OvertakenError(Exception):
    """Another write changed the records between the matching and the commit."""


@dataclass
class _Matcher:
    # The session's version that the index reflects.
    version: int = 0
    record_count: int = 0
    index: DuplicateIndex = field(default_factory=DuplicateIndex)


@dataclass(frozen=True)
class Appended:
    positions: range
    duplicate_count: int
    states: RecordStates


class Intake:
    """Matching takes long, so it runs before the session is locked, and again if the records changed meanwhile."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._matchers: Recent[_Matcher] = Recent(4)
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def append(
        self,
        tenant: str,
        session: Row[Any],
        receipt: Receipt,
        kind: type[Response],
        choose: Callable[[SessionView], tuple[Sequence[Record], Notes]],
        finish: Callable[[SessionWrite, Appended, Notes], Response],
    ) -> Response:
        """`choose` says which records are new. `finish` runs in the same write, before the states are saved."""
        with self._turn(session.key):
            for _ in range(_ATTEMPTS):
                try:
                    return self._attempt(tenant, session, receipt, kind, choose, finish)
                except _OvertakenError:
                    continue
        raise ExhaustedError("Too many writers are changing this session's records at once. Try again shortly.")

    def forget(self, key: str) -> None:
        self._matchers.forget(key)

    def _attempt(
        self,
        tenant: str,
        session: Row[Any],
        receipt: Receipt,
        kind: type[Response],
        choose: Callable[[SessionView], tuple[Sequence[Record], Notes]],
        finish: Callable[[SessionWrite, Appended, Notes], Response],
    ) -> Response:
        with self._transactions.view(tenant, session, long=True) as view:
            if (earlier := receipt.find(view.connection, kind)) is not None:
                return earlier
            new, notes = choose(view)
            seen, first = view.session, view.session.record_count
            limits.check("session", first + len(new), limits.RECORDS_PER_SESSION, "records", "Split the review.")
            matcher = self._borrow_matcher(view) if seen.deduplicate and new else None
        groups, doubts = _match(matcher, first, new)
        written = False

        def write_all(write: SessionWrite) -> Response:
            nonlocal written
            if any(getattr(write.session, column) != getattr(seen, column) for column in _MATCHED_AGAINST):
                raise _OvertakenError
            states = RecordStates(write)
            states.load({group for group in groups if group < first})
            for position, (record, group) in enumerate(zip(new, groups, strict=True), first):
                states.add(RecordState(position, group, has_abstract=bool(record.abstract.strip())))
            records.append(write, first, new)
            pairs.add_doubtful(write, doubts)
            duplicate_count = sum(group != position for position, group in enumerate(groups, first))
            response = finish(write, Appended(range(first, first + len(new)), duplicate_count, states), notes)
            states.save()
            if matcher and "regroup_version" not in write.changes:
                matcher.version = write.version
            written = True
            return response

        response = self._transactions.write(tenant, session, receipt, kind, write_all, bulk=True)
        if matcher and written:
            self._matchers.put(session.key, matcher)
        return response

    def _borrow_matcher(self, view: SessionView) -> _Matcher:
        """The index of the stored records. It is out of the cache until what is added to it is stored too."""
        session = view.session
        matcher = self._matchers.get(session.key) or _Matcher()
        self._matchers.forget(session.key)
        if matcher.record_count and session.regroup_version > matcher.version:
            changed = (
                at for at in rewritten(view.connection, session.id, matcher.version) if at < matcher.record_count
            )
            matcher.index.revise(groups_since(view, matcher.version), records.by_position(view, [*changed]))
        for row in records.scan(view, matcher.record_count):
            if not row.removed:
                matcher.index.add(row.position, records.from_row(row), row.group_id)
        matcher.version, matcher.record_count = session.version, session.record_count
        return matcher

    @contextmanager
    def _turn(self, key: str) -> Iterator[None]:
        with self._turns_lock:
            turn = self._turns.setdefault(key, threading.Lock())
        if not turn.acquire(timeout=deadlines.at_most(_TURN_SECONDS)):
            raise ExhaustedError("Other uploads to this session are still being stored. Try again shortly.")
        try:
            yield
        finally:
            turn.release()


def _match(matcher: _Matcher | None, first: int, new: Sequence[Record]) -> tuple[list[int], list[tuple[int, int]]]:
    """Each new record's group, and the doubtful pairs."""
    if matcher is None:
        return list(range(first, first + len(new))), []
    groups: list[int] = []
    doubts: list[tuple[int, int]] = []
    for position, record in enumerate(new, first):
        match = matcher.index.match(record)
        groups.append(position if match.group is None else match.group)
        doubts += [(position, original) for original in sorted(set(match.doubtful))]
        matcher.index.add(position, record, groups[-1])
    matcher.record_count += len(new)
    return groups, doubts
