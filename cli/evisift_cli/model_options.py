"""The options by which commands choose a model."""

from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.session.presets import PRESETS
from evisift_cli.options import panel

model_option = panel("Model")
MAX_SEED = 2**32 - 1


def _valid_text(text: str) -> str:
    """Bytes that the terminal's encoding cannot read arrive as lone surrogates, which no encoder takes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise typer.BadParameter("It is not valid text in this terminal's encoding.") from None
    return text


QuestionOption = Annotated[str, typer.Option(callback=_valid_text, help="The review's question.")]
CriteriaOption = Annotated[str, typer.Option(callback=_valid_text, help="The review's eligibility criteria.")]
PresetOption = Annotated[str, model_option(help=f"One of: {', '.join(PRESETS)}. The options below replace its parts.")]
RepresentationOption = Annotated[str, model_option(help="Such as tfidf, tfidf-lsi, word2vec, glove, bert or biobert.")]
ClassifierOption = Annotated[str, model_option(help="Such as lr, rf, svm-linear, svm-rbf or mlp.")]
SamplerOption = Annotated[str, model_option(help="relevance, uncertainty, random or schedule.")]
UncertaintyVotesOption = Annotated[
    int | None, model_option(min=0, help="Votes after which the schedule sampler turns from uncertainty to relevance.")
]
NormalizeTextOption = Annotated[
    bool, model_option("--normalize-text", help="Lowercase the text and remove stop words first, as the paper does.")
]
PriorOption = Annotated[str, model_option(metavar="builtin|none|FILE", help="What is known from finished reviews.")]
SeedOption = Annotated[int, model_option(min=0, max=MAX_SEED, help="The same inputs and seed give the same order.")]

DataArgument = Annotated[
    list[Path], typer.Argument(help="Labelled reviews: files, folders of files, or tables with a question column.")
]
QuestionColumnOption = Annotated[str, typer.Option(help="The column that divides a table into reviews.")]
