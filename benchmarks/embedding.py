"""Times the embedder beside sentence-transformers, on real abstracts at the same length limit.

    EVISIFT_TEST_DATA=... python benchmarks/embedding.py [--quick] [--device cuda] [--encoder NAME]

evisift runs as a server would, cache writes included. sentence-transformers runs in fp32 with its default batches and
every core. They take turns on the same texts, so that noise falls on both. Loading and exporting are not timed.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from evisift.internal.references import read_file
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift_embedder.catalog import BUILTIN
from evisift_embedder.main import local_embedder

PEER_MODELS = {"minilm": "sentence-transformers/all-MiniLM-L6-v2", "bert": "google-bert/bert-base-uncased"}
# Texts in a round: several of the peer's batches, so that it too gains from sorting by length.
TEXTS = {"cpu": {"minilm": 320, "bert": 96}, "cuda": {"minilm": 4096, "bert": 4096}}
ROUNDS = {"minilm": 3, "bert": 2}
REVIEWS = ["clef2017-cd009551", "clef2017-cd009372", "cohen-adhd", "nagtegaal-2019", "appenzeller-herzog-2020"]


def real_texts(folder):
    entries = [entry for name in REVIEWS for entry in read_file(folder / f"reviews/{name}.csv.gz").entries]
    texts = sorted({record_text(entry.record.title, entry.record.abstract) for entry in entries})
    random.Random(0).shuffle(texts)
    return texts


def timed(function, *arguments):
    """The result, and (seconds on the clock, CPU seconds)."""
    started = np.array([time.perf_counter(), time.process_time()])
    result = function(*arguments)
    return result, np.array([time.perf_counter(), time.process_time()]) - started


def cosines(ours, theirs):
    return (ours * theirs).sum(axis=1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)


def measure(name, device, pool, quick, scratch):
    from sentence_transformers import SentenceTransformer

    embedder, job = local_embedder(encoders=[name], device=device, data_dir=scratch), Job("benchmark", "timed", name)
    embedder.embed(job, [Text(text) for text in pool[-4:]])
    (status,) = embedder.describe()
    peer = SentenceTransformer(PEER_MODELS[name], device=status.device)
    peer.max_seq_length = BUILTIN[name].max_tokens
    peer.encode(pool[-4:])

    size, rounds = TEXTS[status.device][name] // (4 if quick else 1), 1 if quick else ROUNDS[name]
    our_seconds, their_seconds, agreement = 0, 0, []
    for number in range(rounds):
        texts = random.Random(number).sample(pool, size)
        # A new tenant finds nothing in the cache.
        ours, seconds = timed(embedder.embed, replace(job, tenant=f"round {number}"), [Text(text) for text in texts])
        our_seconds += seconds
        theirs, seconds = timed(peer.encode, texts)
        their_seconds += seconds
        agreement.extend(cosines(ours, theirs))
    alone = np.array([embedder.embed(replace(job, tenant="alone"), [Text(text)])[0] for text in texts[:8]])

    on_clock, in_cpu = their_seconds / our_seconds
    return [
        f"{name}, {peer.max_seq_length} tokens",
        f"{status.device}, {status.precision}",
        f"{size * rounds / our_seconds[0]:.1f}",
        f"{size * rounds / their_seconds[0]:.1f}",
        f"{on_clock:.2f}",
        f"{in_cpu:.2f}",
        f"{np.mean(agreement):.4f} ({np.min(agreement):.4f})",
        f"{np.abs(alone - ours[:8]).max():.1g}",
    ]


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="one short round")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--encoder", choices=PEER_MODELS, action="append")
    options = parser.parse_args()
    if not (folder := os.environ.get("EVISIFT_TEST_DATA")):
        sys.exit("Set EVISIFT_TEST_DATA to the folder of real reviews.")
    pool = real_texts(Path(folder))

    import joblib
    import torch

    # The embedder uses every core whatever OMP_NUM_THREADS says, so the peer must too.
    torch.set_num_threads(joblib.cpu_count())
    header = ["encoder", "device", "evisift, texts/s", "sentence-transformers, texts/s", "ratio", "ratio in CPU time"]
    header += ["mean (least) cosine to fp32", "largest change when embedded alone"]
    print_row(header)
    print_row(["---"] * len(header))
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.encoder or PEER_MODELS:
            print_row(measure(name, options.device, pool, options.quick, scratch))


if __name__ == "__main__":
    main()
