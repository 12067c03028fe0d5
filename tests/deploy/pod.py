"""A rendered pod as a local process: its own command and environment, with a folder for its file system."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.chart import environment
from tests.deploy.tools import spawn
from tests.support.processes import eventually


class Pod:
    """Three things differ from a cluster: it listens on a loopback address of its own, DNS names are replaced by
    such addresses, and absolute paths lie under `root`."""

    def __init__(self, template, root, ip, hosts, secrets):
        self.root, self.ip = root, ip
        self.lines = []
        self.process = None
        self._spec, self._hosts, self._secrets = template["spec"], hosts, secrets
        (self._container,) = self._spec["containers"]
        self.ports = {port["name"]: port["containerPort"] for port in self._container.get("ports", ())}
        self._mount()

    @property
    def address(self):
        return f"{self.ip}:{self.ports['grpc']}"

    def path(self, absolute):
        return self.root / absolute.lstrip("/")

    def initialise(self):
        for container in self._spec.get("initContainers", ()):
            self._run(container)

    def run(self):
        """As a Job. Returns what it printed."""
        return self._run(self._container)

    def start(self):
        self.process = self._spawn(self._container, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self._reader = threading.Thread(target=self._read, args=(self.process.stdout,), daemon=True)
        self._reader.start()

    def wait_until_ready(self):
        eventually(lambda: self.process.poll() is not None or self.probe("startup") == self.probe("readiness") == 200)
        assert self.process.poll() is None, "".join(self.lines[-20:])

    def probe(self, kind):
        """The HTTP status, or None if nothing listens."""
        target = self._container[f"{kind}Probe"]["httpGet"]
        with suppress(requests.ConnectionError):
            return self._get(target["port"], target["path"]).status_code

    def metrics(self):
        return list(text_string_to_metric_families(self._get("metrics", "/metrics").text))

    def count(self, name, **labels):
        samples = (sample for family in self.metrics() for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def terminate(self):
        self.process.terminate()

    def remove(self):
        """Only to clean up. Faults are the campaign's, in benchmarks/campaign."""
        if self.process:
            self.process.kill()
            self.exit_status()

    def exit_status(self):
        status = self.process.wait(self._spec["terminationGracePeriodSeconds"] + 60)
        self._reader.join()
        return status

    def stray_files(self):
        """What it wrote where a read-only root file system would have refused."""
        mounts = [self.path(mount["mountPath"]) for mount in self._container["volumeMounts"]]
        files = (path for path in self.root.rglob("*") if path.is_file())
        return [path for path in files if not any(map(path.is_relative_to, mounts))]

    def _get(self, port, path):
        with requests.Session() as http:
            http.trust_env = False
            return http.get(f"http://{self.ip}:{self.ports[port]}{path}", timeout=60)

    def _read(self, output):
        with output:
            for line in output:
                self.lines.append(line)

    def _mount(self):
        volumes = {volume["name"]: volume for volume in self._spec["volumes"]}
        for mount in self._container["volumeMounts"]:
            folder = self.path(mount["mountPath"])
            folder.mkdir(parents=True, exist_ok=True)
            if secret := volumes.get(mount["name"], {}).get("secret"):
                content = self._secrets[secret["secretName"]]
                for item in secret.get("items") or [{"key": key, "path": key} for key in content]:
                    (folder / item["path"]).write_bytes(content[item["key"]])

    def _run(self, container):
        process = self._spawn(container, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate()
        assert process.returncode == 0, errors + output
        return output

    def _spawn(self, container, **pipes):
        variables = {name: self._local(value) for name, value in environment(container, self._secrets).items()}
        variables |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
            "TMPDIR": str(self.path("/tmp")),
            "HF_HUB_OFFLINE": "1",
            "OMP_NUM_THREADS": "1",
        }
        command = map(self._local, container["command"] + container.get("args", []))
        return spawn(*command, env=variables, cwd=self.root, text=True, **pipes)

    def _local(self, value):
        if value == "0.0.0.0":
            return self.ip
        if value.startswith("/"):
            return str(self.path(value))
        for host, ip in self._hosts.items():
            value = value.replace(f"{host}:", f"{ip}:")
        assert ".svc" not in value, f"no Service of the chart answers to {value}"
        return value.replace("=/", f"={self.root}/")
