"""A short seeded fault campaign, and one on a product with planted bugs."""

import json
import sys

import pytest

from benchmarks.campaign.faults import KINDS
from benchmarks.campaign.upgrade import UPGRADE
from tests.deploy.tools import ROOT
from tests.support.processes import run

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture
def campaign(tmp_path, postgres):
    """Each round starts a PostgreSQL of its own, but the fixture skips the test where none is installed."""
    if sys.platform != "linux":
        pytest.skip("each replica takes a loopback address of its own, which needs Linux")

    def one_round(*flags):
        done = run(sys.executable, ROOT / "benchmarks/faults.py", "--out", tmp_path, "--rounds", 1, *flags, check=False)
        assert "violations." in done.stdout, done.stderr
        return done, json.loads((tmp_path / "round-1/result.json").read_text())

    return one_round


def test_every_kind_of_fault_leaves_no_violation(campaign):
    done, result = campaign("--faults", len(KINDS) + 1)
    assert (done.returncode, result["violations"]) == (0, {})
    assert {kind for kind, _ in result["times"]} | set(result["skipped"]) == {*KINDS, UPGRADE}
    assert result["coverage"]["votes"]
    if result["skipped"]:
        pytest.skip(f"the other kinds passed, but these were left out: {result['skipped']}")


def test_planted_bugs_are_found(campaign):
    bugs = "forget-request-ids", "overlook-leases"
    done, result = campaign("--faults", 10, "--kinds", "lose PostgreSQL's answer to a commit", "--plant", *bugs)
    assert done.returncode == 1
    assert any("doubled" in each and "votes of" in each for each in result["violations"]["writes"])
    assert result["violations"]["leases"]
