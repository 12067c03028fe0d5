"""Traces, logs, and the metrics that the dashboard and the alerts ask for."""

import json
import re
import secrets
from contextlib import suppress
from functools import partial

import grpc
import pytest
import requests
import yaml

from evisift import ApiError, Record, Session
from evisift.v1 import screening_pb2, screening_pb2_grpc
from tests.deploy.chart import CHART, SERVICES
from tests.deploy.load import Load, made_up_pool, new_session, wait_for_vectors
from tests.deploy.tools import ROOT, spawn, tool
from tests.support.ports import free_port
from tests.support.processes import eventually

ALERTS = yaml.safe_load((CHART / "files/alerts.yaml").read_text())["groups"][0]["rules"]
DASHBOARD = json.loads((CHART / "files/dashboard.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]
METRIC = re.compile(r"\bevisift_\w+")


def traced_request(cluster, client, record):
    """The trace id and request id of a call that makes all four services work."""
    trace_id, request_id = secrets.token_hex(16), secrets.token_hex(8)
    session = client.create_session(Session(question="Does exercise help?")).name
    headers = [
        ("authorization", f"Bearer {cluster.key}"),
        ("traceparent", f"00-{trace_id}-{secrets.token_hex(8)}-01"),
        ("x-request-id", request_id),
    ]
    with grpc.insecure_channel(cluster.pods["gateway"][0].address) as channel:
        stub = screening_pb2_grpc.ScreeningServiceStub(channel)
        stub.AddRecords(screening_pb2.AddRecordsRequest(session=session, records=[record]), metadata=headers)
        stub.NextRecords(screening_pb2.NextRecordsRequest(session=session, reviewer="ada"), metadata=headers)
    wait_for_vectors(client, session)
    return trace_id, request_id


def test_one_trace_spans_the_four_services(cluster, client, collector):
    trace_id, _ = traced_request(cluster, client, made_up_pool(1).records[0])

    def calls():
        spans = [(service, span) for service, span in collector.spans if span.trace_id.hex() == trace_id]
        services = {span.span_id: service.removeprefix("evisift-") for service, span in spans}
        return {(services.get(span.parent_span_id), services[span.span_id]) for _, span in spans}

    eventually(lambda: calls() >= {("gateway", "ranker"), ("ranker", "learner"), ("learner", "embedder")})


def test_logs_are_json_with_the_request_id_and_hold_no_key_or_text(cluster, client, collector):
    record = Record(record_id="1", title="Zebrafish cartography", abstract="Quokkas were randomised to walking.")
    trace_id, request_id = traced_request(cluster, client, record)
    with cluster.client(api_key="a-mistyped-key") as stranger, pytest.raises(ApiError, match="UNAUTHENTICATED"):
        list(stranger.list_sessions())
    for service in SERVICES:
        lines = [line for pod in cluster.pods[service] for line in list(pod.lines)]
        assert [line for line in lines if not line.startswith("{")] == []
        entries = list(map(json.loads, lines))
        assert all(entry["service"] == service and entry.keys() >= {"time", "level", "message"} for entry in entries)
        assert {entry["trace_id"] for entry in entries if entry.get("request_id") == request_id} == {trace_id}
    logs = "".join(line for pod in cluster.every_pod() for line in list(pod.lines))
    written = logs.encode() + b"".join(span.SerializeToString() for _, span in list(collector.spans))
    for secret in (cluster.key, cluster.token, "a-mistyped-key", "zebrafish", "quokkas"):
        assert secret.encode() not in written.lower()


def test_every_metric_that_is_named_is_exported_and_every_one_exported_is_documented(cluster):
    suffixes = {"counter": ["_total"], "gauge": [""], "histogram": ["", "_bucket"]}
    families = [family for pod in cluster.every_pod() for family in pod.metrics() if METRIC.match(family.name)]
    exported = {family.name + suffix for family in families for suffix in suffixes[family.type]}
    asked_for = set(METRIC.findall(" ".join(QUERIES + [alert["expr"] for alert in ALERTS])))
    assert asked_for <= exported
    page = (ROOT / "docs/operations.md").read_text()
    documented = set(re.findall(r"^\| `(evisift_\w+)`", page, re.MULTILINE))
    assert documented == {name for name in exported if not name.endswith(("_bucket", "_created"))}
    assert [alert["alert"] for alert in ALERTS if f"`{alert['alert']}`" not in page] == []


@pytest.fixture
def prometheus(cluster, tmp_path):
    """Asks a real Prometheus that scrapes every pod and evaluates the alerts."""
    targets = [f"{pod.ip}:{pod.ports['metrics']}" for pod in cluster.every_pod()]
    configuration = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(CHART / "files/alerts.yaml")],
        "scrape_configs": [{"job_name": "evisift", "static_configs": [{"targets": targets}]}],
    }
    (tmp_path / "prometheus.yml").write_text(json.dumps(configuration))
    address = f"127.0.0.1:{free_port()}"
    process = spawn(tool("prometheus"), f"--web.listen-address={address}", "--log.level=error", cwd=tmp_path)

    def query(expression):
        assert process.poll() is None
        with requests.Session() as http, suppress(requests.ConnectionError):
            http.trust_env = False
            response = http.post(f"http://{address}/api/v1/query", {"query": expression})
            assert response.status_code in (200, 503), response.text
            return response.json()["data"]["result"] if response.ok else []
        return []

    yield query
    process.kill()
    process.wait()


def test_prometheus_fills_every_panel_and_raises_the_alerts_of_an_outage(cluster, client, prometheus):
    queries = [query.replace("$namespace", ".*").replace("$__rate_interval", "5m") for query in QUERIES]
    pool = made_up_pool(1000)

    def raised():
        return {series["metric"]["alertname"] for series in prometheus("ALERTS")}

    with pytest.raises(ApiError):
        client.get_session("sessions/absent")
    with Load(client, new_session(client, pool, "words"), pool.relevant):
        eventually(
            lambda: len(prometheus("up == 1")) == 8 and prometheus("rate(evisift_retrain_seconds_count[5m]) > 0")
        )
        eventually(lambda: not raised() & {"EvisiftNoGateway", "EvisiftReplicaDown"})
        for pod in cluster.pods["learner"]:
            pod.terminate()
        assert [pod.exit_status() for pod in cluster.pods["learner"]] == [0, 0]
        eventually(lambda: raised() >= {"EvisiftReplicaDown", "EvisiftRankingsStale"})
    for query in queries:
        # A rate needs two scrapes of a series that the outage has only just begun.
        eventually(partial(prometheus, f"last_over_time(({query})[5m:1s])"), seconds=30)
