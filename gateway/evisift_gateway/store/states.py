"""Where each record stands: derived from its votes and its group, and written in the same transaction."""

from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Text, bindparam, cast, delete, func, select, update

from evisift.internal.session import labels
from evisift.internal.session.labels import Basis, CurrentVote, State
from evisift.internal.session.stop_status import RecordNow
from evisift.internal.store.lookups import SESSION, ForEach, at_keys, at_positions, keys
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import STATES_BY_GROUP, STATES_BY_STATE, STATES_BY_VERSION, leases, record_states
from evisift_gateway.store import records
from evisift_gateway.store.leases import SECOND_READING
from evisift_gateway.store.transactions import SessionView, SessionWrite

_OF_SESSION = record_states.c.session_id == SESSION
_asked = select(record_states.c.group_id).select_from(at_positions(record_states)).distinct().subquery("asked")
_GROUPS = Prepared(
    select(record_states).select_from(
        ForEach(_asked, record_states, STATES_BY_GROUP.of() & (record_states.c.group_id == _asked.c.group_id))
    )
)
_DUPLICATES = (
    select(*record_states.c["position", "duplicate_of"])
    .select_from(at_keys(record_states.c.group_id, STATES_BY_GROUP.of()))
    .where(record_states.c.duplicate_of.is_not(None))
)
_WRITTEN_SINCE = select(*record_states.c["position", "state", "group_id"]).where(
    STATES_BY_VERSION.of(), record_states.c.version > bindparam("since")
)
_UPDATE = Prepared(update(record_states).where(_OF_SESSION, record_states.c.position == bindparam("at")))
_COUNTS = select(record_states.c.state, func.count()).where(STATES_BY_STATE.of()).group_by(record_states.c.state)
_END_LEASES = Prepared(
    delete(leases).where(
        leases.c.session_id == SESSION, leases.c.position == bindparam("at"), leases.c.sampler != bindparam("spared")
    )
)


def counts(view: SessionView) -> dict[State, int]:
    found = {row[0]: row[1] for row in view.connection.execute(_COUNTS, {"session": view.session.id})}
    return {state: found.get(state, 0) for state in labels.REPORTED}


def positions_in(view: SessionView, first: State, last: State) -> list[int]:
    query = select(record_states.c.position).where(
        STATES_BY_STATE.of(), record_states.c.state.between(first.value, last.value)
    )
    return sorted(view.connection.scalars(query, {"session": view.session.id}))


def has_standing_votes(view: SessionView) -> bool:
    voted_on = select(record_states.c.position).where(
        _OF_SESSION, func.length(cast(record_states.c.standing, Text)) > len("[]")
    )
    return view.connection.scalar(voted_on.limit(1), {"session": view.session.id}) is not None


def every_duplicate(view: SessionView) -> dict[int, int]:
    """For each, the record that stands for it."""
    query = select(*record_states.c["position", "duplicate_of"]).where(
        STATES_BY_STATE.of(), record_states.c.state == State.DUPLICATE.value
    )
    return dict(map(tuple, view.connection.execute(query, {"session": view.session.id})))


def written_since(view: SessionView, version: int) -> list[RecordNow]:
    """A write saves whole groups, so each of these records comes with the rest of its group."""
    rows = view.connection.execute(_WRITTEN_SINCE, {"session": view.session.id, "since": version})
    return [RecordNow(*row) for row in rows]


def groups_since(view: SessionView, version: int) -> dict[int, int | None]:
    """The group of each record that was written after that version. None for one that is removed."""
    return {at: None if state == State.REMOVED else group for at, state, group in written_since(view, version)}


def duplicates_in(view: SessionView, groups: Collection[int]) -> dict[int, int]:
    """For each duplicate in these groups, the record that stands for it."""
    return dict(map(tuple, view.connection.execute(_DUPLICATES, keys(view.session.id, groups))))


def copies_with_abstracts(view: SessionView, positions: Collection[int]) -> dict[int, int]:
    """For each of these records that has one, a member of its group with an abstract."""
    rows = _GROUPS.rows(view.connection, keys(view.session.id, positions)) if positions else []
    copies = {row.group_id: row.position for row in rows if row.has_abstract}
    return {row.position: copies[row.group_id] for row in rows if row.position in positions and row.group_id in copies}


@dataclass(slots=True)
class RecordState:
    """A row of record_states. `state` is None until it is first saved."""

    position: int
    group_id: int
    has_abstract: bool
    withdrawn: bool = False
    unsourced: bool = True
    removed: bool = False
    text_number: int = 0
    unlike: int | None = None
    former_group: int | None = None
    bare_title: bool = False
    state: int | None = None
    duplicate_of: int | None = None
    read_order: int = 0
    served_score: float | None = None
    standing: list[CurrentVote] = field(default_factory=list)


def _is_bare(members: Sequence[RecordState]) -> bool:
    return not any(member.has_abstract for member in members)


class RecordStates:
    """The states that one write changes. Load records, change them, then save."""

    def __init__(self, write: SessionWrite) -> None:
        self._write = write
        self._loaded: dict[int, RecordState] = {}

    def __getitem__(self, position: int) -> RecordState:
        return self._loaded[position]

    def load(self, positions: Collection[int]) -> None:
        """Load these records and the rest of their groups."""
        if not (wanted := sorted(set(positions) - self._loaded.keys())):
            return
        for row in _GROUPS.rows(self._write.connection, keys(self._write.session.id, wanted)):
            self._write.check_seen(row.version, partial(self._described, row.position))
            columns = {name: getattr(row, name) for name in RecordState.__slots__}
            columns["standing"] = labels.stored_votes(row.standing)
            self._loaded.setdefault(row.position, RecordState(**columns))

    def add(self, state: RecordState) -> None:
        """Add a new record, whose group must be loaded."""
        self._loaded[state.position] = state

    def split(self, position: int) -> int | None:
        """Put a record in a group of its own. Returns a member of the group that it left, if there is one."""
        record = self[position]
        rest = [other for other in self._loaded.values() if other.group_id == record.group_id and other is not record]
        record.group_id, record.unlike = position, None
        first = min((other.position for other in rest), default=None)
        if first is not None:
            for other in rest:
                other.group_id, other.unlike = first, None if other.unlike == position else other.unlike
        return first

    def groups(self) -> dict[int, list[RecordState]]:
        members: dict[int, list[RecordState]] = defaultdict(list)
        for record in self._loaded.values():
            members[record.group_id].append(record)
        return members

    def merge(self, position: int, into: int) -> None:
        """Make one group of these two records' groups."""
        for record in self.groups()[self[position].group_id]:
            record.group_id = self[into].group_id

    def remove(self, positions: Set[int]) -> None:
        """Each leaves its group, and the pool, for good."""
        for members in self.groups().values():
            first = min((member.position for member in members if member.position not in positions), default=-1)
            for member in members:
                member.unlike = None if member.unlike in positions else member.unlike
                if member.position in positions:
                    member.group_id, member.withdrawn, member.removed = member.position, True, True
                elif member.group_id in positions:
                    member.group_id = first

    def save(self) -> None:
        new = {position for position, record in self._loaded.items() if record.state is None}
        for members in self.groups().values():
            self._settle(members)
        session_id, inserts, updates = self._write.session.id, [], []
        for position, record in self._loaded.items():
            row = {name: getattr(record, name) for name in RecordState.__slots__[1:]} | {"version": self._write.version}
            if position in new:
                inserts.append({"position": position, **row})
            else:
                updates.append({"session": session_id, "at": position, **row})
        self._write.insert(record_states, inserts)
        _UPDATE.run(self._write.connection, *updates)
        closed = (self[row["at"]] for row in updates if not labels.OPEN.holds(row["state"]))
        _END_LEASES.run(self._write.connection, *map(self._lease_ending, closed))

    def bases(self) -> dict[int, Basis]:
        """What a reviewer of each loaded record has before them now."""
        number = self._write.session.criteria_number
        bare = {group: _is_bare(members) for group, members in self.groups().items()}
        return {at: Basis(number, record.text_number, bare[record.group_id]) for at, record in self._loaded.items()}

    def _lease_ending(self, record: RecordState) -> dict[str, object]:
        """A lease for a second reading lasts for as long as the record is excluded."""
        spared = SECOND_READING if record.state == State.EXCLUDED else ""
        return {"session": self._write.session.id, "at": record.position, "spared": spared}

    def _settle(self, members: list[RecordState]) -> None:
        """Choose the member that is screened for the group, and set every member's state."""
        shown, state = labels.settle_group(
            {member.position: member.standing for member in members if not member.withdrawn},
            {member.position: member.has_abstract for member in members},
            self._write.session.votes_per_record,
            [member.position for member in members if member.unlike is not None],
        )
        bare_title = _is_bare(members)
        for member in members:
            member.bare_title = bare_title
            if member.withdrawn:
                member.state, member.duplicate_of = State.REMOVED if member.removed else State.WITHDRAWN, None
            elif member.position != shown:
                member.state, member.duplicate_of = State.DUPLICATE, shown
            else:
                member.state, member.duplicate_of = state, None

    def _described(self, position: int) -> str:
        return f"the record {records.names(self._write, [position])[position].record_id!r}"
