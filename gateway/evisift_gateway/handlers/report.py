"""What a review reports: its figures, its known studies and its methods in words."""

from evisift.internal.session.labels import State
from evisift.internal.session.progress import second_readings
from evisift.internal.store.reader import progress_since
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.samples import sample_message
from evisift_gateway.reporting.agreement import Rounds, agreements
from evisift_gateway.reporting.known_studies import found_in_searches
from evisift_gateway.reporting.methods import methods_text
from evisift_gateway.reporting.prisma import prisma, update
from evisift_gateway.reporting.screening import Screening
from evisift_gateway.requests.messages import import_name, record_message
from evisift_gateway.requests.paging import Page
from evisift_gateway.store import known_studies, samples
from evisift_gateway.store.transactions import SessionView


def get(view: SessionView, request: api.GetReportRequest) -> progress.Report:
    screening = Screening(view)
    return _report(screening, Rounds(screening))


def get_methods(view: SessionView, request: api.GetMethodsRequest) -> progress.Methods:
    screening = Screening(view)
    rounds = Rounds(screening)
    text = methods_text(screening, _report(screening, rounds), rounds)
    return progress.Methods(version=view.session.version, text=text)


def list_known_studies(view: SessionView, request: api.ListKnownStudiesRequest) -> api.ListKnownStudiesResponse:
    page = Page(request)
    shown = [*enumerate(known_studies.every(view))][page.after + 1 :][: page.size + 1]
    found, entries = found_in_searches(view, [study for _, (_, study) in shown]), []
    for index, (place, (number, study)) in enumerate(shown):
        entry = resources.KnownStudy(record=record_message(study), import_name=import_name(view.session.name, number))
        if row := found.get(index):
            entry.found, entry.record_id, entry.state = True, row.record_id, row.state
        entries.append((place, entry))
    return page.fill(api.ListKnownStudiesResponse(), "known_studies", entries)


def _report(screening: Screening, rounds: Rounds) -> progress.Report:
    view, sampled = screening.view, []
    for sample in samples.every(view):
        sampled.append(sample_message(view, sample))
        sampled[-1].agreements.extend(agreements(rounds.pilots.get(sample.number, ())))
    records = list(progress_since(view.connection, view.session, 0))
    labels = (screening.records[at].state for at in screening.labelled)
    return progress.Report(
        version=view.session.version,
        prisma=prisma(screening),
        update=update(screening),
        included_at=[rank for rank, state in enumerate(labels, 1) if state == State.INCLUDED],
        agreements=agreements(rounds.main),
        samples=sampled,
        unfinished_import_count=view.session.unfinished_import_count,
        second_readings=second_readings([each.state for each in records], [each.read_again for each in records]),
    )
