"""Damages reference files at random, and checks that each reading ends in valid records or a clear refusal.

    python benchmarks/fuzz_readers.py [--seconds N] [--seed N]

It starts from the tests' files and, with EVISIFT_TEST_DATA, the real exports. Each input that fails is saved.
"""

import argparse
import os
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.core.references.test_awkward_text import WRITERS
from tests.core.references.test_cases import CASES
from tests.core.references.test_mutations import SAMPLES, check, mutated

MOST_BYTES, SLOW_SECONDS = 20_000, 5


def starting_files():
    exports = Path(os.environ.get("EVISIFT_TEST_DATA", "")) / "exports"
    written = [write([("Naps", "They help."), ("Stairs", "They tire.")]) for write in WRITERS.values()]
    found = [path.read_bytes()[:MOST_BYTES] for path in sorted([*CASES.iterdir(), *exports.glob("*")])]
    return [*SAMPLES.values(), *found, *(each if isinstance(each, bytes) else each.encode() for each in written)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    files, rng, end = starting_files(), random.Random(flags.seed), time.monotonic() + flags.seconds
    runs = with_records = failures = 0
    while time.monotonic() < end:
        content, started = mutated(rng.choice(files), rng), time.process_time()
        runs += 1
        try:
            with_records += bool(check(content))
            assert time.process_time() - started < SLOW_SECONDS, "It took too long."
        except Exception:
            failures += 1
            with tempfile.NamedTemporaryFile(prefix="evisift-fuzz-", delete=False) as saved:
                saved.write(content)
            print(saved.name, traceback.format_exc(limit=-2), file=sys.stderr)
    print(f"{runs:,} files from {len(files)}: {with_records:,} gave records, and {failures:,} failed.")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
