"""Made-up files in layouts that real exports have. expected.json says what each once did wrong."""

import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from evisift.internal.references import read_bytes
from evisift.internal.references.duplicates import DuplicateIndex

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
TABLES = [name for name in EXPECTED if name.endswith(".csv") or name.startswith("wos_tab")]
SAVED_AS = {
    "utf-8": str.encode,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def case(name):
    return (CASES / name).read_text(encoding="utf-8-sig")


def assert_right(name, content):
    result, expected = read_bytes(content), EXPECTED[name]
    assert (len(result.entries), result.skipped) == (expected["records"], [])
    index, groups = DuplicateIndex(), {}
    for position, (entry, fields) in enumerate(zip(result.entries, expected["expect"], strict=True)):
        record, wanted = entry.record, dict(fields)
        assert wanted.pop("abstract_has", "") in record.abstract
        assert wanted.pop("abstract_lacks", "\0") not in record.abstract
        assert json.loads(json.dumps({key: getattr(record, key) for key in wanted})) == wanted
        group = position if (found := index.match_and_add(position, record).group) is None else found
        groups.setdefault(group, []).append(position)
    assert list(groups.values()) == expected.get("groups", [[at] for at in range(expected["records"])])


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_is_read_rightly(name, saved_as):
    assert_right(name, SAVED_AS[saved_as](case(name)))


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("name", TABLES)
def test_each_table_is_read_rightly_after_a_spreadsheet_has_saved_it(name, delimiter):
    lines = case(name).splitlines()
    rows = list(csv.reader(lines)) if name.endswith(".csv") else [line.split("\t") for line in lines]
    if delimiter == "xlsx":
        workbook, out = Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        workbook.save(out)
        assert_right(name, out.getvalue())
    else:
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        assert_right(name, text.getvalue().encode("utf-8-sig"))


@pytest.mark.parametrize("name", ["cnki_estudy.txt", "cnki_table.csv"])
def test_cnki_in_gbk(name):
    assert_right(name, case(name).encode("gbk"))
