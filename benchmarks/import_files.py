"""Time and memory of reading and deduplicating a large RIS file, beside rispy, which only reads it.

    EVISIFT_TEST_DATA=FOLDER python benchmarks/import_files.py [--quick]

The records are made up from halves of real titles and abstracts. A fifth are copies as another database would list
them. One in twenty is a near miss: another record's title and authors, at a conference.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from evisift.internal.references import Entry, read_file, write_records
from evisift.internal.session.records import Record

RISPY = "import rispy, sys; rispy.load(open(sys.argv[1], encoding='utf-8'))"


def made_up(count: int, real: list[Record]) -> Iterator[Record]:
    """An id is `publication.copy`, which tells the true groups."""
    rng = random.Random(0)
    names = sorted({word for record in real for word in record.title.title().split() if word.isalpha() and word[3:]})
    rng.shuffle(names)
    originals: list[Record] = []
    for number in range(count):
        draw = rng.random() if originals else 1
        if draw < 0.2:
            yield _listed_elsewhere(rng.choice(originals), number, rng)
            continue
        first, second = rng.sample(real, 2)
        year, journal, page = rng.randint(1995, 2025), int(2000 * rng.random() ** 3), rng.randint(1, 2000)
        record = Record(
            f"{number}.0",
            _halves(first.title, second.title),
            _halves(first.abstract, second.abstract),
            tuple(rng.sample(names, 10)),
            # A few family names are very common.
            tuple(f"{names[int(len(names) * rng.random() ** 4)]}, A." for _ in range(rng.randint(1, 9))),
            str(year),
            f"Journal of {names[journal]} {names[-journal]}",
            str(year - 1990 + journal % 40),
            str(rng.randint(1, 12)),
            f"{page}-{page + rng.randint(2, 12)}",
            f"10.5555/{number}" if rng.random() < 0.7 else "",
            extra_fields=(("AD", " ".join(rng.sample(names, 12))), ("SN", "0000-0000"), ("LA", "English")),
        )
        if draw < 0.25:
            paper = rng.choice(originals)
            record = replace(record, title=paper.title, authors=paper.authors, pages=f"S{page}")
        originals.append(record)
        yield record


def _halves(first: str, second: str) -> str:
    start, end = first.split(), second.split()
    return " ".join(start[: len(start) // 2 + 1] + end[len(end) // 2 :])


def _listed_elsewhere(record: Record, number: int, rng: random.Random) -> Record:
    return replace(
        record,
        record_id=record.record_id.replace(".0", f".{number}"),
        title=rng.choice([record.title.upper(), f"{record.title}. [Review]", record.title]),
        authors=tuple(author.replace(", A.", " A") for author in record.authors),
        journal=record.journal.replace("Journal of", "J"),
        pages=rng.choice([record.pages, record.pages.partition("-")[0], ""]),
        doi=rng.choice([record.doi, ""]),
    )


def write_search(path: Path, count: int, reviews: list[Path]) -> None:
    real = [entry.record for review in reviews for entry in read_file(review).entries if entry.record.title]
    with path.open("wb") as file:
        write_records("ris", map(Entry, made_up(count, real)), file)


def measured(*command: str | Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak MB of a process of its own."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6


def accuracy(result: Path) -> tuple[float, int]:
    """Sensitivity, and the number of false merges."""
    publications, count, found, false = set(), 0, 0, 0
    with result.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            publication = row["record_id"].partition(".")[0]
            publications.add(publication)
            count += 1
            if row["duplicate_of"]:
                is_true = row["duplicate_of"].partition(".")[0] == publication
                found, false = found + is_true, false + (not is_true)
    return found / (count - len(publications)), false


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="1,000 and 10,000 records only")
    sizes = (1_000, 10_000) if parser.parse_args().quick else (10_000, 30_000, 100_000)
    reviews = sorted(Path(os.environ.get("EVISIFT_TEST_DATA", ""), "reviews").glob("*.csv.gz"))
    if not reviews:
        sys.exit("Set EVISIFT_TEST_DATA to a folder that has reviews/*.csv.gz.")
    evisift = Path(sys.executable).with_name("evisift")
    print("| records | file MB | seconds | CPU s | CPU µs a record | peak MB | CPU ÷ rispy's | found | false merges |")
    print("| --- " * 9 + "|")
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "search.ris"), Path(folder, "result.jsonl")
        for size in sizes:
            # In another process, since a child's peak memory starts at its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_search, source, size, reviews[::3]).result()
            seconds, cpu, peak = measured(evisift, "convert", source, "--out", result, "--mark-duplicates")
            ratio = f"{cpu / measured(sys.executable, '-c', RISPY, source)[1]:.1f}" if find_spec("rispy") else "not run"
            found, false = accuracy(result)
            # Or the next run would read it first, looking for decisions to protect.
            result.unlink()
            print(
                f"| {size:,} | {source.stat().st_size / 1e6:.0f} | {seconds:.1f} | {cpu:.1f} | {cpu / size * 1e6:.0f} "
                f"| {peak:.0f} | {ratio} | {found:.3f} | {false} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
