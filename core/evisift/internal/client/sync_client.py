# Generated from async_client.py by scripts/generate_client.py. Do not edit.
"""One method for each RPC."""

import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from os import PathLike
from pathlib import Path
from typing import Self

from google.protobuf.empty_pb2 import Empty
from google.protobuf.field_mask_pb2 import FieldMask

from evisift.internal.client.sync_transport import Transport
from evisift.internal.client.uploads import archive_pieces, batches, file_content, or_new_id, several
from evisift.internal.runtime import limits
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift.v1.progress_pb2 import Methods, Progress, Report, Sample, Stop
from evisift.v1.resources_pb2 import OutsideScore, Record, Session, Vote

StrPath = str | PathLike[str]
_POLL_SECONDS = 1.0


class Client:
    """A gateway's RPCs, as docs/api-reference.md describes them. A failure raises ApiError.

    Each request is retried until `timeout` seconds have passed. The default outlasts the pause of a usual upgrade.
    Imports, exports, deleting a session and learning a prior get ten times as long.
    `tls` is True for the system's certificate authorities, or one authority's PEM.
    A write gets a request id of its own; pass `request_id` to make it safe to repeat after your own program
    restarts too. Where `session` is a string, it is a session's name.
    """

    def __init__(
        self, address: str = "localhost:50051", *, api_key: str = "", tls: bool | bytes = False, timeout: float = 180
    ) -> None:
        self._transport = Transport(address, api_key, tls, timeout)
        self._call = self._transport.call
        self._pages = self._transport.pages

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def create_session(self, session: Session, *, session_id: str = "", request_id: str = "") -> Session:
        request = api.CreateSessionRequest(session=session, session_id=session_id, request_id=or_new_id(request_id))
        return self._call(request, Session)

    def get_session(self, name: str) -> Session:
        return self._call(api.GetSessionRequest(name=name), Session)

    def list_sessions(self) -> Iterator[Session]:
        return self._pages(api.ListSessionsRequest(), "sessions", Session)

    def update_session(
        self,
        session: Session,
        *,
        fields: Iterable[str] = (),
        wording_only: bool = False,
        seen_version: int = 0,
        request_id: str = "",
    ) -> Session:
        """Change the named fields or, with none named, those that are not empty in `session`.

        A new question or criteria put the exclusions so far in doubt, unless the change is `wording_only`.
        """
        mask = FieldMask(paths=several(fields))
        request = api.UpdateSessionRequest(
            session=session,
            update_mask=mask,
            wording_only=wording_only,
            seen_version=seen_version,
            request_id=or_new_id(request_id),
        )
        return self._call(request, Session)

    def delete_session(self, name: str, *, request_id: str = "") -> None:
        self._call(api.DeleteSessionRequest(name=name, request_id=or_new_id(request_id)), Empty)

    def add_records(
        self,
        session: str,
        records: Iterable[Record],
        *,
        update_existing: bool = False,
        source: str = "",
        search_date: str = "",
        known_studies: bool = False,
        seen_version: int = 0,
        request_id: str = "",
    ) -> api.AddRecordsResponse:
        """Add any number, 1,000 a request. If one is refused the earlier requests stand; mend it and send all again."""
        total = api.AddRecordsResponse()
        for batch, batch_id in batches(records, request_id, seen_version):
            request = api.AddRecordsRequest(
                session=session,
                records=batch,
                update_existing=update_existing,
                source=source,
                search_date=search_date,
                known_studies=known_studies,
                seen_version=seen_version,
                request_id=batch_id,
            )
            response = self._call(request, api.AddRecordsResponse)
            total.added_count += response.added_count
            total.unchanged_count += response.unchanged_count
            total.duplicate_count += response.duplicate_count
            total.updated_count += response.updated_count
            total.version, total.import_name = response.version, response.import_name
        return total

    def import_file(
        self,
        session: str,
        path: StrPath,
        *,
        source: str = "",
        search_date: str = "",
        known_studies: bool = False,
        ignore_decisions: bool = False,
        decisions_as_votes: bool = False,
        decision: resources.Decision.ValueType = resources.DECISION_UNSPECIFIED,
        reviewer: str = "",
        request_id: str = "",
    ) -> api.ImportFileResponse:
        request = api.ImportFileRequest(
            session=session,
            content=file_content(Path(path)),
            file_name=Path(path).name,
            source=source,
            search_date=search_date,
            known_studies=known_studies,
            ignore_decisions=ignore_decisions,
            decisions_as_votes=decisions_as_votes,
            decision=decision,
            reviewer=reviewer,
            request_id=or_new_id(request_id),
        )
        return self._call(request, api.ImportFileResponse)

    def list_imports(self, session: str) -> Iterator[resources.Import]:
        return self._pages(api.ListImportsRequest(session=session), "imports", resources.Import)

    def delete_import(
        self, name: str, *, force: bool = False, seen_version: int = 0, request_id: str = ""
    ) -> api.DeleteImportResponse:
        request = api.DeleteImportRequest(
            name=name, force=force, seen_version=seen_version, request_id=or_new_id(request_id)
        )
        return self._call(request, api.DeleteImportResponse)

    def update_records(
        self, session: str, records: Iterable[Record], *, seen_version: int = 0, request_id: str = ""
    ) -> api.UpdateRecordsResponse:
        """Correct any number, 1,000 a request."""
        for batch, batch_id in batches(records, request_id, seen_version):
            request = api.UpdateRecordsRequest(
                session=session, records=batch, seen_version=seen_version, request_id=batch_id
            )
            response = self._call(request, api.UpdateRecordsResponse)
        return response

    def withdraw_records(
        self,
        session: str,
        record_ids: Iterable[str],
        *,
        restore: bool = False,
        seen_version: int = 0,
        request_id: str = "",
    ) -> api.WithdrawRecordsResponse:
        """Withdraw or restore any number, 1,000 a request."""
        for batch, batch_id in batches(several(record_ids), request_id, seen_version):
            request = api.WithdrawRecordsRequest(
                session=session, record_ids=batch, restore=restore, seen_version=seen_version, request_id=batch_id
            )
            response = self._call(request, api.WithdrawRecordsResponse)
        return response

    def list_records(
        self,
        session: str,
        *,
        states: Iterable[resources.RecordState.ValueType] = (),
        record_ids: Iterable[str] = (),
        query: str = "",
        import_name: str = "",
        reviewer: str = "",
        decisions: Iterable[resources.Decision.ValueType] = (),
    ) -> Iterator[resources.RecordStatus]:
        request = api.ListRecordsRequest(
            session=session,
            states=states,
            record_ids=several(record_ids),
            query=query,
            import_name=import_name,
            reviewer=reviewer,
            decisions=decisions,
        )
        return self._pages(request, "records", resources.RecordStatus)

    def next_records(
        self, session: str, reviewer: str, count: int = 1, *, explain: bool = False, max_wait: float | None = None
    ) -> api.NextRecordsResponse:
        """`max_wait` is in seconds."""
        request = api.NextRecordsRequest(session=session, reviewer=reviewer, count=count, explain=explain)
        if max_wait is not None:
            request.max_wait.FromTimedelta(timedelta(seconds=max_wait))
        return self._call(request, api.NextRecordsResponse)

    def submit_votes(
        self, session: str, reviewer: str, votes: Iterable[Vote], *, seen_version: int = 0, request_id: str = ""
    ) -> api.SubmitVotesResponse:
        """Store any number, 1,000 a request. If one is refused the earlier requests stand.

        With `reviewer` empty, each vote names its own.
        """
        for batch, batch_id in batches(votes, request_id, seen_version):
            request = api.SubmitVotesRequest(
                session=session, reviewer=reviewer, votes=batch, seen_version=seen_version, request_id=batch_id
            )
            response = self._call(request, api.SubmitVotesResponse)
        return response

    def list_votes(
        self,
        session: str,
        *,
        reviewer: str = "",
        record_id: str = "",
        standing_only: bool = False,
        since_version: int = 0,
    ) -> Iterator[Vote]:
        request = api.ListVotesRequest(
            session=session,
            reviewer=reviewer,
            record_id=record_id,
            standing_only=standing_only,
            since_version=since_version,
        )
        return self._pages(request, "votes", Vote)

    def withdraw_votes(self, session: str, reviewer: str, *, request_id: str = "") -> api.WithdrawVotesResponse:
        request = api.WithdrawVotesRequest(session=session, reviewer=reviewer, request_id=or_new_id(request_id))
        return self._call(request, api.WithdrawVotesResponse)

    def rename_reviewer(
        self, session: str, reviewer: str, pseudonym: str, *, request_id: str = ""
    ) -> api.RenameReviewerResponse:
        request = api.RenameReviewerRequest(
            session=session, reviewer=reviewer, pseudonym=pseudonym, request_id=or_new_id(request_id)
        )
        return self._call(request, api.RenameReviewerResponse)

    def list_reviewers(self, session: str) -> Iterator[str]:
        return self._pages(api.ListReviewersRequest(session=session), "reviewers", str)

    def submit_scores(
        self,
        session: str,
        source: str,
        scores: Iterable[OutsideScore],
        *,
        label_free: bool = False,
        request_id: str = "",
    ) -> api.SubmitScoresResponse:
        """Store any number, 1,000 a request. If one is refused the earlier requests stand."""
        for batch, batch_id in batches(scores, request_id):
            request = api.SubmitScoresRequest(
                session=session, source=source, label_free=label_free, scores=batch, request_id=batch_id
            )
            response = self._call(request, api.SubmitScoresResponse)
        return response

    def list_scores(self, session: str, source: str = "", *, record_id: str = "") -> Iterator[OutsideScore]:
        request = api.ListScoresRequest(session=session, source=source, record_id=record_id)
        return self._pages(request, "scores", OutsideScore)

    def delete_scores(self, session: str, source: str, *, request_id: str = "") -> api.DeleteScoresResponse:
        request = api.DeleteScoresRequest(session=session, source=source, request_id=or_new_id(request_id))
        return self._call(request, api.DeleteScoresResponse)

    def list_conflicts(self, session: str) -> Iterator[resources.Conflict]:
        return self._pages(api.ListConflictsRequest(session=session), "conflicts", resources.Conflict)

    def list_ranking(self, session: str, *, explain: bool = False) -> Iterator[resources.Candidate]:
        return self._pages(api.ListRankingRequest(session=session, explain=explain), "candidates", resources.Candidate)

    def list_ranked_ids(self, session: str) -> api.ListRankingResponse:
        """The whole ranking in one answer, as `record_ids` and `scores`."""
        return self._transport.whole(api.ListRankingRequest(session=session, ids_only=True), api.ListRankingResponse)

    def list_exclusions_to_recheck(self, session: str) -> Iterator[resources.Candidate]:
        return self._pages(api.ListExclusionsToRecheckRequest(session=session), "candidates", resources.Candidate)

    def list_similar_records(self, session: str, record_id: str, count: int = 10) -> list[resources.SimilarRecord]:
        request = api.ListSimilarRecordsRequest(session=session, record_id=record_id, count=count)
        response = self._call(request, api.ListSimilarRecordsResponse)
        return list(response.records)

    def list_duplicates(
        self, session: str, *, doubtful: bool = False, kept_apart: bool = False
    ) -> Iterator[resources.DuplicatePair]:
        return self._pages(
            api.ListDuplicatesRequest(session=session, doubtful=doubtful, kept_apart=kept_apart),
            "pairs",
            resources.DuplicatePair,
        )

    def set_duplicate(
        self,
        session: str,
        record_id: str,
        duplicate_of: str,
        *,
        whole_group: bool = False,
        seen_version: int = 0,
        request_id: str = "",
    ) -> api.SetDuplicateResponse:
        """An empty `duplicate_of` splits the record from its group."""
        request = api.SetDuplicateRequest(
            session=session,
            record_id=record_id,
            duplicate_of=duplicate_of,
            whole_group=whole_group,
            seen_version=seen_version,
            request_id=or_new_id(request_id),
        )
        return self._call(request, api.SetDuplicateResponse)

    def undo_grouping(
        self, session: str, moved_ids: Sequence[str], *, seen_version: int = 0, request_id: str = ""
    ) -> api.SetDuplicateResponse:
        """`moved_ids` is from the answer of `set_duplicate`."""
        request = api.SetDuplicateRequest(
            session=session,
            record_id=next(iter(moved_ids), ""),
            moved_ids=moved_ids,
            seen_version=seen_version,
            request_id=or_new_id(request_id),
        )
        return self._call(request, api.SetDuplicateResponse)

    def dismiss_doubtful_pair(
        self,
        session: str,
        record_id: str,
        distinct_from: str,
        *,
        undo: bool = False,
        seen_version: int = 0,
        request_id: str = "",
    ) -> api.SetDuplicateResponse:
        """`undo` takes back a dismissal or a split."""
        request = api.SetDuplicateRequest(
            session=session,
            record_id=record_id,
            distinct_from=distinct_from,
            undo=undo,
            seen_version=seen_version,
            request_id=or_new_id(request_id),
        )
        return self._call(request, api.SetDuplicateResponse)

    def get_progress(self, session: str) -> Progress:
        return self._call(api.GetProgressRequest(session=session), Progress)

    def watch_progress(self, session: str) -> Iterator[Progress]:
        """The progress now and after each change, until you stop reading."""
        return self._transport.watch(api.WatchProgressRequest(session=session), Progress)

    def list_records_to_read(self, session: str, rule: str) -> api.ListRecordsToReadResponse:
        """The whole list in one answer. `rule` is "strict" or "calibrated"."""
        request = api.ListRecordsToReadRequest(session=session, rule=rule, page_size=limits.PAGE_SIZE)
        return self._transport.whole(request, api.ListRecordsToReadResponse)

    def create_stop(self, session: str, rule: str, *, request_id: str = "") -> Stop:
        request = api.CreateStopRequest(session=session, rule=rule, request_id=or_new_id(request_id))
        return self._call(request, Stop)

    def list_stops(self, session: str) -> Iterator[Stop]:
        return self._pages(api.ListStopsRequest(session=session), "stops", Stop)

    def create_sample(self, session: str, size: int = 100, *, pilot: bool = False, request_id: str = "") -> Sample:
        request = api.CreateSampleRequest(session=session, size=size, pilot=pilot, request_id=or_new_id(request_id))
        return self._call(request, Sample)

    def get_report(self, session: str) -> Report:
        return self._call(api.GetReportRequest(session=session), Report)

    def get_methods(self, session: str) -> Methods:
        return self._call(api.GetMethodsRequest(session=session), Methods)

    def list_known_studies(self, session: str) -> Iterator[resources.KnownStudy]:
        return self._pages(api.ListKnownStudiesRequest(session=session), "known_studies", resources.KnownStudy)

    def export_records(
        self,
        session: str,
        path: StrPath,
        format: api.FileFormat.ValueType,
        *,
        states: Iterable[resources.RecordState.ValueType] = (),
    ) -> None:
        request = api.ExportRecordsRequest(session=session, format=format, states=states)
        self._transport.download(request, Path(path))

    def export_votes(self, session: str, path: StrPath, *, with_changes: bool = False) -> None:
        self._transport.download(api.ExportVotesRequest(session=session, with_changes=with_changes), Path(path))

    def export_session(self, session: str, path: StrPath, *, with_prior: bool = False) -> None:
        self._transport.download(api.ExportSessionRequest(session=session, with_prior=with_prior), Path(path))

    def import_session(self, path: StrPath, *, session_id: str = "", request_id: str = "") -> Session:
        # gRPC would turn a missing file, met while streaming, into an error that names nothing.
        Path(path).open("rb").close()
        request_id = or_new_id(request_id)
        return self._transport.send(
            api.ImportSessionRequest, lambda: archive_pieces(Path(path), session_id, request_id), Session
        )

    def get_catalog(self) -> resources.Catalog:
        return self._call(api.GetCatalogRequest(), resources.Catalog)

    def create_prior(
        self,
        *,
        sessions: Iterable[str] = (),
        content: bytes = b"",
        kind: str = "",
        display_name: str = "",
        wait: bool = True,
        request_id: str = "",
    ) -> resources.Prior:
        """Returns once the prior is ready, which for the kind `global` may take hours. Else pass `wait=False`."""
        prior = resources.Prior(kind=kind, display_name=display_name)
        request = api.CreatePriorRequest(
            prior=prior, sessions=several(sessions), content=content, request_id=or_new_id(request_id)
        )
        while (prior := self._call(request, resources.Prior)).pending and wait:
            time.sleep(_POLL_SECONDS)
        return prior

    def list_priors(self) -> Iterator[resources.Prior]:
        return self._pages(api.ListPriorsRequest(), "priors", resources.Prior)

    def delete_prior(self, name: str, *, request_id: str = "") -> None:
        self._call(api.DeletePriorRequest(name=name, request_id=or_new_id(request_id)), Empty)
