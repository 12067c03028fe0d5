"""A real kube-apiserver accepts the chart, in a namespace that enforces the restricted pod security standard."""

import copy
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from tests.deploy.chart import CHART, FORMS, NAMESPACE, SERVICES, WORKLOADS, Rendered, component_of, template_of
from tests.deploy.kube_api import KubeApi
from tests.deploy.settings import settings_of
from tests.deploy.tools import spawn, tool
from tests.support.processes import eventually, run


@pytest.fixture(scope="module")
def kube(tmp_path_factory):
    server = KubeApi(tmp_path_factory.mktemp("kube"))
    server.add_runtime_class("nvidia")
    yield server
    server.stop()


def pod_of(workload):
    """The pod that its controller would make. Only pods are refused: a workload gets no more than a warning."""
    template = copy.deepcopy(template_of(workload))
    for claim in workload["spec"].get("volumeClaimTemplates", ()):
        name = claim["metadata"]["name"]
        template["spec"]["volumes"].append({"name": name, "persistentVolumeClaim": {"claimName": name}})
    template["metadata"]["name"] = f"{workload['metadata']['name']}-0"
    if workload["kind"] == "StatefulSet":
        template["metadata"]["labels"]["controller-revision-hash"] = f"{workload['metadata']['name']}-0123456789"
    return {"apiVersion": "v1", "kind": "Pod", **template}


def create_all(kube, namespace, rendered):
    kube.restricted_namespace(namespace)
    pods = [pod_of(workload) for workload in rendered.all(*WORKLOADS)]
    assert {*SERVICES, "migration", "doctor"} <= set(map(component_of, pods))
    for thing in rendered.objects + pods:
        response = kube.create(namespace, thing)
        assert response.status_code == 201, response.text
        assert "Warning" not in response.headers, response.headers["Warning"]


@pytest.mark.parametrize("form", FORMS)
def test_every_object_and_its_pods_are_accepted_without_a_warning(kube, form):
    create_all(kube, form, Rendered(FORMS[form]))


def test_the_longest_release_name_is_accepted(kube):
    create_all(kube, "long", Rendered(FORMS["everything"], release="r" * 53))


def test_a_pod_that_breaks_the_standard_is_refused(kube):
    kube.restricted_namespace("control")
    pod = pod_of(Rendered().one("gateway", "Deployment"))
    del pod["spec"]["containers"][0]["securityContext"]["capabilities"]
    response = kube.create("control", pod)
    assert response.status_code == 403
    assert 'violates PodSecurity "restricted' in response.json()["message"]


def test_helm_installs_the_cpu_form_and_upgrades_it_to_the_gpu_form(kube, tmp_path):
    kube.restricted_namespace("installed")
    # With no node the migration job would never end, so hooks are left out.
    release = "evisift", CHART, "--namespace=installed", "--no-hooks", *kube.helm_flags
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    gateway, ranker, learner = (settings_of(service, {}).database_connections for service in SERVICES[:3])
    notes = run(tool("helm"), "install", *release, env=env).stdout
    assert f"must allow {3 * gateway + 2 * ranker + 2 * learner} connections" in notes
    more = '--set-json=learner.env=[{"name": "EVISIFT_DATABASE_CONNECTIONS", "value": "11"}]'
    upgrade = run(tool("helm"), "upgrade", *release, "--values", CHART / "values-gpu.yaml", more, env=env)
    assert "REVISION: 2" in upgrade.stdout
    assert f"must allow {3 * gateway + 2 * ranker + 2 * 11} connections" in upgrade.stdout


@pytest.mark.parametrize(
    ("namespace", "flags"),
    [("same", ()), ("reused", ("--reuse-values",)), ("grown", ("--values", CHART / "values-large.yaml"))],
)
def test_helm_upgrades_the_first_releases_chart(kube, tmp_path, namespace, flags):
    """The API server refuses a change to most of a StatefulSet, such as its pod policy or the size of its volumes."""
    kube.restricted_namespace(namespace)
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    where = f"--namespace={namespace}", "--no-hooks", *kube.helm_flags
    run(tool("helm"), "install", "evisift", Path(__file__).with_name("first-chart.tgz"), *where, env=env)
    run(tool("helm"), "upgrade", "evisift", CHART, *where, *flags, env=env)
    upgraded = kube.get(f"/apis/apps/v1/namespaces/{namespace}/statefulsets")["items"]
    assert [each["spec"].get("minReadySeconds", 0) for each in upgraded] == [0, 0, 0]


def test_the_migration_job_stops_another_release_and_helm_starts_the_new_one(kube, tmp_path):
    """The job's first container runs with its own role's token. The test plays kubelet and garbage collector."""
    kube.restricted_namespace(NAMESPACE)
    env, url = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}, f"sqlite:///{tmp_path / 'store.db'}"
    where = f"--namespace={NAMESPACE}", "--no-hooks", *kube.helm_flags
    run(tool("helm"), "install", "evisift", Path(__file__).with_name("first-chart.tgz"), *where, env=env)
    for thing in Rendered().all("ServiceAccount", "Role", "RoleBinding"):
        kube.create(NAMESPACE, thing).raise_for_status()
    (tmp_path / "token").write_text(
        kube.token_of(NAMESPACE, Rendered().template("migration")["spec"]["serviceAccountName"])
    )
    shutil.copy(kube.ca_file, tmp_path / "ca.crt")
    variables = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": str(kube.port)}
    variables = os.environ | variables | {"SERVICE_ACCOUNT_DIR": str(tmp_path), "EVISIFT_DATABASE_URL": url}

    def start_job(tag):
        (container,) = Rendered({"image": {"tag": tag}}).template("migration")["spec"]["initContainers"]
        return spawn(sys.executable, *container["command"][1:], *container["args"], env=variables)

    def workloads():
        paths = (f"/apis/apps/v1/namespaces/{NAMESPACE}/{kind}" for kind in ("deployments", "statefulsets"))
        found = ((path, each["metadata"]) for path in paths for each in kube.get(path)["items"])
        return {f"{path}/{each['name']}": each.get("finalizers") for path, each in found}

    def upgrade(tag):
        job = start_job(tag)
        eventually(lambda: job.poll() is not None or [*workloads().values()] == [["foregroundDeletion"]] * 4)
        for path in workloads():
            assert job.poll() is None
            kube.finish_deleting(path)
        assert job.wait() == 0
        run(tool("helm"), "upgrade", "evisift", CHART, *where, f"--set=image.tag={tag}", env=env)
        assert [*workloads().values()] == [None] * 4

    # The image's tag stays, and the schema changes.
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "released/first/store.sqlite.sql").read_text())
    upgrade("0.1.0")
    migrate(Database(url))
    upgrade("next")
    # An upgrade that changes only values rolls the pods instead.
    assert start_job("next").wait() == 0
    assert [*workloads().values()] == [None] * 4
