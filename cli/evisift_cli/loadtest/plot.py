"""Each vote's latency over the test, and the tail of their distribution."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from evisift_cli.loadtest.calls import Observations

_TICKS = {"p50": 2, "p90": 10, "p99": 100, "p99.9": 1000}


def plot(seen: Observations, title: str, path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    over_time = figure.add_subplot(1, 3, (1, 2), xlabel="seconds", ylabel="ms", yscale="log")
    tail = figure.add_subplot(1, 3, 3, xlabel="percentile", xscale="log", sharey=over_time)
    series = {"vote to fresh ranking": seen.fresh, "vote acknowledged": seen.acknowledged}
    for label, timings in series.items():
        at, seconds = np.reshape(timings, (-1, 2)).T
        over_time.plot(at, 1000 * seconds, ".", markersize=3, alpha=0.6, label=label, rasterized=True)
        # At x, one vote in x was at least this slow.
        tail.plot(len(seconds) / np.arange(len(seconds), 0, -1), 1000 * np.sort(seconds))
    if failed_at := [failure.at for failure in seen.failures]:
        along_the_top = over_time.get_xaxis_transform()
        over_time.plot(failed_at, [0.98] * len(failed_at), "x", color="C3", transform=along_the_top, label="error")
    over_time.yaxis.set_major_formatter("{x:,g}")
    tail.set_xticks(list(_TICKS.values()), list(_TICKS))
    tail.set_xticks([], minor=True)
    for axes in (over_time, tail):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.suptitle(title, fontsize=10)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, markerscale=2)
    figure.savefig(path, dpi=110)
