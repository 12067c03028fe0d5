"""A file that the first release imported adds nothing when it comes again, though more of it is now understood."""

import json
from pathlib import Path

import pytest

from evisift import FileFormat, Record
from tests.support.gateway import RunningGateway
from tests.support.screening import new_session

CASES = Path(__file__).parent.parent / "core/references/cases"
AS_READ = json.loads((Path(__file__).with_name("first") / "cases_as_read.json").read_text(encoding="utf-8"))
# The records that the first release lost, or ran together.
LOST = {"who_ictrp.xml": 2, "wos_tab_quote_and_trailing_tab.txt": 1, "wos_tab_unpaired_quotes.txt": 3}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('store') / 'a.db'}") as gateway, gateway.client() as made:
        yield made


def filled(client, records):
    session = new_session(client, [])
    for each in records:
        extras = [{"name": name, "value": value} for name, value in each.get("extra_fields", ())]
        client.add_records(session, [Record(**each | {"extra_fields": extras})])
    return session


@pytest.mark.parametrize("name", AS_READ)
def test_importing_again_adds_only_what_was_lost_and_our_export_adds_nothing(client, name, tmp_path):
    session = filled(client, AS_READ[name])

    assert client.import_file(session, CASES / name).added_count == LOST.get(name, 0)
    assert client.import_file(session, CASES / name).added_count == 0
    for suffix in ("csv", "ris", "xlsx", "jsonl"):
        client.export_records(session, tmp_path / f"ours.{suffix}", FileFormat.Value(f"FILE_FORMAT_{suffix.upper()}"))
        assert client.import_file(session, tmp_path / f"ours.{suffix}").added_count == 0


@pytest.mark.parametrize(
    "change", [("Fenlowe, Cora", "Li, Cora"), ("VL  - 58", "VL  - 5"), ("is common", "is not common")]
)
def test_an_entry_that_says_something_else_is_added(client, tmp_path, change):
    session = filled(client, AS_READ["ris_markup.ris"])
    (tmp_path / "other.ris").write_text((CASES / "ris_markup.ris").read_text().replace(*change))

    assert client.import_file(session, tmp_path / "other.ris").added_count == 1
