"""Whatever is done to a file, a reader gives valid records or a clear refusal."""

import gzip
import io
import random
import zipfile
from dataclasses import astuple
from pathlib import Path

import pytest

from evisift.internal.references import read_bytes, write_records
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

SAMPLES = {path.name: path.read_bytes() for path in sorted(Path(__file__).with_name("samples").glob("[pe]*"))}
PIECES = [bytes([byte]) for byte in b"\"{}<>&\\\n\r\t ,;=@%$#-[]0'\0\xff"]
PIECES += [rb"\ud800", rb"\u0000", b"&#0;", b"&#xD800;", b"ER  - ", b"<![CDATA[", b"@a{", b'="', b"<i>", "²".encode()]


def mutated(content, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice([0, 1, 5, 50, len(content)])
        piece = rng.choice([b"", rng.choice(PIECES), rng.randbytes(2), content[start:end] * 2])
        content = content[:start] + piece + content[end:]
    return content


def check(content):
    """Returns how many records were read."""
    try:
        result = read_bytes(content, "mutant")
    except InvalidInputError as error:
        message = str(error)
    else:
        records = [entry.record for entry in result.entries]
        assert len({record.record_id for record in records}) == len(records)
        assert records or result.skipped or result.warnings
        for record in records:
            assert 0 < len(record.record_id) <= limits.ID_CHARS
            assert record.title.strip() or record.abstract.strip()
            assert b"\0" not in all_text(astuple(record)).encode()
        return len(records)
    assert message.encode().startswith(b"mutant ")
    return 0


def all_text(value):
    return value if isinstance(value, str) else "".join(map(all_text, value))


@pytest.mark.parametrize("name", SAMPLES)
def test_mutated_text(name):
    rng = random.Random(name)

    assert sum(check(mutated(SAMPLES[name], rng)) for _ in range(150)) > 75


def test_mutated_archives():
    rng, out = random.Random(0), io.BytesIO()
    write_records("xlsx", read_bytes(SAMPLES["papers.ris"]).entries, out)
    with zipfile.ZipFile(out) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    read_count = 0
    for _ in range(100):
        check(mutated(gzip.compress(SAMPLES["papers.ris"], mtime=0), rng))
        victim, mutant = rng.choice(sorted(members)), io.BytesIO()
        with zipfile.ZipFile(mutant, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), mutated(content, rng) if name == victim else content)
        read_count += check(mutant.getvalue())
        check(mutated(mutant.getvalue(), rng))

    assert read_count > 20


@pytest.mark.parametrize("name", SAMPLES)
def test_long_runs_of_one_piece(name):
    rng, content = random.Random(name), SAMPLES[name]
    for piece in PIECES:
        at = rng.randrange(len(content))
        check(content[:at] + piece * (30_000 // len(piece)) + content[at:])
