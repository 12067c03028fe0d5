"""An experiment's results, as Markdown and as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from evisift.internal.session.presets import BUILTIN_PRIOR
from evisift_cli.experiment.summary import SIGNIFICANCE, Row
from evisift_cli.experiment.trials import FORMAT_VERSION, Protocol, Result, Setup
from evisift_cli.simulation.figures import CUTOFFS
from evisift_cli.simulation.markdown import figure_text, markdown_table

_TITLES = {
    Protocol.PAPER: "The held-out 30%, ranked after 10 rounds of 10 labels",
    Protocol.POOL: "The whole pool, screened from the question alone in batches of 10",
    Protocol.GLOBAL: "The global model, leaving one review out at a time",
}
_WHOLE_ORDER = ("last_rel", "wss_100", "wss_95", "NCG@20", "NCG@40", "NCG@60", "norm_area", "ap", "loss")
_TABLE_1 = (
    *(f"{figure}@{count}" for figure in ("recall", "precision") for count in CUTOFFS),
    *("ap", "last_rel_percent", "wss_100", "loss"),
)


def left_out(results: Mapping[Setup, Result]) -> list[dict[str, Any]]:
    reasons = {(setup.review, setup.seed): result.left_out for setup, result in results.items() if result.left_out}
    return [{"review": review, "seed": seed, "reason": reason} for (review, seed), reason in reasons.items()]


def as_document(protocol: Protocol, rows: Sequence[Row], results: Mapping[Setup, Result]) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "protocol": protocol,
        "rows": [asdict(row) for row in rows],
        "left_out": left_out(results),
    }


def as_markdown(protocol: Protocol, rows: Sequence[Row], results: Mapping[Setup, Result]) -> str:
    figures = _TABLE_1 if protocol is Protocol.PAPER else _WHOLE_ORDER
    parts = ["representation", "classifier", "sampler"]
    reviews, seeds = len(rows[0].reviews), len({setup.seed for setup in results})
    blocks = [
        f"# {_TITLES[protocol]}",
        f"Means over {reviews} review{'s' * (reviews > 1)}, with {seeds} seed{'s' * (seeds > 1)}.",
        markdown_table([*parts, *figures], ([*_names(row), *(_cell(row, name) for name in figures)] for row in rows)),
        f"\\* The best. † Not told apart from it by a paired t-test over the reviews, at {SIGNIFICANCE:.0%} after "
        "Bonferroni's correction."
        if reviews > 1
        else "\\* The best. One review allows no test.",
    ]
    if any(row.model.prior == BUILTIN_PRIOR for row in rows):
        blocks.append("The built-in prior learned from public reviews. To measure on one of them, use `--prior none`.")
    if omissions := left_out(results):
        lines = (f"- {each['review']}, seed {each['seed']}: {each['reason']}." for each in omissions)
        blocks += ["## Left out of the means", "\n".join(lines)]
    if protocol is not Protocol.GLOBAL:
        times = ([*_names(row), f"{row.train_seconds:.3f}", f"{row.predict_seconds:.3f}"] for row in rows)
        blocks += [
            "## CPU seconds a review",
            markdown_table([*parts, "training", "prediction"], times),
            "Summed over the rounds. Each round scores every record. Building the features is not counted.",
        ]
    return "\n\n".join(blocks) + "\n"


def _names(row: Row) -> list[str]:
    return [row.representation, row.model.classifier, row.model.sampler]


def _cell(row: Row, figure: str) -> str:
    p_value = row.p_values[figure]
    mark = "*" if figure in row.best_in else "†" if p_value is not None and p_value >= SIGNIFICANCE else ""
    return figure_text(figure, row.figures[figure]) + mark
