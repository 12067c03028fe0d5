"""What the chart renders, where neither the API server nor a local run would notice a fault."""

import re
import tomllib
from functools import cache

import pytest
import yaml

from evisift.internal.runtime.rpc import peers
from tests.deploy.chart import (
    CHART,
    FORMS,
    SERVICES,
    WORKLOADS,
    Rendered,
    component_of,
    environment,
    helm_template,
    template_of,
)
from tests.deploy.chart import selects as labels_select
from tests.deploy.settings import settings_of
from tests.deploy.tools import ROOT, tool
from tests.support.processes import run

SECRETS = {"evisift": {"database-url": "postgresql://store/evisift", "internal-token": "token", "first-key": "k" * 32}}
CALLS = {("gateway", "ranker"), ("gateway", "learner"), ("ranker", "learner"), ("learner", "embedder")}


@cache
def form(name):
    return Rendered(FORMS[name])


def settings(rendered, service):
    return settings_of(service, environment(rendered.container(service), SECRETS))


def allows(rendered, component, direction, port, other=None):
    """Whether the component's policy lets it use this port with another of ours, or with an outside host."""
    side = {"ingress": "from", "egress": "to"}[direction]
    for rule in rendered.one(component, "NetworkPolicy")["spec"].get(direction, ()):
        peers = [peer.get("podSelector", {}).get("matchLabels", {}) for peer in rule.get(side) or [{}]]
        matched = any(labels_select(labels, rendered.template(other)) if other else not labels for labels in peers)
        if matched and port in [each["port"] for each in rule["ports"]]:
            return True
    return False


def test_it_passes_helms_lint_and_has_the_packages_version():
    run(tool("helm"), "lint", "--strict", CHART)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == version


def test_with_no_values_each_service_has_a_budget_and_a_policy_and_no_secret_is_made():
    assert not form("cpu").all("Secret")
    for service in SERVICES:
        budget, policy = (form("cpu").one(service, kind)["spec"] for kind in ("PodDisruptionBudget", "NetworkPolicy"))
        for labels in (budget["selector"]["matchLabels"], policy["podSelector"]["matchLabels"]):
            workloads = form("cpu").all(*WORKLOADS)
            assert [component_of(each) for each in workloads if labels_select(labels, template_of(each))] == [service]


@pytest.mark.parametrize("name", FORMS)
def test_every_container_is_read_only_bounded_and_has_a_home(name):
    for workload in form(name).all(*WORKLOADS):
        pod = template_of(workload)["spec"]
        assert pod["enableServiceLinks"] is pod["automountServiceAccountToken"] is False
        for container in pod["containers"] + pod.get("initContainers", []):
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert "memory" in container["resources"]["limits"]
            assert {"name": "tmp", "mountPath": environment(container, SECRETS)["HOME"]} in container["volumeMounts"]


@pytest.mark.parametrize("name", FORMS)
def test_the_settings_fit_the_ports_the_peers_and_the_grace_period(name):
    rendered = form(name)
    for service in SERVICES:
        own = settings(rendered, service)
        ports = {port["name"]: port["containerPort"] for port in rendered.container(service)["ports"]}
        http = {"http": own.http_port} if service == "gateway" else {}
        assert ports == {"grpc": own.port, "metrics": own.metrics_port, **http}
        assert (
            rendered.template(service)["spec"]["terminationGracePeriodSeconds"] > own.drain_seconds + own.grace_seconds
        )
        assert (own.database_url is None) == (service == "embedder")
    for caller, callee in CALLS:
        expected = [f"{host}:{settings(rendered, callee).port}" for host in rendered.pod_hosts(callee)]
        assert getattr(settings(rendered, caller), f"{callee}_addresses") == expected


def test_an_autoscaled_service_is_addressed_up_to_its_maximum_and_leaves_the_count_to_the_autoscaler():
    assert len(settings(form("everything"), "ranker").learner_addresses) == 4
    assert not any("replicas" in workload["spec"] for workload in form("everything").all(*WORKLOADS))


def test_the_network_policies_allow_the_calls_that_are_made_and_no_others():
    rendered = form("everything")
    for callee in SERVICES[1:]:
        port = settings(rendered, callee).port
        assert not allows(rendered, callee, "ingress", port)
        for caller in (*SERVICES, "migration", "loadtest", "doctor"):
            assert allows(rendered, caller, "egress", port, callee) == ((caller, callee) in CALLS)
            assert allows(rendered, callee, "ingress", port, caller) == ((caller, callee) in CALLS)
    assert allows(rendered, "loadtest", "egress", 50051, "gateway")
    for component in (*SERVICES, "migration", "doctor"):
        assert allows(rendered, component, "egress", 53)
        assert allows(rendered, component, "egress", 5432) == (component != "embedder")
        assert allows(rendered, component, "egress", 4317) == (component in SERVICES)
        assert allows(rendered, component, "egress", 6443) == (component == "migration")
    for exporting in ("embedder", "doctor"):
        assert allows(form("cpu"), exporting, "egress", 443)
        assert not allows(rendered, exporting, "egress", 443)


def test_every_pod_may_reach_openshifts_dns_and_nothing_else_on_its_port():
    dns = [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "openshift-dns"}}}]
    for component in map(component_of, form("everything").all(*WORKLOADS)):
        rules = form("everything").one(component, "NetworkPolicy")["spec"]["egress"]
        found = [(port["protocol"], rule.get("to")) for rule in rules for port in rule["ports"] if port["port"] == 5353]
        assert found == [("UDP", dns), ("TCP", dns)]


def test_a_replica_is_ready_only_once_its_callers_can_have_found_its_new_address():
    dns_cache_seconds = 30
    for service in SERVICES[1:]:
        probe = form("cpu").container(service)["readinessProbe"]
        waited = probe["periodSeconds"] * (probe["successThreshold"] - 1)
        assert waited >= dns_cache_seconds + peers._LONGEST_PAUSE_SECONDS
        assert form("cpu").one(service, "Service")["spec"]["publishNotReadyAddresses"]
    assert "successThreshold" not in form("cpu").container("gateway")["readinessProbe"]


def test_a_runtime_class_goes_to_the_pods_of_its_service_alone():
    def classes(rendered):
        pods = {component_of(each): template_of(each)["spec"] for each in rendered.all(*WORKLOADS)}
        return {name: pod["runtimeClassName"] for name, pod in pods.items() if "runtimeClassName" in pod}

    assert classes(form("gpu")) == {}
    assert classes(form("everything")) == {"embedder": "nvidia", "doctor": "nvidia"}
    sandboxed = Rendered({service: {"runtimeClassName": "gvisor"} for service in SERVICES[:3]})
    assert classes(sandboxed) == dict.fromkeys((*SERVICES[:3], "migration"), "gvisor")


def test_the_images_look_for_the_gpus_driver_where_gke_mounts_it():
    last_stage = (ROOT / "deploy/Dockerfile").read_text().rpartition("\nFROM ")[2]
    (folders,) = re.findall(r"^ENV LD_LIBRARY_PATH=(\S+)$", last_stage, re.MULTILINE)
    assert "/usr/local/nvidia/lib64" in folders.split(":")


def mounted(rendered, component):
    """The source of what is at each path. A StatefulSet's own claim has none."""
    volumes = rendered.template(component)["spec"]["volumes"]
    sources = {volume["name"]: {**volume, "name": None} for volume in volumes}
    assert len(sources) == len(volumes)
    return {mount["mountPath"]: sources.get(mount["name"]) for mount in rendered.container(component)["volumeMounts"]}


@pytest.mark.parametrize("name", FORMS)
def test_helm_test_runs_the_doctor_as_an_embedder_with_the_gateways_store_and_files(name):
    rendered = form(name)
    pod, doctor, embedder = rendered.template("doctor"), rendered.container("doctor"), rendered.container("embedder")
    assert pod["metadata"]["annotations"]["helm.sh/hook"] == "test"
    assert doctor["command"] == ["evisift", "doctor", f"--replicas={rendered.replica_range('gateway')[1]}"]
    variables = environment(rendered.container("gateway"), SECRETS) | environment(embedder, SECRETS)
    assert environment(doctor, SECRETS) == variables
    assert len(doctor["env"]) == len(variables)
    assert (doctor["image"], doctor["resources"]) == (embedder["image"], embedder["resources"])
    for field in ("initContainers", "tolerations", "nodeSelector"):
        assert pod["spec"].get(field) == rendered.template("embedder")["spec"].get(field)
    own, expected = mounted(rendered, "doctor"), mounted(rendered, "gateway") | mounted(rendered, "embedder")
    assert "emptyDir" in own["/data"]
    assert own | {"/data": None} == expected


def test_the_gpu_form_runs_biobert_on_a_gpu_and_exports_it_elsewhere():
    embedder, own = form("gpu").container("embedder"), settings(form("gpu"), "embedder")
    assert (own.device, own.encoders[0], embedder["resources"]["limits"]["nvidia.com/gpu"]) == ("cuda", "biobert", 1)
    (export,) = form("gpu").template("embedder")["spec"]["initContainers"]
    assert export["command"] == ["evisift", "export", *own.encoders]
    exporting = settings_of("embedder", environment(export, SECRETS))
    assert (exporting.device, exporting.model_dir) == (own.device, own.model_dir)
    images = embedder["image"], export["image"], form("gpu").container("learner")["image"]
    assert [image.partition("-")[2] for image in images] == ["gpu", "export", ""]


def test_mounted_models_replace_the_export():
    assert "initContainers" not in form("everything").template("embedder")["spec"]
    mount = {"name": "models", "mountPath": str(settings(form("everything"), "embedder").model_dir), "readOnly": True}
    assert mount in form("everything").container("embedder")["volumeMounts"]


def test_the_ingresses_speak_the_gateways_protocol():
    plain = Rendered({"ingress": FORMS["everything"]["ingress"]})
    for rendered, protocols in ((plain, ["GRPC", "HTTP"]), (form("everything"), ["GRPCS", "HTTPS"])):
        annotations = [each["metadata"]["annotations"] for each in rendered.all("Ingress")]
        assert [each["nginx.ingress.kubernetes.io/backend-protocol"] for each in annotations] == protocols


def test_the_operators_objects_carry_the_rules_and_select_every_service():
    rendered = Rendered({"monitoring": {"prometheusOperator": True, "labels": {"release": "metrics"}}})
    rules, monitor = (rendered.one("monitoring", kind) for kind in ("PrometheusRule", "PodMonitor"))
    assert rules["spec"] == yaml.safe_load((CHART / "files/alerts.yaml").read_text())
    assert rules["metadata"]["labels"]["release"] == monitor["metadata"]["labels"]["release"] == "metrics"
    for service in SERVICES:
        assert labels_select(monitor["spec"]["selector"]["matchLabels"], rendered.template(service))
        assert rendered.template(service)["metadata"]["labels"][monitor["spec"]["jobLabel"]] == "evisift"


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"learner": {"replica": 3}}, "replica"),
        ({"gateway": {"replicas": 0}}, "replicas"),
        ({"embedder": {"device": "gpu"}}, "device"),
        ({"embedder": {"encoders": []}}, "encoders"),
        ({"embedder": {"runtimeClassName": ""}}, "runtimeClassName"),
        ({"otlpEndpoint": "collector"}, "otlpEndpoint"),
        ({"ranker": {"replicas": 5, "autoscaling": {"enabled": True}}}, "ranker.autoscaling.maxReplicas"),
        ({"ingress": {"grpc": {"enabled": True}}}, "ingress.grpc.host"),
    ],
)
def test_a_wrong_value_is_refused_by_name(values, cause):
    done = helm_template(values, check=False)
    assert done.returncode != 0
    assert cause in done.stderr
