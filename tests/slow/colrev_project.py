"""CoLRev in an environment of its own, a project made with it, and a person at its prompts."""

import codecs
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
from filelock import FileLock

from tests.support.processes import eventually, run

ROOT = Path(__file__).resolve().parents[2]
PLUGIN = ROOT / "integrations/colrev"
CONSTRAINTS = Path(__file__).with_name("colrev_constraints.txt")
# `colrev init` needs these. CoLRev ships them in its wheel, but would clone its repository to install them.
BUNDLED_PACKAGES = ["blank", "files_dir"]
PROMPT_END = "(q)uit] "


def install_colrev():
    """The folder of its programs. The environment is kept between runs; the client and the plug-in are always fresh."""
    recipe = [sys.executable, sys.version, *BUNDLED_PACKAGES, CONSTRAINTS.read_text()]
    recipe += [(folder / "pyproject.toml").read_text() for folder in (ROOT, PLUGIN)]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "evisift-tests"
    cache.mkdir(parents=True, exist_ok=True)
    folder = cache / "colrev"
    stamp, digest = folder / "recipe", hashlib.sha256("\n".join(recipe).encode()).hexdigest()

    def install(*arguments):
        python = folder / "bin/python"
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *arguments, cwd=cache)

    with FileLock(cache / "colrev.lock"):
        if stamp.exists() and stamp.read_text() == digest:
            install("--no-deps", "--force-reinstall", ROOT, PLUGIN)
        else:
            shutil.rmtree(folder, ignore_errors=True)
            run(sys.executable, "-m", "venv", "--without-pip", folder)
            install("--constraint", CONSTRAINTS, ROOT, PLUGIN)
            [packages] = folder.glob("lib/*/site-packages/colrev/packages")
            install("--no-deps", *(packages / name for name in BUNDLED_PACKAGES))
            stamp.write_text(digest)
    return folder / "bin"


class Project:
    def __init__(self, programs, home, **variables):
        self.programs, self.home, self.folder = programs, home, home / "review"
        self.bib = self.folder / "data/records.bib"
        self.variables = {
            "HOME": str(home),
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "PYTHONUTF8": "1",
            # CoLRev clones its repository when it misses a package. That should fail, not reach the network.
            "GIT_ALLOW_PROTOCOL": "file",
            # Nothing listens here. CoLRev then goes on without Docker, and leaves a real daemon alone.
            "DOCKER_HOST": f"unix://{home}/no-docker",
            **variables,
        }

    def init(self):
        self.folder.mkdir()
        (self.home / ".gitconfig").write_text("[user]\nname = Ana Tester\nemail = ana@example.org\n")
        self.colrev("init", "--type", "colrev.blank", "--light")

    def copy(self, home, **variables):
        shutil.copytree(self.home, home)
        return Project(self.programs, home, **variables)

    def run(self, *command):
        done = run(*command, cwd=self.folder, env=self.variables, stdin=subprocess.DEVNULL)
        return done.stdout + done.stderr

    def colrev(self, *arguments):
        return self.run("colrev", *arguments)

    def commit(self, message):
        """Without pre-commit, which would build an environment for the hooks. `check` runs the one that judges."""
        self.run("git", "-c", f"core.hooksPath={os.devnull}", "commit", "--all", "--message", message)

    def check(self):
        assert self.run("git", "status", "--porcelain") == ""
        assert "Everything ok" in self.run("colrev-hooks-check")

    def add_search(self, name, rows):
        """Stands in for search, load, prep and dedupe, which need authors, years and online databases."""
        with self.bib.open("a", encoding="utf-8") as file:
            for key, row in rows.items():
                fields = {"colrev_origin": f"{name}.bib/{key};", "colrev_status": "md_processed", **row}
                lines = [f"   {field} = {{{' '.join(value.split())}}},\n" for field, value in fields.items() if value]
                file.write(f"@article{{{key},\n{''.join(lines)}}}\n\n")
        self.commit(f"Add the search {name}")

    def edit_record(self, key, old, new):
        before, start, after = self.bib.read_text(encoding="utf-8").partition(f"@article{{{key},")
        self.bib.write_text(before + start + after.replace(old, new, 1), encoding="utf-8")
        self.commit(f"Edit {key}")

    def configure(self, **changes):
        path = self.folder / "settings.json"
        settings = json.loads(path.read_text())
        settings["prescreen"]["prescreen_package_endpoints"][-1].update(changes)
        path.write_text(json.dumps(settings, indent=4))
        self.commit("Change the prescreen")

    @property
    def session(self):
        settings = json.loads((self.folder / "settings.json").read_text())
        return f"sessions/{settings['prescreen']['prescreen_package_endpoints'][-1]['session_id']}"

    def states(self):
        """Each record's status, followed by its reason for exclusion if it has one."""
        entries = re.findall(r"^@article\{(\w+),\n(.*?)^\}", self.bib.read_text(encoding="utf-8"), re.M | re.S)
        field = re.compile(r"^ +(?:colrev_status|prescreen_exclusion) += \{(.*)\}", re.M)
        return {key: ": ".join(field.findall(body)) for key, body in entries}

    def ids_in(self, state):
        return {key for key, found in self.states().items() if found == state}


class Sitting:
    """A running `colrev prescreen`. `screen` is what it has printed since the last answer."""

    def __init__(self, project, *arguments):
        self.process = subprocess.Popen(
            ["colrev", "prescreen", *arguments],
            cwd=project.folder,
            env=project.variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self.answered = []
        self._read_to_prompt()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with self.process:
            self.process.kill()

    @property
    def record_id(self):
        """The record that is being asked about, if any."""
        shown = re.search(r"^--- (\w+) ", self.screen, re.M)
        return shown and shown[1]

    def type(self, answer):
        self.process.stdin.write(f"{answer}\n".encode())
        self._read_to_prompt()

    def decide(self, relevant_ids, count=sys.maxsize):
        """As the review's authors did, until something else is asked."""
        while count and (key := self.record_id):
            self.answered.append(key)
            self.type("y" if key in relevant_ids else "n")
            count -= 1

    def signal(self, number):
        # Python overlooks a signal that lands between its prompt and its read. No person is that quick.
        time.sleep(0.3)
        eventually(lambda: psutil.Process(self.process.pid).status() == psutil.STATUS_SLEEPING)
        self.process.send_signal(number)
        self._read_to_prompt()

    def _read_to_prompt(self):
        decoder, self.screen = codecs.getincrementaldecoder("utf-8")(), ""
        while not self.screen.endswith(PROMPT_END) and (data := self.process.stdout.read(2**16)):
            self.screen += decoder.decode(data)
        assert "Traceback" not in self.screen, self.screen
