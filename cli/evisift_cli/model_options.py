"""The options by which commands choose a model."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evisift.internal.session.presets import PRESETS


def _option(*names: str, help: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Model", **limits)


def _whole_text(text: str) -> str:
    """Bytes that the terminal's encoding cannot read arrive as lone surrogates, which no encoder takes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise typer.BadParameter("It is not valid text in this terminal's encoding.") from None
    return text


MAX_SEED = 2**32 - 1

QuestionOption = Annotated[str, typer.Option(callback=_whole_text, help="The review's question.")]
CriteriaOption = Annotated[str, typer.Option(callback=_whole_text, help="The review's eligibility criteria.")]
PresetOption = Annotated[str, _option(help=f"One of: {', '.join(PRESETS)}. The options below replace its parts.")]
RepresentationOption = Annotated[str, _option(help="Such as tfidf, tfidf-lsi, word2vec, glove, bert or biobert.")]
ClassifierOption = Annotated[str, _option(help="Such as lr, rf, svm-linear, svm-rbf or mlp.")]
SamplerOption = Annotated[str, _option(help="relevance, uncertainty, random or schedule.")]
UncertaintyVotesOption = Annotated[
    int | None, _option(min=0, help="Votes after which the schedule sampler turns from uncertainty to relevance.")
]
NormalizeTextOption = Annotated[
    bool, _option("--normalize-text", help="Lowercase the text and remove stop words first, as the paper does.")
]
PriorOption = Annotated[str, _option(metavar="builtin|none|FILE", help="What is known from finished reviews.")]
SeedOption = Annotated[int, _option(min=0, max=MAX_SEED, help="The same inputs and seed give the same order.")]

DataArgument = Annotated[
    list[Path], typer.Argument(help="Labelled reviews: files, folders of files, or tables with a question column.")
]
QuestionColumnOption = Annotated[str, typer.Option(help="The column that divides a table into reviews.")]
