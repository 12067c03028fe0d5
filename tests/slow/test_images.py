"""The images. With a Docker engine the CPU image is built and run. Without one, its install steps still are."""

import json
import os
import re
import secrets
import shutil
import sys
from pathlib import Path

import docker
import pytest
from docker.utils.build import exclude_paths

from evisift import Client
from tests.deploy.load import Load, made_up_pool, new_session
from tests.deploy.tools import ROOT
from tests.support.processes import run
from tests.support.served import Served

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
PACKAGES = "import importlib.metadata as m, json; print(json.dumps({d.name: d.version for d in m.distributions()}))"


def pins(path):
    return dict(re.findall(r"^([\w.-]+)==([^;\s]+)", (ROOT / path).read_text(), re.MULTILINE))


def check_packages(listing):
    installed = {name.lower().replace("_", "-"): version for name, version in json.loads(listing).items()}
    assert installed.pop("evisift")
    assert installed.items() <= (pins("constraints.txt") | pins("deploy/images/cpu.txt")).items()
    assert installed.keys() >= {"onnxruntime", "faiss-cpu", "psycopg-binary"}
    assert not installed.keys() & {"torch", "transformers", "pytest", "pip"}


def screen(client):
    pool = made_up_pool(200)
    with Load(client, new_session(client, pool, "words"), pool.relevant) as load:
        load.wait_for_fresh()


def test_the_dockerfiles_install_steps_give_a_locked_working_install(tmp_path):
    context, prefix = tmp_path / "src", tmp_path / "opt"
    ignored = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    for name in exclude_paths(str(ROOT), ignored, "deploy/Dockerfile"):
        if (ROOT / name).is_file():
            (context / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, context / name)
    assert not {".git", ".venv", "tests"} & {path.name for path in context.iterdir()}
    # Compiling takes as long again, and proves nothing more. Despite its name, this variable holds `compile`.
    env = {**os.environ, "IMAGE": "cpu", "PIP_NO_COMPILE": "0"}
    steps = re.findall(r"^RUN (.*)", DOCKERFILE.split("\nFROM ")[1], re.MULTILINE)
    for step in steps:
        local = step.replace("/opt/evisift", str(prefix)).replace("python3 ", f"{sys.executable} ")
        run("sh", "-c", local, cwd=context, env=env)
    shutil.rmtree(context)

    check_packages(run(prefix / "bin/python", "-I", "-c", PACKAGES).stdout)
    with Served(tmp_path / "data", program=prefix / "bin/evisift") as served, served.client() as client:
        screen(client)
    shutil.rmtree(prefix)


def test_the_gpu_and_export_images_are_locked_and_only_the_export_has_torch():
    shared, gpu, export = pins("constraints.txt"), pins("deploy/images/gpu.txt"), pins("deploy/images/export.txt")
    assert gpu.keys() >= {"onnxruntime-gpu", "faiss-gpu"}
    assert gpu["onnxruntime-gpu"] == shared["onnxruntime"], "run deploy/images/lock.py"
    assert all(shared.get(name, version) == version for name, version in (gpu | export).items())
    extras = {path.stem: path.read_text().splitlines()[1] for path in (ROOT / "deploy/images").glob("*.txt")}
    assert extras == {"cpu": ".[cpu]", "gpu": ".[gpu]", "export": ".[cpu,export]"}


@pytest.fixture(scope="module")
def engine():
    if not os.environ.get("DOCKER_HOST") and not Path("/var/run/docker.sock").exists():
        pytest.skip("there is no Docker engine")
    try:
        client = docker.from_env(timeout=600)
    except docker.errors.DockerException:
        pytest.skip("no Docker engine answers")
    yield client
    client.close()


@pytest.fixture(scope="module")
def image(engine):
    built, _ = engine.images.build(path=str(ROOT), dockerfile="deploy/Dockerfile", rm=True)
    return built


def test_the_image_is_locked_and_does_not_run_as_root(engine, image):
    def output(*command):
        return engine.containers.run(image, entrypoint=list(command), remove=True, network_disabled=True)

    assert output("id", "-u").strip() == b"10001"
    check_packages(output("python", "-c", PACKAGES))


def test_the_image_screens_on_a_read_only_root_and_stops_cleanly(engine, image):
    key = secrets.token_hex(20)
    container = engine.containers.run(
        image,
        detach=True,
        read_only=True,
        cap_drop=["ALL"],
        tmpfs={"/tmp": "mode=1777", "/data": "uid=10001"},
        environment={"EVISIFT_FIRST_KEY": key, "HF_HUB_OFFLINE": "1"},
        ports={"50051/tcp": ("127.0.0.1", None)},
    )
    try:
        container.reload()
        with Client(f"127.0.0.1:{container.ports['50051/tcp'][0]['HostPort']}", api_key=key, timeout=120) as client:
            screen(client)
        container.stop(timeout=60)
        assert container.wait()["StatusCode"] == 0
    finally:
        container.remove(force=True)
