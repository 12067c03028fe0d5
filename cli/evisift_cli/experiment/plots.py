"""Learning curves and training times, like the paper's Figures 8 to 14."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from evisift_cli.experiment.summary import Row
from evisift_cli.experiment.trials import Protocol

_PANELS_ACROSS = 3
_DASHES: tuple[LineStyleType, ...] = ("-", "--", ":", "-.")


def plot_curves(rows: Sequence[Row], protocol: Protocol, path: Path) -> None:
    by_round = protocol is Protocol.PAPER
    figure = Figure(layout="constrained")
    for row, axes, colour, dashes in _lines(figure, rows):
        axes.plot(row.curve, color=colour, linestyle=dashes, linewidth=1.3)
    figure.supxlabel("round of 10 labels" if by_round else "% of the records read", fontsize=10)
    figure.supylabel("recall@10, held out" if by_round else "recall", fontsize=10)
    figure.savefig(path, dpi=100)


def plot_training_times(rows: Sequence[Row], path: Path) -> None:
    """The band is one standard deviation over trials."""
    figure = Figure(layout="constrained")
    for row, axes, colour, dashes in _lines(figure, rows):
        means, spreads = 1000 * np.reshape(row.train_seconds_by_round, (-1, 2)).T
        means[means <= 0] = np.nan
        axes.set_yscale("log")
        axes.plot(means, color=colour, linestyle=dashes, linewidth=1.3)
        # On a log scale the band must stay above zero.
        low = np.maximum(means - spreads, means / 4)
        axes.fill_between(np.arange(len(means)), low, means + spreads, color=colour, alpha=0.08, linewidth=0)
    figure.supxlabel("round", fontsize=10)
    figure.supylabel("training, ms", fontsize=10)
    figure.savefig(path, dpi=100)


def _lines(figure: Figure, rows: Sequence[Row]) -> Iterator[tuple[Row, Axes, str, LineStyleType]]:
    """A panel for each representation, a colour for each classifier and dashes for each sampler."""
    titles = list(dict.fromkeys(row.representation for row in rows))
    colours = {name: f"C{index}" for index, name in enumerate(dict.fromkeys(row.model.classifier for row in rows))}
    samplers = dict.fromkeys(row.model.sampler for row in rows)
    dashes = {name: _DASHES[index % len(_DASHES)] for index, name in enumerate(samplers)}
    down = -(-len(titles) // _PANELS_ACROSS)
    across = -(-len(titles) // down)
    figure.set_size_inches(2.8 * across + 2.2, 2.3 * down + 0.6)
    panels: dict[str, Axes] = {}
    for index, title in enumerate(titles, 1):
        first = panels.get(titles[0])
        panels[title] = axes = figure.add_subplot(down, across, index, sharex=first, sharey=first)
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    keys = [Line2D([], [], color=colour, label=name) for name, colour in colours.items()]
    keys += [Line2D([], [], color="black", linestyle=style, label=name) for name, style in dashes.items()]
    figure.legend(handles=keys, loc="outside right center", fontsize=8, frameon=False)
    for row in rows:
        yield row, panels[row.representation], colours[row.model.classifier], dashes[row.model.sampler]
