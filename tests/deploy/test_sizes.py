"""Each values file has room for the session that docs/api.md promises, and for uploads at the stated limits."""

import re
from functools import cache
from types import SimpleNamespace

import pytest

from evisift.internal.references.readers.decoding import FILE_BYTES
from evisift.internal.runtime import limits
from evisift_embedder.keys_file import ENTRY
from evisift_gateway.handlers.file_import import _IMPORTS_AT_ONCE
from evisift_learner.featurising import vectors
from evisift_learner.sessions import cache as learner_cache
from evisift_learner.sessions import model
from evisift_ranker import session as ranker_session
from tests.deploy.chart import LARGE, Rendered, environment
from tests.deploy.settings import settings_of
from tests.deploy.test_chart import SECRETS
from tests.deploy.tools import ROOT

MIB = 2**20
FILES = {"values.yaml": {}, "values-large.yaml": LARGE}
MINILM_VECTOR_BYTES = 4 * 384
# The code has no figure for these. docs/deployment.md says how they were measured.
IDLE_BYTES = 256 * MIB
IMPORT_BYTES_PER_FILE_BYTE, USUAL_PACKING = 9, 3
GATEWAY_BYTES_PER_RECORD = 4000
EXPORTED_BYTES_PER_RECORD = 2500
# An entry of a dict from 16 bytes to an int.
EMBEDDER_BYTES_PER_KEY = 200


def size(quantity):
    number, unit = re.fullmatch(r"(\d+)([MG]i)", quantity).groups()
    return int(number) * {"Mi": MIB, "Gi": 2**30}[unit]


class Sized:
    def __init__(self, file):
        promised = re.search(rf"`{re.escape(file)}` holds ([\d,]*\d)", (ROOT / "docs/api.md").read_text())
        self.records, self.chart = int(promised[1].replace(",", "")), Rendered(FILES[file])

    def memory(self, service):
        return size(self.chart.container(service)["resources"]["limits"]["memory"])

    def settings(self, service):
        return settings_of(service, environment(self.chart.container(service), SECRETS))


sized = cache(Sized)
pytestmark = pytest.mark.parametrize("file", FILES)


def test_only_the_large_values_promise_the_apis_limit(file):
    assert (sized(file).records == limits.RECORDS_PER_SESSION) == (file == "values-large.yaml")


def test_the_learner_builds_the_session_and_takes_more_records_while_the_vectors_come(file, tmp_path, monkeypatch):
    records, memory = sized(file).records, sized(file).memory("learner")
    (tmp_path / "memory.max").write_text(str(memory))
    monkeypatch.setattr(learner_cache, "_CONTAINER_LIMITS", [tmp_path / "memory.max"])
    monkeypatch.setattr(learner_cache.psutil, "virtual_memory", lambda: SimpleNamespace(total=2**40))
    learner = learner_cache.SessionCache(None, sized(file).settings("learner"))

    head = SimpleNamespace(record_count=records, removed_count=0, model=SimpleNamespace(representation="minilm"))
    each = model._WORDS_BYTES + model._BOOKKEEPING_BYTES_PER_RECORD + MINILM_VECTOR_BYTES
    waiting = records * (each + vectors._BYTES_PER_WAITING_TEXT + vectors._BYTES_PER_KEY)
    learner._reserve("session", model.build_bytes(head))
    learner._reserve("session", waiting + model.BUILD_BYTES_PER_RECORD * limits.BATCH_SIZE)
    assert IDLE_BYTES + 1.25 * learner._budget <= memory


def test_the_ranker_keeps_the_session_with_every_source_of_scores(file):
    budget, columns = sized(file).settings("ranker").ranker_cache_mb * MIB, 4 + 2 * limits.SCORE_SOURCES
    assert sized(file).records * (ranker_session._BYTES_PER_RECORD + 4 * columns) <= budget
    assert IDLE_BYTES + 2 * budget <= sized(file).memory("ranker")


def test_the_embedder_keeps_the_sessions_vectors_and_a_full_cache_fits_its_volume_and_memory(file):
    budget = sized(file).settings("embedder").vector_cache_mb * MIB
    most_vectors = budget // MINILM_VECTOR_BYTES
    (claim,) = sized(file).chart.one("embedder", "StatefulSet")["spec"]["volumeClaimTemplates"]
    assert sized(file).records <= most_vectors
    assert budget + ENTRY.itemsize * most_vectors < 0.9 * size(claim["spec"]["resources"]["requests"]["storage"])
    assert IDLE_BYTES + EMBEDDER_BYTES_PER_KEY * most_vectors <= sized(file).memory("embedder")


def test_the_gateway_reads_the_largest_file_or_several_usual_ones_into_the_session(file):
    unpacked = max(FILE_BYTES, _IMPORTS_AT_ONCE * USUAL_PACKING * limits.MESSAGE_BYTES)
    needed = IMPORT_BYTES_PER_FILE_BYTE * unpacked + GATEWAY_BYTES_PER_RECORD * sized(file).records
    assert IDLE_BYTES + needed <= sized(file).memory("gateway")


def test_the_gateways_scratch_holds_the_largest_archive(file):
    (scratch,) = [each for each in sized(file).chart.template("gateway")["spec"]["volumes"] if each["name"] == "tmp"]
    assert EXPORTED_BYTES_PER_RECORD * sized(file).records <= limits.ARCHIVE_BYTES
    assert size(scratch["emptyDir"]["sizeLimit"]) >= limits.ARCHIVE_BYTES
