"""A rule is one file and one registry line."""

from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.urn import Rule
from tests.support.stops import finish, verify


def test_a_registered_rule_counts_down_stops_and_is_verified(client, review, tmp_path, monkeypatch):
    monkeypatch.setitem(RULES, "dry", Rule(lambda urn, goal: float(urn.runs[0] < 60), lambda goal: "a dry run of 60"))
    session = review.start(client)
    finish(client, session, review.is_relevant, "dry")
    stop = client.create_stop(session, "dry")
    assert "a dry run of 60" in stop.statement
    assert 60 < stop.replayed_count < 200
    assert verify(client, session, tmp_path) == [True]
