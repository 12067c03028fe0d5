"""A learner and a ranker over sessions in memory, and any internal service behind a real gRPC server."""

from contextlib import closing, contextmanager

import pytest

from evisift.internal.runtime.rpc.ports import remote, serve_port
from evisift.internal.runtime.settings import ServiceSettings
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from evisift_ranker.ranker import Ranker
from evisift_ranker.settings import RankerSettings
from tests.support.learning import EditableSessions, NoEncoders
from tests.support.ports import free_port

TOKEN = "made-up token"


@pytest.fixture
def sessions():
    return EditableSessions()


@pytest.fixture
def learner(sessions):
    return Learner(sessions, NoEncoders(), LearnerSettings())


@pytest.fixture
def ranker(sessions, learner):
    return Ranker(sessions, learner, RankerSettings())


@contextmanager
def serving(port, implementation, number):
    server = serve_port(port, implementation, ServiceSettings(port=number, internal_token=TOKEN))
    server.start()
    try:
        yield
    finally:
        server.stop(0).wait()


def client_of(port, number):
    return remote(port, [f"127.0.0.1:{number}"], ServiceSettings(internal_token=TOKEN))


@contextmanager
def remotely(port, implementation):
    with serving(port, implementation, number := free_port()), closing(client_of(port, number)) as client:
        yield client
