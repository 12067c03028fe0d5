"""evisift.v1.ScreeningService: which handler serves each RPC, over gRPC and HTTP alike."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from sqlalchemy import Row

from evisift.internal.runtime.rpc.calls import caller
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker
from evisift.v1 import screening_pb2
from evisift_gateway.handlers import duplicates, record_list, report, samples, scores, votes
from evisift_gateway.handlers.erasure import Erasure
from evisift_gateway.handlers.exports import Exports
from evisift_gateway.handlers.file_import import FileImport
from evisift_gateway.handlers.imports import Imports
from evisift_gateway.handlers.next_records import NextRecords
from evisift_gateway.handlers.prior_training import PriorTraining
from evisift_gateway.handlers.priors import Priors
from evisift_gateway.handlers.progress import Progress
from evisift_gateway.handlers.ranking import RankingLists
from evisift_gateway.handlers.records import Records, withdraw
from evisift_gateway.handlers.session_import import SessionImport
from evisift_gateway.handlers.sessions import Sessions
from evisift_gateway.handlers.stops import Stops
from evisift_gateway.serving.candidates import Explainer
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.serving.streams import StreamPlaces
from evisift_gateway.store.backlog import Backlogs
from evisift_gateway.store.intake import Intake
from evisift_gateway.store.transactions import Receipt, SessionView, SessionWrite, Transactions

SERVICE = screening_pb2.DESCRIPTOR.services_by_name["ScreeningService"]


def _for_caller(handler: Callable[[str, Any], Any]) -> Callable[[Any], Any]:
    return lambda request: handler(caller.get(), request)


class ScreeningServicer:
    def __init__(self, transactions: Transactions, ranker: Ranker, learner: Learner, streams: StreamPlaces) -> None:
        self._transactions = transactions
        self._rankings = rankings = Rankings(transactions, ranker)
        self._intake = intake = Intake(transactions)
        self._backlogs = Backlogs()
        self._progress = progress = Progress(transactions, ranker, streams)
        self._stops = stops = Stops(transactions, rankings, ranker)
        self.erasure = Erasure(transactions, learner)
        explainer = Explainer(transactions, learner)

        sessions = Sessions(transactions, learner, rankings, self._forget)
        self.CreateSession = _for_caller(sessions.create)
        self.GetSession = _for_caller(sessions.get)
        self.ListSessions = _for_caller(sessions.list)
        self.UpdateSession = _for_caller(sessions.update)
        self.DeleteSession = _for_caller(sessions.delete)

        records, imports = Records(transactions, intake, rankings), Imports(transactions, rankings)
        self.AddRecords = _for_caller(records.add)
        self.ImportFile = _for_caller(FileImport(transactions, intake, rankings).run)
        self.UpdateRecords = _for_caller(records.update)
        self.WithdrawRecords = self._write(withdraw)
        self.ListRecords = _for_caller(partial(record_list.list_records, transactions))
        self.ListImports = _for_caller(imports.list)
        self.DeleteImport = _for_caller(imports.delete)
        self.ListDuplicates = self._read(duplicates.list_duplicates)
        self.SetDuplicate = self._write(duplicates.set_duplicate)

        self._lists = lists = RankingLists(transactions, rankings, ranker, learner, explainer)
        self.NextRecords = _for_caller(NextRecords(transactions, rankings, self._backlogs, explainer).next)
        self.SubmitVotes = self._write(votes.submit)
        self.ListVotes = self._read(votes.list_votes)
        self.WithdrawVotes = self._write(votes.withdraw)
        self.RenameReviewer = self._write(votes.rename, erases=True)
        self.ListReviewers = self._read(votes.list_reviewers)
        self.ListConflicts = self._read(votes.list_conflicts)
        self.ListRanking = _for_caller(lists.ranking)
        self.ListExclusionsToRecheck = _for_caller(lists.to_recheck)
        self.ListSimilarRecords = _for_caller(lists.similar)

        self.SubmitScores = self._write(scores.submit, bulk=True)
        self.ListScores = self._read(scores.list_scores)
        self.DeleteScores = self._write(scores.delete, bulk=True)

        exports = Exports(transactions, rankings)
        self.GetProgress = _for_caller(progress.get)
        self.WatchProgress = _for_caller(progress.watch)
        self.ListRecordsToRead = _for_caller(stops.to_read)
        self.CreateStop = _for_caller(stops.create)
        self.ListStops = _for_caller(stops.list)
        self.CreateSample = self._write(samples.create)
        self.GetReport = self._read(report.get, long=True)
        self.GetMethods = self._read(report.get_methods, long=True)
        self.ListKnownStudies = self._read(report.list_known_studies, long=True)
        self.ExportRecords = _for_caller(exports.records)
        self.ExportVotes = _for_caller(exports.votes)
        self.ExportSession = _for_caller(exports.session)
        self.ImportSession = _for_caller(SessionImport(transactions, learner, ranker).run)

        self.prior_training = PriorTraining(transactions, learner)
        priors = Priors(transactions, learner, self.prior_training)
        self.GetCatalog = lambda request: learner.describe()
        self.CreatePrior = _for_caller(priors.create)
        self.ListPriors = _for_caller(priors.list)
        self.DeletePrior = _for_caller(priors.delete)

    def close(self) -> None:
        """End the progress streams, which would otherwise hold up a stop."""
        self._progress.close()
        self._rankings.close()
        self.prior_training.close()

    def _read(self, work: Callable[[SessionView, Any], Any], *, long: bool = False) -> Callable[[Any], Any]:
        """An RPC that only looks at one snapshot of the request's session."""

        def handle(request: Any) -> Any:
            with self._transactions.view(caller.get(), request.session, long=long) as view:
                return work(view, request)

        return handle

    def _write(
        self, work: Callable[[SessionWrite, Any], Any], *, bulk: bool = False, erases: bool = False
    ) -> Callable[[Any], Any]:
        """An RPC that is one write to the request's session. If it `erases` something, no old page may keep that."""
        transactions, kind = self._transactions, get_type_hints(work)["return"]

        def handle(request: Any) -> Any:
            tenant, apply = caller.get(), lambda write: work(write, request)
            response = transactions.write(tenant, request.session, Receipt(tenant, request), kind, apply, bulk=bulk)
            if erases:
                transactions.database.drop_old_pages()
            return response

        return handle

    def _forget(self, session: Row[Any]) -> None:
        for cache in (self._intake, self._backlogs, self._stops, self._lists, self._rankings):
            cache.forget(session.key)
        self.erasure.erase(session)
