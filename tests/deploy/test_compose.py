"""The Compose file, as Compose itself reads it. This needs no engine."""

import json

from tests.deploy.chart import SERVICES
from tests.deploy.settings import settings_of
from tests.deploy.tools import ROOT, tool
from tests.support.processes import run

SECRETS = {"POSTGRES_PASSWORD": "password", "EVISIFT_INTERNAL_TOKEN": "token", "EVISIFT_FIRST_KEY": "k" * 32}


def configuration(env, home, check=True):
    flags = "--file", ROOT / "deploy/compose.yaml", "--env-file=/dev/null"
    return run(tool("docker-compose"), *flags, "config", "--format=json", env={**env, "HOME": str(home)}, check=check)


def test_the_services_find_each_other_and_the_store(tmp_path):
    services = json.loads(configuration(SECRETS, tmp_path).stdout)["services"]
    assert services.keys() == {*SERVICES, "migration", "postgres"}
    settings = {name: settings_of(name, services[name]["environment"]) for name in SERVICES}
    for name, own in settings.items():
        assert services[name]["command"] == ["service", name]
        assert f":{own.metrics_port}/readyz" in services[name]["healthcheck"]["test"][-1]
        assert own.internal_token.get_secret_value() == "token"
        assert name == "embedder" or own.store_url() == "postgresql://evisift:password@postgres/evisift"
        assert services[name]["depends_on"]["migration"]["condition"] == "service_completed_successfully"
    assert services["migration"]["command"] == ["migrate"]
    assert services["migration"]["environment"].items() < services["gateway"]["environment"].items()
    for name, callees in (("gateway", ["ranker", "learner"]), ("ranker", ["learner"]), ("learner", ["embedder"])):
        for callee in callees:
            assert getattr(settings[name], f"{callee}_addresses") == [f"{callee}:{settings[callee].port}"]
    published = {
        (port["host_ip"], port["target"]) for service in services.values() for port in service.get("ports", ())
    }
    assert published == {("127.0.0.1", settings["gateway"].port), ("127.0.0.1", settings["gateway"].http_port)}


def test_it_has_no_default_secret(tmp_path):
    for absent in SECRETS:
        done = configuration({name: value for name, value in SECRETS.items() if name != absent}, tmp_path, check=False)
        assert done.returncode != 0
        assert absent in done.stderr
