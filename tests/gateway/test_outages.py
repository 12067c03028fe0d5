"""A gateway whose ranker and learner are real servers that come and go."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from evisift import Client, FileFormat
from evisift.internal.references import read_file
from evisift.internal.runtime.rpc.ports import serve_port
from evisift.internal.runtime.settings import ServiceSettings
from evisift.internal.session.ports import learner, ranker
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from evisift.internal.store.reader import StoreReader
from evisift_gateway.gateway import Gateway
from evisift_gateway.settings import GatewaySettings
from evisift_gateway.store.transactions import Transactions
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.learning import NoEncoders
from tests.support.ports import free_port
from tests.support.processes import eventually
from tests.support.screening import EXCLUDE, INCLUDE, made_up, new_session, next_ids, on_topic, refused, screen, vote
from tests.support.services import TOKEN, client_of

PORTS = {"learner": learner.Learner, "ranker": ranker.Ranker}


class Parts:
    def __init__(self, url):
        database = Database(url)
        migrate(database)
        self._reader, self._servers = StoreReader(database), {}
        self.ports = {"ranker": free_port(), "learner": free_port()}
        settings = GatewaySettings(port=free_port(), http_port=free_port(), internal_token=TOKEN)
        ranker, self._learner = (client_of(PORTS[name], self.ports[name]) for name in ("ranker", "learner"))
        self._servers["gateway"] = Gateway(settings, Transactions(database), ranker, self._learner)
        self._servers["gateway"].start()
        self.address = f"127.0.0.1:{settings.port}"
        self.client = Client(self.address, timeout=60)

    def start(self, *names):
        for name in names:
            if name == "learner":
                service = Learner(self._reader, NoEncoders(), LearnerSettings())
            else:
                service = Ranker(self._reader, self._learner, RankerSettings())
            settings = ServiceSettings(port=self.ports[name], internal_token=TOKEN)
            self._servers[name] = serve_port(PORTS[name], service, settings)
            self._servers[name].start()

    def stop(self, *names):
        for name in names or [*self._servers]:
            self._servers.pop(name).stop(0).wait()


@pytest.fixture
def parts(sqlite_url):
    running = Parts(sqlite_url)
    yield running
    running.stop()


def test_votes_are_stored_with_everything_else_down_and_a_first_ranking_is_waited_for(parts):
    session = new_session(parts.client, made_up(8))
    vote(parts.client, session, "ana", "r0", INCLUDE)
    progress = parts.client.get_progress(session)
    assert (progress.counts.included, progress.stale, progress.strict.safe_to_stop) == (1, True, False)
    in_order_of_adding = parts.client.next_records(new_session(parts.client, made_up(8)), "ben", max_wait=0)
    assert (in_order_of_adding.stale, in_order_of_adding.candidates[0].record.record_id) == (True, "r0")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(next_ids, parts.client, session, "ana")
        parts.start("learner", "ranker")
        assert waiting.result() == ["r4"]


@pytest.mark.parametrize("lost", ["learner", "ranker"])
def test_a_stale_ranking_is_marked_and_drops_no_record(parts, lost):
    client = parts.client
    parts.start("learner", "ranker")
    session = new_session(client, made_up(600))
    first = screen(client, session, "ana", on_topic, until=len)
    parts.stop(lost)
    client.add_records(session, made_up(5, 600))
    answer = client.next_records(session, "ana", explain=True)
    assert answer.stale
    assert on_topic(answer.candidates[0].record.record_id)
    rest = screen(client, session, "ana", on_topic, batch=200)
    assert sorted(first + rest) == sorted(record.record_id for record in made_up(605))
    client.add_records(session, made_up(1, 700))
    parts.start(lost)
    eventually(lambda: client.withdraw_votes(session, "ben") and not client.next_records(session, "ben").stale)


def test_a_caller_who_never_waits_gets_a_ranking_all_the_same(parts):
    parts.start("learner", "ranker")
    session, reviewers = new_session(parts.client, made_up(600)), map(str, itertools.count())
    vote(parts.client, session, "ana", "r0", INCLUDE)
    version = parts.client.get_progress(session).version
    eventually(lambda: parts.client.next_records(session, next(reviewers), max_wait=0).ranking_version >= version)


def test_no_empty_answer_hides_the_second_readings(parts):
    session = new_session(parts.client, made_up(2), second_reading="SECOND_READING_TARGETED")
    for key in ("r0", "r1"):
        vote(parts.client, session, "ana", key, EXCLUDE)
    with refused("UNAVAILABLE", says="read again"):
        Client(parts.address, timeout=1).next_records(session, "ben", max_wait=0)
    parts.start("learner", "ranker")
    assert sorted(next_ids(parts.client, session, "ben", 2)) == ["r0", "r1"]


def test_labels_can_be_exported_while_the_ranker_is_down(parts, tmp_path):
    session = new_session(parts.client, made_up(3))
    vote(parts.client, session, "ana", "r1", INCLUDE)
    Client(parts.address, timeout=0.5).export_records(session, tmp_path / "out.csv", FileFormat.FILE_FORMAT_CSV)
    entries = read_file(tmp_path / "out.csv").entries
    assert [(entry.rank, entry.decision) for entry in entries] == [(None, None), (None, "include"), (None, None)]


def test_an_internal_service_accepts_only_the_others(parts):
    parts.start("learner", "ranker")
    for name, port in PORTS.items():
        with grpc.insecure_channel(f"127.0.0.1:{parts.ports[name]}") as channel:
            for method in (each.title().replace("_", "") for each in vars(port) if not each.startswith("_")):
                for metadata in ([], [("authorization", "Bearer guess")]):
                    with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
                        channel.unary_unary(f"/evisift.internal.{port.__name__}Service/{method}")(
                            b"", metadata=metadata
                        )
