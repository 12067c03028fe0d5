"""The ranking tables and curves of benchmarks/ranking.py. Runs come as {review: [Run]}."""

import math

import numpy as np
from matplotlib.figure import Figure

from evisift_cli.simulation import figures


def print_table(headings, rows):
    for cells in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)


def _ours(runs):
    """A row of (loss, WSS@95) for each review."""
    scored = ([(figures.loss(run.labels), figures.wss(run.labels, 0.95)) for run in each] for each in runs.values())
    return np.array([np.mean(each, axis=0) for each in scored])


def _theirs(runs, peer, starts=None):
    return np.array([np.mean([(run["loss"], run["wss95"]) for run in peer[name][:starts]], axis=0) for name in runs])


def _summary(name, ours, theirs=None):
    wins = "" if theirs is None else f"{np.count_nonzero(ours[:, 0] < theirs[:, 0])} of {len(ours)}"
    return name, f"{ours[:, 0].mean():.4f}", f"{ours[:, 1].mean():.4f}", wins


_SUMMARY_HEADINGS = "model", "loss", "WSS@95", "lower loss than ASReview"


def print_ranking(from_known, from_question, peer):
    theirs = _theirs(from_known, peer)
    rows = [
        _summary("ASReview 3.0.8, from two known records", theirs),
        _summary("evisift, from the same two", _ours(from_known), theirs),
        _summary("evisift, from the question alone", _ours(from_question), theirs),
    ]
    print_table(_SUMMARY_HEADINGS, rows)


def print_fields(with_prior, without_prior, peer):
    """For the reviews that were also screened without the prior."""
    theirs = _theirs(without_prior, peer)
    rows = [
        _summary(f"ASReview, on the {len(theirs)} reviews outside medicine", theirs),
        _summary("evisift", _ours({name: with_prior[name] for name in without_prior}), theirs),
        _summary("evisift without the prior", _ours(without_prior), theirs),
    ]
    print_table(_SUMMARY_HEADINGS, rows)


def print_ablation(ablation, peer):
    rows = [_summary(name, _ours(runs), _theirs(runs, peer, starts=1)) for name, runs in ablation.items()]
    print_table(_SUMMARY_HEADINGS, rows)


def print_reviews(runs, peer):
    rows = []
    for (name, each), ours, theirs in zip(runs.items(), _ours(runs), _theirs(runs, peer), strict=True):
        sizes = f"{len(each[0].labels):,}", each[0].labels.sum()
        cells = (f"{figure:.3f}" for figure in (ours[0], theirs[0], ours[1], theirs[1]))
        rows.append((ours[0] - theirs[0], (name, *sizes, *cells)))
    headings = "review", "records", "relevant", "loss", "ASReview's", "WSS@95", "ASReview's"
    print_table(headings, [row for _, row in sorted(rows, reverse=True)])


def save_curves(runs, peer, path):
    columns = 6
    rows = math.ceil(len(runs) / columns)
    figure = Figure(figsize=(12, 1.7 * rows + 0.8), layout="constrained")
    panels = figure.subplots(rows, columns, sharex=True, sharey=True).flat
    for panel, name in zip(panels, sorted(runs), strict=False):
        panel.axhline(95, color="0.8", linewidth=0.8)
        for run in runs[name]:
            read = np.linspace(0, 100, len(run.labels) + 1)
            recall = np.append(0, 100 * np.cumsum(run.labels) / run.labels.sum())
            (curve,) = panel.plot(read, recall, color="tab:blue", linewidth=1)
        reached = [100 * (0.95 - run["wss95"]) for run in peer[name]]
        (marks,) = panel.plot(reached, [95] * len(reached), "x", color="tab:orange")
        panel.set_title(name, fontsize=9)
    for unused in figure.axes[len(runs) :]:
        unused.set_visible(False)
    figure.legend([curve, marks], ["evisift", "where ASReview reaches 95%"], loc="outside upper center", ncols=2)
    figure.supxlabel("records read, %")
    figure.supylabel("recall, %")
    figure.savefig(path, dpi=80)
