"""Rendering the Helm chart, and finding things in what it renders."""

import json

import yaml

from tests.deploy.tools import ROOT, tool
from tests.support.processes import run

CHART = ROOT / "deploy/helm/evisift"
SERVICES = ("gateway", "ranker", "learner", "embedder")
NAMESPACE = "screening"
WORKLOADS = ("Deployment", "StatefulSet", "Job", "Pod")
GPU, LARGE = (yaml.safe_load((CHART / f"values-{name}.yaml").read_text()) for name in ("gpu", "large"))
# Every switch that needs no custom resource, turned on.
EVERYTHING = {
    **{name: {"autoscaling": {"enabled": True}} for name in SERVICES},
    "embedder": {
        "autoscaling": {"enabled": True},
        "encoders": ["minilm", "mine=/models/mine"],
        "models": {"existingClaim": "models"},
        "cache": {"storageClassName": "fast"},
        "runtimeClassName": "nvidia",
        "env": [{"name": "HTTPS_PROXY", "value": "http://proxy.example:3128"}],
        "volumes": [{"name": "store-ca", "secret": {"secretName": "proxy-ca"}}],
        "volumeMounts": [{"name": "store-ca", "mountPath": "/etc/proxy-ca"}],
    },
    "gateway": {
        "autoscaling": {"enabled": True},
        "env": [{"name": "EVISIFT_CALLS_PER_SECOND", "value": "0"}],
        "volumes": [{"name": "store-ca", "secret": {"secretName": "store-ca"}}],
        "volumeMounts": [{"name": "store-ca", "mountPath": "/etc/store-ca"}],
        "nodeSelector": {"pool": "web"},
        "podAnnotations": {"team": "reviews"},
    },
    "image": {"repository": "registry.example/evisift", "tag": "1.0", "pullSecrets": ["registry"]},
    "listenHost": "::",
    "tls": {"gatewaySecret": "public-tls", "internalSecret": "internal-tls"},
    "otlpEndpoint": "http://collector.example:4317",
    "networkPolicy": {"gatewayFrom": [{"namespaceSelector": {}}], "extraEgress": [{"ports": [{"port": 3128}]}]},
    "ingress": {
        "className": "nginx",
        "grpc": {"enabled": True, "host": "grpc.example", "tlsSecret": "grpc-tls"},
        "http": {"enabled": True, "host": "console.example"},
    },
    "loadtest": {"enabled": True},
    "monitoring": {"grafanaDashboard": True},
}
FORMS = {"cpu": {}, "gpu": GPU, "large": LARGE, "everything": EVERYTHING}


def helm_template(values, release="evisift", check=True):
    command = tool("helm"), "template", release, CHART, "--namespace", NAMESPACE, "--values", "-"
    return run(*command, input=json.dumps(values), check=check)


class Rendered:
    def __init__(self, values=None, release="evisift"):
        self.objects = [each for each in yaml.safe_load_all(helm_template(values or {}, release).stdout) if each]

    def all(self, *kinds):
        return [each for each in self.objects if each["kind"] in kinds]

    def one(self, component, *kinds):
        (found,) = [each for each in self.all(*kinds) if component_of(each) == component]
        return found

    def template(self, component):
        return template_of(self.one(component, *WORKLOADS))

    def container(self, component):
        (container,) = self.template(component)["spec"]["containers"]
        return container

    def replica_range(self, component):
        """How many pods it starts with, and the most that it may have."""
        for autoscaler in self.all("HorizontalPodAutoscaler"):
            if autoscaler["spec"]["scaleTargetRef"]["name"] == self.one(component, *WORKLOADS)["metadata"]["name"]:
                return autoscaler["spec"]["minReplicas"], autoscaler["spec"]["maxReplicas"]
        return (self.one(component, *WORKLOADS)["spec"]["replicas"],) * 2

    def pod_hosts(self, component):
        """The DNS name that Kubernetes gives each pod of a StatefulSet, if a headless Service governs it."""
        workload, service = self.one(component, "StatefulSet"), self.one(component, "Service")
        name, governing = workload["metadata"]["name"], service["metadata"]["name"]
        assert (workload["spec"]["serviceName"], service["spec"]["clusterIP"]) == (governing, "None")
        assert selects(service["spec"]["selector"], self.template(component))
        return [f"{name}-{ordinal}.{governing}.{NAMESPACE}.svc" for ordinal in range(self.replica_range(component)[1])]


def component_of(thing):
    return thing["metadata"]["labels"]["app.kubernetes.io/component"]


def template_of(workload):
    return workload if workload["kind"] == "Pod" else workload["spec"]["template"]


def selects(labels, template):
    return labels.items() <= template["metadata"]["labels"].items()


def environment(container, secrets):
    """`secrets` maps a Secret's name to its keys and values."""
    variables = {}
    for each in container["env"]:
        source = each.get("valueFrom", {}).get("secretKeyRef")
        variables[each["name"]] = secrets[source["name"]][source["key"]] if source else each["value"]
    return variables
