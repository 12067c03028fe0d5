"""A real kube-apiserver on a real etcd. With no controller and no node, it judges objects and runs none."""

import json
import secrets
import subprocess
from contextlib import suppress

import requests
import trustme

from tests.deploy.tools import spawn, tool
from tests.support.ports import free_port
from tests.support.processes import eventually


class KubeApi:
    def __init__(self, folder):
        etcd, apiserver = tool("etcd"), tool("kube-apiserver")
        authority, token, port = trustme.CA(), secrets.token_hex(), free_port()
        ca_file, pem, tokens, self._log = (folder / name for name in ("ca.pem", "server.pem", "tokens.csv", "log"))
        authority.cert_pem.write_to_path(ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
        tokens.write_text(f"{token},tester,tester,system:masters\n")
        self.url = f"https://127.0.0.1:{port}"
        self.helm_flags = f"--kube-apiserver={self.url}", f"--kube-token={token}", f"--kube-ca-file={ca_file}"
        self.ca_file, self.port = ca_file, port
        self._http = requests.Session()
        self._http.trust_env, self._http.verify = False, str(ca_file)
        self._http.headers["Authorization"] = f"Bearer {token}"
        clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        etcd_flags = {
            "data-dir": folder / "etcd",
            "listen-client-urls": clients,
            "advertise-client-urls": clients,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
        }
        apiserver_flags = {
            "etcd-servers": clients,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": port,
            "tls-cert-file": pem,
            "tls-private-key-file": pem,
            "token-auth-file": tokens,
            "authorization-mode": "RBAC",
            "service-account-issuer": self.url,
            "service-account-key-file": pem,
            "service-account-signing-key-file": pem,
            "service-cluster-ip-range": "10.96.0.0/16",
        }
        self._processes = [self._start(etcd, etcd_flags), self._start(apiserver, apiserver_flags)]
        eventually(self._is_ready, 240)

    def stop(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def restricted_namespace(self, name):
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        self._post("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}}).raise_for_status()
        account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
        self.create(name, account).raise_for_status()

    def add_runtime_class(self, name):
        thing = {"metadata": {"name": name}, "handler": name}
        self._post("/apis/node.k8s.io/v1/runtimeclasses", thing).raise_for_status()

    def get(self, path):
        response = self._http.get(self.url + path)
        response.raise_for_status()
        return response.json()

    def token_of(self, namespace, account):
        response = self._post(f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token", {"spec": {}})
        return response.json()["status"]["token"]

    def finish_deleting(self, path):
        """As the garbage collector does once a workload's pods are gone."""
        headers = {"Content-Type": "application/merge-patch+json"}
        self._http.patch(self.url + path, '{"metadata": {"finalizers": null}}', headers=headers).raise_for_status()

    def create(self, namespace, thing):
        group = "/api/v1" if thing["apiVersion"] == "v1" else f"/apis/{thing['apiVersion']}"
        resources = self._http.get(self.url + group).json()["resources"]
        plural = next(each["name"] for each in resources if each["kind"] == thing["kind"])
        placed = {**thing, "metadata": {**thing["metadata"], "namespace": namespace}}
        return self._post(f"{group}/namespaces/{namespace}/{plural}", placed)

    def _post(self, path, body):
        headers = {"Content-Type": "application/json"}
        return self._http.post(f"{self.url}{path}?fieldValidation=Strict", json.dumps(body), headers=headers)

    def _start(self, program, flags):
        with self._log.open("a") as log:
            arguments = (f"--{name}={value}" for name, value in flags.items())
            return spawn(program, *arguments, stdout=log, stderr=subprocess.STDOUT)

    def _is_ready(self):
        assert all(process.poll() is None for process in self._processes), self._log.read_text()[-3000:]
        with suppress(requests.ConnectionError):
            return self._http.get(f"{self.url}/readyz").ok
