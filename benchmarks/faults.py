"""Injects seeded faults into a cluster under load, and checks the history of every call. See docs/faults.md.

    python benchmarks/faults.py --out faults --faults 1000 --rounds 6 --jobs 3

Each round leaves its logs, history and result in a folder of --out. The report adds up all the rounds that are there.
It needs Linux and PostgreSQL's server programs, and for a full disk the right to mount a tmpfs.
"""

import argparse
import json
import math
import multiprocessing
import resource
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.campaign.checker import coverage, violations
from benchmarks.campaign.faults import KINDS
from benchmarks.campaign.history import History
from benchmarks.campaign.planted import BUGS
from benchmarks.campaign.rounds import run_round
from benchmarks.campaign.upgrade import UPGRADE

EVERY_KIND = [*KINDS, UPGRADE]
_HISTORY, _RESULT = "history.json.gz", "result.json"


def play(options, seed):
    # So that the cluster and its mounts are removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    folder, began = options.out / f"round-{seed}", time.time()
    folder.mkdir(parents=True)
    count = math.ceil(options.faults / options.rounds)
    with tempfile.TemporaryDirectory() as scratch:
        history, skipped = run_round(folder, Path(scratch), seed, count, options.kinds, options.plant)
    history.save(folder / _HISTORY)
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    cost = {"seconds": time.time() - began, "cpu_seconds": sum(each.ru_utime + each.ru_stime for each in used)}
    (folder / _RESULT).write_text(json.dumps({"skipped": skipped, **cost}))
    check(folder)


def check(folder):
    history, result = History.load(folder / _HISTORY), json.loads((folder / _RESULT).read_text())
    times = [(fault.kind, fault.seconds_to_fresh) for fault in history.faults if fault.seconds_to_fresh is not None]
    result |= {"violations": violations(history), "coverage": coverage(history), "times": times}
    (folder / _RESULT).write_text(json.dumps(result, indent=1))


def report(out):
    """Returns the number of violations."""
    results = {path.parent.name: json.loads(path.read_text()) for path in sorted(out.glob(f"*/{_RESULT}"))}
    times, seen, broken = defaultdict(list), Counter(), 0
    for name, result in results.items():
        seen.update(result["coverage"])
        for kind, seconds in result["times"]:
            times[kind].append(seconds)
        for kind, reason in result["skipped"].items():
            print(f"{name} skipped '{kind}': {reason}.")
        for invariant, found in result["violations"].items():
            print(f"{name} broke '{invariant}' {len(found)} times. The first: {found[0]}")
            broken += len(found)
    print("\n| fault | count | median seconds | worst |\n| --- | ---: | ---: | ---: |")
    for kind in filter(times.get, EVERY_KIND):
        print(f"| {kind} | {len(times[kind])} | {statistics.median(times[kind]):.1f} | {max(times[kind]):.1f} |")
    print("\nChecked:", ", ".join(f"{count:,} {what}" for what, count in seen.items()))
    minutes, cpu = (sum(result[key] for result in results.values()) / 60 for key in ("seconds", "cpu_seconds"))
    print(f"The {len(results)} rounds took {minutes:.0f} minutes together, and {cpu:.0f} of CPU.")
    print(f"{sum(map(len, times.values())):,} faults, {broken:,} violations.")
    return broken


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--faults", type=int, default=1000, help="in all the rounds")
    parser.add_argument("--rounds", type=int, default=6, help="each has a new cluster and starts with its upgrade")
    parser.add_argument("--jobs", type=int, default=1, help="rounds at once; each takes about 2 GB")
    parser.add_argument("--seed", type=int, default=1, help="of the first round; the others count on from it")
    parser.add_argument("--kinds", nargs="+", choices=EVERY_KIND, default=EVERY_KIND, metavar="KIND")
    parser.add_argument("--plant", nargs="+", choices=BUGS, default=[], help="bugs for the checker to find")
    parser.add_argument("--check", action="store_true", help="run nothing, and check the stored histories again")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.rounds)
    if options.plant and UPGRADE in options.kinds:
        # The bugs fit only today's code.
        options.kinds = [kind for kind in options.kinds if kind != UPGRADE]
    if options.check:
        if not (histories := sorted(options.out.glob(f"*/{_HISTORY}"))):
            parser.error(f"{options.out} holds no round.")
        for history in histories:
            check(history.parent)
    else:
        if min(options.faults, options.rounds, options.jobs) < 1:
            parser.error("--faults, --rounds and --jobs must be at least 1.")
        if taken := [seed for seed in seeds if (options.out / f"round-{seed}").exists()]:
            parser.error(f"{options.out} has round {taken[0]} already. Choose another --seed or --out.")
        with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
            list(pool.map(partial(play, options), seeds))
    sys.exit(bool(report(options.out)))


if __name__ == "__main__":
    main()
