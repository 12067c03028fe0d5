"""A few faults of the campaign, with all its checks. `make test-slow` injects every kind."""

import sys

import pytest

from benchmarks.campaign.checker import coverage, violations
from benchmarks.campaign.faults import CRASH
from benchmarks.campaign.rounds import run_round

KINDS = ["kill -9 one gateway", "kill -9 one ranker", "kill -9 one learner", CRASH]


@pytest.mark.skipif(sys.platform != "linux", reason="each replica takes a loopback address of its own")
@pytest.mark.usefixtures("postgres")
def test_replicas_and_the_store_die_under_load_and_nothing_is_lost(tmp_path):
    history, _ = run_round(tmp_path, tmp_path, 1, len(KINDS), KINDS)
    assert violations(history) == {}
    assert sorted(fault.kind for fault in history.faults) == sorted(KINDS)
    assert coverage(history)["votes"]
