"""evisift.v1.ScreeningService: which handler serves each RPC, over gRPC and HTTP alike."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime.rpc.calls import caller
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker
from evisift.v1 import screening_pb2
from evisift_gateway.handlers.duplicates import Duplicates
from evisift_gateway.handlers.erasure import Erasure
from evisift_gateway.handlers.exports import Exports
from evisift_gateway.handlers.file_import import FileImport
from evisift_gateway.handlers.imports import Imports
from evisift_gateway.handlers.next_records import NextRecords
from evisift_gateway.handlers.prior_training import PriorTraining
from evisift_gateway.handlers.priors import Priors
from evisift_gateway.handlers.progress import Progress
from evisift_gateway.handlers.ranking import RankingLists
from evisift_gateway.handlers.record_list import RecordList
from evisift_gateway.handlers.records import Records
from evisift_gateway.handlers.report import Reports
from evisift_gateway.handlers.samples import Samples
from evisift_gateway.handlers.scores import Scores
from evisift_gateway.handlers.session_import import SessionImport
from evisift_gateway.handlers.sessions import Sessions
from evisift_gateway.handlers.stops import Stops
from evisift_gateway.handlers.votes import Votes
from evisift_gateway.serving.candidates import Explainer
from evisift_gateway.serving.rankings import Rankings
from evisift_gateway.serving.streams import StreamPlaces
from evisift_gateway.store.backlog import Backlogs
from evisift_gateway.store.intake import Intake
from evisift_gateway.store.transactions import Transactions

SERVICE = screening_pb2.DESCRIPTOR.services_by_name["ScreeningService"]


def _for_caller(handler: Callable[[str, Any], Any]) -> Callable[[Any], Any]:
    return lambda request: handler(caller.get(), request)


class ScreeningServicer:
    def __init__(self, transactions: Transactions, ranker: Ranker, learner: Learner, streams: StreamPlaces) -> None:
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

        records, duplicates = Records(transactions, intake, rankings), Duplicates(transactions)
        imports = Imports(transactions, rankings)
        self.AddRecords = _for_caller(records.add)
        self.ImportFile = _for_caller(FileImport(transactions, intake, rankings).run)
        self.UpdateRecords = _for_caller(records.update)
        self.WithdrawRecords = _for_caller(records.withdraw)
        self.ListRecords = _for_caller(RecordList(transactions).list)
        self.ListImports = _for_caller(imports.list)
        self.DeleteImport = _for_caller(imports.delete)
        self.ListDuplicates = _for_caller(duplicates.list)
        self.SetDuplicate = _for_caller(duplicates.set)

        votes = Votes(transactions)
        self._lists = lists = RankingLists(transactions, rankings, ranker, learner, explainer)
        self.NextRecords = _for_caller(NextRecords(transactions, rankings, self._backlogs, explainer).next)
        self.SubmitVotes = _for_caller(votes.submit)
        self.ListVotes = _for_caller(votes.list)
        self.WithdrawVotes = _for_caller(votes.withdraw)
        self.RenameReviewer = _for_caller(votes.rename)
        self.ListReviewers = _for_caller(votes.reviewers)
        self.ListConflicts = _for_caller(votes.conflicts)
        self.ListRanking = _for_caller(lists.ranking)
        self.ListExclusionsToRecheck = _for_caller(lists.to_recheck)
        self.ListSimilarRecords = _for_caller(lists.similar)

        scores = Scores(transactions)
        self.SubmitScores = _for_caller(scores.submit)
        self.ListScores = _for_caller(scores.list)
        self.DeleteScores = _for_caller(scores.delete)

        exports = Exports(transactions, rankings)
        self.GetProgress = _for_caller(progress.get)
        self.WatchProgress = _for_caller(progress.watch)
        self.ListRecordsToRead = _for_caller(stops.to_read)
        self.CreateStop = _for_caller(stops.create)
        self.ListStops = _for_caller(stops.list)
        self.CreateSample = _for_caller(Samples(transactions).create)
        self.GetReport = _for_caller(Reports(transactions).get)
        self.ExportRecords = _for_caller(exports.records)
        self.ExportVotes = _for_caller(exports.votes)
        self.ExportSession = _for_caller(exports.session)
        self.ImportSession = _for_caller(SessionImport(transactions, learner).run)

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

    def _forget(self, session: Row[Any]) -> None:
        for cache in (self._intake, self._backlogs, self._stops, self._lists, self._rankings):
            cache.forget(session.key)
        self.erasure.erase(session)
