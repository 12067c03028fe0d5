"""`evisift prior`: learn a prior from finished reviews."""

import json
from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.files import check_destination, replacing
from evisift_cli.local import LocalEngine
from evisift_cli.model_options import DataArgument, QuestionColumnOption, SeedOption
from evisift_cli.options import JsonOption
from evisift_cli.simulation.reviews import QUESTION_COLUMN, read_reviews
from evisift_cli.terminal import progress_bar, say
from evisift_learner.priors.base import Training
from evisift_learner.priors.registry import DEFAULT_KIND, find_kind


def command(
    data: DataArgument,
    out: Annotated[Path, typer.Option(help="The prior file to write, for CreatePrior or `--prior`.")],
    kind: Annotated[
        str, typer.Option(help="words, or global for the global model of Carvallo et al. (2020).")
    ] = DEFAULT_KIND,
    encoder: Annotated[str, typer.Option(help="For the kind global: its encoder, bert by default.")] = "",
    classifier: Annotated[str, typer.Option(help="For the kind global: rf (the default) or lr.")] = "",
    question_column: QuestionColumnOption = QUESTION_COLUMN,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Learn a prior from finished reviews."""
    if not find_kind(kind).needs_encoder and (encoder or classifier):
        raise InvalidInputError(f"A {kind} prior has no encoder or classifier to choose. Did you mean --kind global?")
    check_destination(out, [file for path in data for file in (path.iterdir() if path.is_dir() else [path])])
    reviews = read_reviews(data, question_column)
    if left_out := [review.name for review in reviews if len(set(review.labels)) < 2]:
        say(f"Left out, as all their labels are the same: {', '.join(left_out)}.")
    reviews = [review for review in reviews if review.name not in left_out]
    if not reviews:
        raise InvalidInputError("No review has both a relevant and an irrelevant record, so there is nothing to learn.")
    with progress_bar("Learning") as progress:
        content = LocalEngine(on_progress=progress).train_prior(kind, reviews, Training(encoder, classifier, seed))
    with replacing(out) as file:
        file.write(content)
    if as_json:
        print(json.dumps({"kind": kind, "reviews": [review.name for review in reviews], "left_out": left_out}))
    say(f"Wrote a {kind} prior from {len(reviews):,} {'review' if len(reviews) == 1 else 'reviews'} to {out}.")
