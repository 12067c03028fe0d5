"""The rendered chart, running on this machine."""

import itertools
import random
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor

import trustme

from evisift import Client
from evisift_embedder.catalog import BUILTIN
from evisift_embedder.exports import Export
from evisift_embedder.settings import EmbedderSettings
from tests.deploy.chart import NAMESPACE, SERVICES, Rendered, selects
from tests.deploy.pod import Pod

_MOST_PODS = 40


class Cluster:
    """`pods` holds, for each service, the replicas that the chart starts with."""

    def __init__(self, folder, database_url, values):
        self.database_url = database_url
        self.chart = Rendered(values)
        self._folder = folder
        network = f"127.{random.randint(1, 254)}.{random.randint(1, 254)}"
        addresses = [f"{network}.{number}" for number in range(1, _MOST_PODS)]
        self._unused = iter(addresses)
        self._hosts = {host: next(self._unused) for name in SERVICES[1:] for host in self.chart.pod_hosts(name)}
        self.key, self.token = secrets.token_hex(20), secrets.token_hex(20)
        self._secrets = {
            "evisift": {"database-url": database_url, "internal-token": self.token, "first-key": self.key},
            "tls": _tls_secret(addresses),
        }
        self.authority = self._secrets["tls"]["ca.crt"]
        self._made = []
        self.pods = {
            name: [self.new_pod(name, ordinal) for ordinal in range(self.chart.replica_range(name)[0])]
            for name in SERVICES
        }

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        for pod in self._made:
            pod.remove()

    def every_pod(self):
        return list(itertools.chain(*self.pods.values()))

    def new_pod(self, component, ordinal=0, *, chart=None, gateway=None):
        """Not started. `gateway` is the pod to which the gateway's Service sends this one's calls."""
        chart, hosts = chart or self.chart, dict(self._hosts)
        if gateway:
            service = chart.one("gateway", "Service")
            assert selects(service["spec"]["selector"], chart.template("gateway"))
            hosts[f"{service['metadata']['name']}.{NAMESPACE}.svc"] = gateway.ip
        ip = hosts[chart.pod_hosts(component)[ordinal]] if component in SERVICES[1:] else next(self._unused)
        self._made.append(Pod(chart.template(component), self._folder / f"{component}-{ip}", ip, hosts, self._secrets))
        return self._made[-1]

    def client(self, *gateways, **options):
        """Takes turns between the gateways, as an ingress would."""
        addresses = ",".join(pod.address for pod in gateways or self.pods["gateway"])
        return Client(f"ipv4:{addresses}", **{"api_key": self.key, "timeout": 120, **options})

    def start_the_stopped(self):
        start(*(pod for pod in self.every_pod() if not pod.is_running()))

    def _start(self):
        give_encoder(*self.pods["embedder"])
        with ThreadPoolExecutor() as threads:
            jobs = [self.new_pod("migration").run, *(pod.initialise for pod in self.pods["embedder"])]
            list(threads.map(lambda job: job(), jobs))
        self.start_the_stopped()


def give_encoder(*pods):
    """So that no pod downloads anything, the init containers find the export of this machine's cache."""
    export = Export(EmbedderSettings().model_dir, BUILTIN["minilm"], "int8")
    export.ensure()
    for pod in pods:
        shutil.copytree(export.folder, pod.path("/data/encoders") / export.folder.name)


def start(*pods):
    for pod in pods:
        pod.start()
    for pod in pods:
        pod.wait_until_ready()


def _tls_secret(addresses):
    authority = trustme.CA()
    certificate = authority.issue_cert(*addresses)
    return {
        "ca.crt": authority.cert_pem.bytes(),
        "tls.crt": certificate.cert_chain_pems[0].bytes(),
        "tls.key": certificate.private_key_pem.bytes(),
    }
