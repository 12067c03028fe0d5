"""evisift experiment"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import joblib
import typer

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.presets import choose_model
from evisift_cli import model_options as options
from evisift_cli.experiment import grid, plots, report
from evisift_cli.experiment.running import run_trials
from evisift_cli.experiment.summary import summarise
from evisift_cli.experiment.trials import Protocol, TrialFolder
from evisift_cli.local import LocalEngine
from evisift_cli.options import JsonOption
from evisift_cli.simulation.reviews import QUESTION_COLUMN, read_reviews
from evisift_cli.terminal import say


def _repeated(help: str, **limits: Any) -> Any:
    return options.model_option(help=f"{help} Repeats.", **limits)


def command(
    data: options.DataArgument,
    out: Annotated[Path, typer.Option(help="A folder for the report and the trials. The same one again resumes.")],
    protocol: Annotated[
        Protocol,
        typer.Option(
            help="paper: 105 labels on 70% of a review, figures on the rest. pool: screen every record. "
            "global: rank each review with the global model of the others."
        ),
    ] = Protocol.PAPER,
    question_column: options.QuestionColumnOption = QUESTION_COLUMN,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes. By default, one for each core.")] = None,
    representation: Annotated[list[str] | None, _repeated("An axis of the grid; by default tfidf-lsi.")] = None,
    classifier: Annotated[list[str] | None, _repeated("An axis of the grid; by default lr.")] = None,
    sampler: Annotated[list[str] | None, _repeated("An axis of the grid; by default uncertainty and random.")] = None,
    preset: Annotated[list[str] | None, _repeated("A row beside the grid or, with no axis, instead of it.")] = None,
    uncertainty_votes: options.UncertaintyVotesOption = None,
    normalize_text: options.NormalizeTextOption = False,
    prior: options.PriorOption = "",
    seed: Annotated[list[int] | None, _repeated("By default 0.", min=0, max=options.MAX_SEED)] = None,
    as_json: JsonOption = False,
) -> None:
    """Compare a grid of representation × classifier × sampler on labelled reviews."""
    axes = representation or [], classifier or [], sampler or []
    models = grid.combinations(protocol, *axes) if any(axes) or not preset else []
    models += [choose_model(name) for name in preset or []]
    shared = {"uncertainty_votes": uncertainty_votes, "normalize_text": normalize_text or None, "prior": prior or None}
    given: dict[str, Any] = {name: value for name, value in shared.items() if value is not None}
    models = [replace(model, **given) for model in models]
    grid.check_models(LocalEngine(), protocol, models)
    reviews = read_reviews(data, question_column)
    setups = grid.plan(protocol, reviews, models, seed or [0])

    results = run_trials(setups, reviews, TrialFolder(out / "trials"), jobs or joblib.cpu_count())
    rows = summarise(results)
    if not rows:
        reasons = "; ".join(f"{each['review']}: {each['reason']}" for each in report.left_out(results))
        raise InvalidInputError(f"No review gives any figures. {reasons}.")

    document = json.dumps(report.as_document(protocol, rows, results))
    markdown = report.as_markdown(protocol, rows, results)
    (out / "results.json").write_text(document + "\n", encoding="utf-8")
    (out / "report.md").write_text(markdown, encoding="utf-8")
    plots.plot_curves(rows, protocol, out / "curves.png")
    if protocol is Protocol.GLOBAL:
        (out / "times.png").unlink(missing_ok=True)
    else:
        plots.plot_training_times(rows, out / "times.png")
    print(document if as_json else markdown)
    say(f"The report, its figures as JSON and its plots are in {out}.")
