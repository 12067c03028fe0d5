"""A dual review goes from Rayyan through a gateway to the real ASReview, and comes back."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from evisift import FileFormat
from tests.support.gateway import RunningGateway
from tests.support.processes import run
from tests.support.screening import EXCLUDE, INCLUDE, new_session, states, vote

HERE = Path(__file__).parent
CONSTRAINTS = HERE / "asreview_constraints.txt"
OVERRULED = (
    "TY  - JOUR\nID  - old\nTI  - Naps\nPY  - 2020\nN1  - ASReview_relevant\nN1  - evisift pmid: 99000001\nER  - \n"
)
LABELS = {"included": 1, "excluded": 0}


@pytest.fixture(scope="module")
def python():
    """ASReview's own environment, which is kept between runs."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "evisift-tests"
    cache.mkdir(parents=True, exist_ok=True)
    folder, recipe = cache / "asreview", f"{sys.executable}\n{sys.version}\n{CONSTRAINTS.read_text()}"
    with FileLock(cache / "asreview.lock"):
        if not ((folder / "recipe").exists() and (folder / "recipe").read_text() == recipe):
            shutil.rmtree(folder, ignore_errors=True)
            run(sys.executable, "-m", "venv", "--without-pip", folder)
            install = ["install", "--no-compile", "--constraint", CONSTRAINTS, "asreview"]
            run(sys.executable, "-m", "pip", "--python", folder / "bin/python", *install, cwd=cache)
            (folder / "recipe").write_text(recipe)
    return folder / "bin/python"


@pytest.fixture
def client(tmp_path):
    with RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}") as gateway, gateway.client() as opened:
        yield opened


def standing(client, session):
    votes = client.list_votes(session, standing_only=True)
    return sorted((each.record_id, each.reviewer, each.decision, [*each.reasons], each.adjudicating) for each in votes)


def test_no_label_changes_on_the_way_to_asreview_and_back(python, client, tmp_path):
    session = new_session(client, votes_per_record=2)
    client.import_file(session, HERE.parent / "core/references/moving/rayyan_team.csv")
    (tmp_path / "old.ris").write_text(OVERRULED)
    client.import_file(session, tmp_path / "old.ris")
    vote(client, session, "Fen", "old", EXCLUDE, note="It was ASReview_relevant")
    vote(client, session, "lead", "old", EXCLUDE, adjudicating=True)
    records = {each.record.record_id: each.record for each in client.list_records(session)}
    vote(client, session, "lead", [*records][1], INCLUDE, adjudicating=True)
    before = states(client, session)
    assert [*before.values()] == ["included", "included", "pending", "conflict", "unseen", "excluded"]

    files = [tmp_path / f"review.{suffix}" for suffix in ("csv", "xlsx", "ris")]
    for path in files:
        client.export_records(session, path, FileFormat.Value(f"FILE_FORMAT_{path.suffix[1:].upper()}"))
    said = subprocess.run(
        [python, "-I", HERE / "asreview_user.py", "Naps", *files], capture_output=True, text=True, cwd=tmp_path
    )
    assert said.returncode == 0, said.stderr
    labels = {records[record_id].title: LABELS.get(state) for record_id, state in before.items()}
    assert json.loads(said.stdout.splitlines()[-1]) == {path.name: labels for path in files}

    unchanged, changed = (sorted(tmp_path.glob(f"{stem}.*.*")) for stem in ("review", "changed"))
    assert len(unchanged) == len(changed) == 8
    for path in unchanged:
        copy = new_session(client, votes_per_record=2)
        client.import_file(copy, path)
        assert (states(client, copy), standing(client, copy)) == (before, standing(client, session)), path.name
        again = client.import_file(session, path)
        assert (again.added_count, again.decision_count) == (0, 0), path.name
    for path in changed:
        copy = new_session(client, votes_per_record=2)
        client.import_file(copy, path)
        assert states(client, copy) == before | {"old": "included"}, path.name
