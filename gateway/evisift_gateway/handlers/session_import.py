"""ImportSession: build a hidden session from an archive, and show it once it is whole."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import Any, BinaryIO

from google.protobuf.duration_pb2 import Duration
from sqlalchemy import Connection, Table

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker
from evisift.internal.store import schema
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.archive import lines, stop_checks
from evisift_gateway.archive.history import History
from evisift_gateway.archive.reader import damaged, read_archive, record_of
from evisift_gateway.requests import checks, session_settings
from evisift_gateway.requests.messages import decision_from, second_reading_setting, session_message
from evisift_gateway.requests.scratch import scratch_file
from evisift_gateway.store import (
    earlier_texts,
    imports,
    known_studies,
    priors,
    records,
    samples,
    scores,
    sessions,
    stops,
    votes,
)
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions

_LINES_PER_WRITE = 1_000
_CHANGE_VERSIONS = {"regroup_version", "known_version", "scores_version"}
_KEPT_AS_THEY_ARE = {"version", "vote_cursor", "create_time", "update_time"}
# The lines whose fields are simply the columns of a table.
_TABLES: dict[type, Table] = {
    lines.DoubtLine: schema.doubtful_pairs,
    lines.DistinctLine: schema.distinct_pairs,
    lines.ChangeLine: schema.changes,
    lines.EditLine: schema.edits,
}


class SessionImport:
    def __init__(self, transactions: Transactions, learner: Learner, ranker: Ranker) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._learner = learner
        self._ranker = ranker

    def run(self, tenant: str, requests: Iterator[api.ImportSessionRequest]) -> resources.Session:
        with scratch_file() as file:
            receipt, name = _receive(tenant, requests, file)
            if (earlier := self._transactions.stored_response(receipt, resources.Session)) is not None:
                return earlier
            content = read_archive(file)
            head = next(content)
            assert isinstance(head, lines.SessionLine)
            columns = _columns(head)
            session_settings.check_model(self._learner, columns)
            with self._database.write() as connection:
                hidden = {**columns, "visible": False, "version": head.version, "import_count": head.import_count}
                # It takes its name only once it is whole. This spares the work if the name is taken already.
                with sessions.naming(connection, tenant, name):
                    row = sessions.create(connection, tenant, self._transactions.now(), hidden)
            try:
                return self._fill_and_show(tenant, row.id, name, head, content, receipt)
            finally:
                # If the store is failing too, the gateway's sweep does this later.
                with suppress(EvisiftError):
                    sessions.purge_if_hidden(self._database, row.id)

    def _fill_and_show(
        self,
        tenant: str,
        session_id: int,
        name: str | None,
        head: lines.SessionLine,
        content: Iterator[lines.Line],
        receipt: Receipt,
    ) -> resources.Session:
        prior: tuple[str, str, bytes] | None = None
        for batch in _batches(self._with_stops_checked(head, content)):
            if isinstance(batch[0], lines.PriorLine):
                prior = batch[0].display_name, self._learner.check_prior(batch[0].content), batch[0].content
            elif not isinstance(batch[0], lines.EndLine):
                with self._database.write(durable=False, bulk=True) as connection:
                    write = self._writing(connection, session_id)
                    _store(write, batch)
                    write.finish()

        def show(connection: Connection) -> tuple[resources.Session, int]:
            write = self._writing(connection, session_id)
            overrides = dict(write.session.overrides)
            if prior:
                overrides["prior"] = priors.create(connection, tenant, write.now, *prior)
            kept = head.model_dump(
                include={"create_time", "update_time", "criteria_number", "vote_cursor", *_CHANGE_VERSIONS},
                exclude_none=True,
            )
            imports.count_unfinished(write)
            write.changes.update(kept, visible=True, chosen_name=name, overrides=overrides)
            session_settings.hold_prior(connection, tenant, write.changes)
            with sessions.naming(connection, tenant, name):
                write.finish()
            return session_message(sessions.by_id(connection, session_id)._mapping), session_id

        return self._transactions.once(receipt, resources.Session, show)

    def _with_stops_checked(self, head: lines.SessionLine, content: Iterator[lines.Line]) -> Iterator[lines.Line]:
        history = History([head])
        for line in content:
            history.add(line)
            if isinstance(line, lines.StopLine) and (
                faults := [*self._ranker.check_stop(line.proof), *stop_checks.faults(history, line)]
            ):
                problem = f"has a stop that fails, {line.name}: {'; '.join(faults)}. Export the session again."
                raise checks.invalid("data", problem, "BAD_ARCHIVE")
            yield line

    def _writing(self, connection: Connection, session_id: int) -> SessionWrite:
        row = sessions.by_id(connection, session_id)
        return SessionWrite(connection, row, row.version, self._transactions.now())


def _receive(tenant: str, requests: Iterator[api.ImportSessionRequest], file: BinaryIO) -> tuple[Receipt, str | None]:
    """Also the name that the caller chose."""
    first, digest = None, hashlib.sha256()
    for request in requests:
        first = first or request
        limits.check(
            "data", file.tell() + len(request.data), limits.ARCHIVE_BYTES, "bytes or more", "Split the review."
        )
        digest.update(request.data)
        file.write(request.data)
    file.seek(0)
    first = first or api.ImportSessionRequest()
    return Receipt(tenant, first, digest.digest() + first.session_id.encode()), checks.chosen_name(first.session_id)


def _columns(head: lines.SessionLine) -> dict[str, Any]:
    """The archive's settings, held to the same checks as a new session's."""
    settings = head.model_dump(include={*resources.Session.DESCRIPTOR.fields_by_name} - _KEPT_AS_THEY_ARE)
    settings["second_reading"] = second_reading_setting(head.second_reading)
    try:
        lease = Duration()
        lease.FromMicroseconds(head.lease_micros)
        session = resources.Session(**settings, lease_duration=lease)
    except (TypeError, ValueError, OverflowError) as error:
        raise damaged(f"line 2: {error}.") from None
    return session_settings.columns_of(session)


def _batches(content: Iterable[lines.Line]) -> Iterator[list[Any]]:
    """Runs of lines of one type."""
    for _, run in groupby(content, type):
        while batch := list(islice(run, _LINES_PER_WRITE)):
            yield batch


def _vote_of(line: lines.VoteLine) -> votes.NewVote:
    columns = line.model_dump(exclude={"type", "decision", *line.basis._fields})
    return votes.NewVote(**columns, decision=decision_from(line.decision), basis=line.basis)


def _text_of(line: lines.EarlierTextLine) -> earlier_texts.Text:
    return earlier_texts.Text(record_of(line), line.text_number, line.scores, line.version, line.left_group)


def _store(write: SessionWrite, batch: Sequence[Any]) -> None:
    states, first = RecordStates(write), write.session.record_count
    fields = (line.model_dump(exclude={"type"}) for line in batch)
    if isinstance(batch[0], lines.RecordLine):
        states.load({line.group for line in batch if line.group < first})
        for position, line in enumerate(batch, first):
            unsourced, removed = imports.UNSOURCED in line.imports, not line.imports
            has_abstract = bool(line.abstract.strip())
            withdrawn = line.withdrawn or removed
            states.add(RecordState(position, line.group, has_abstract, withdrawn, unsourced, removed, line.text_number))
            states[position].unlike, states[position].former_group = line.unlike, line.former_group
        removed_positions = {position for position, line in enumerate(batch, first) if not line.imports}
        records.append(write, first, map(record_of, batch), removed_positions)
        imports.link(write, {position: line.imports for position, line in enumerate(batch, first)})
    elif isinstance(batch[0], lines.ImportLine):
        write.insert(
            schema.imports, (line.model_dump(exclude={"type", "added_count", "duplicate_count"}) for line in batch)
        )
    elif isinstance(batch[0], lines.EarlierTextLine):
        earlier_texts.keep(write, ((line.position, line.import_number, _text_of(line)) for line in batch))
    elif isinstance(batch[0], lines.HeldVoteLine):
        write.insert(schema.held_votes, ({**vote, "decision": decision_from(vote["decision"])} for vote in fields))
    elif isinstance(batch[0], lines.KnownStudyLine):
        for number, studies in groupby(batch, lambda line: line.import_number):
            earlier = known_studies.of_import(write, number).values()
            known_studies.replace(write, number, [*earlier, *map(record_of, studies)])
    elif isinstance(batch[0], lines.SourceLine):
        for line in batch:
            scores.put(write, line.source, line.label_free, {})
    elif isinstance(batch[0], lines.ScoreLine):
        for source, run in groupby(batch, lambda line: line.source):
            scores.put(write, source, True, {line.position: (line.score, line.reasons) for line in run})
    elif isinstance(batch[0], lines.VoteLine):
        votes.append(write, states, list(map(_vote_of, batch)))
    elif isinstance(batch[0], lines.LeaseLine):
        write.insert(schema.leases, ({**lease, "expire_time": 0} for lease in fields))
        # Saving ends any that a damaged file puts on a closed record.
        states.load([line.position for line in batch])
    elif isinstance(batch[0], lines.StopLine):
        for line in batch:
            stops.add(write, line.proof, line.digest, line.salts, line.create_time, line.name)
    elif isinstance(batch[0], lines.SampleLine):
        samples.add(write, [*fields])
    else:
        write.insert(_TABLES[type(batch[0])], fields)
    states.save()
