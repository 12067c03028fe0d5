"""evisift describe"""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

import numpy as np
import typer

from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.text.terms import words
from evisift_cli import model_options as options
from evisift_cli.options import JsonOption
from evisift_cli.simulation.markdown import figure_text, markdown_table
from evisift_cli.simulation.reviews import QUESTION_COLUMN, Review, read_reviews
from evisift_cli.simulation.term_list import TermList, read_term_list
from evisift_cli.terminal import progress_bar
from evisift_learner.text.bm25 import bm25
from evisift_learner.text.word_counts import WordCounts

_COUNTS = ("records", "relevant", "without_abstract")


def command(
    data: options.DataArgument,
    question: Annotated[str, typer.Option(help="The question, in place of any that the data gives.")] = "",
    question_column: options.QuestionColumnOption = QUESTION_COLUMN,
    terms: Annotated[Path | None, typer.Option(help="Medical terms: one a line, or MeSH's descriptor file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Describe labelled reviews: size, prevalence, BM25 overlap with the question, and share of medical terms."""
    term_list = read_term_list(terms) if terms else None
    reviews = read_reviews(data, question_column, question)
    described = {}
    with progress_bar("Describing") as progress:
        for review in reviews:
            described[review.name] = _describe(review, term_list)
            progress(len(described), len(reviews))
    summary = {name: _summary(name, [each[name] for each in described.values()]) for name in described[reviews[0].name]}
    if as_json:
        print(json.dumps({"reviews": described, "all": summary}))
        return
    columns = [name for name, value in summary.items() if value is not None]
    rows = (
        [review[:60], *("" if (value := each[name]) is None else figure_text(name, value) for name in columns)]
        for review, each in [*described.items(), ("ALL", summary)]
    )
    print(markdown_table(["review", *columns], rows))


def _describe(review: Review, terms: TermList | None) -> dict[str, float | None]:
    """docs/simulation.md defines the figures."""
    records, labels = review.records, np.array(review.labels)
    texts = (
        RecordText(position, record.title, record.abstract, record.keywords) for position, record in enumerate(records)
    )
    match = bm25(WordCounts().extended(texts), review.question)
    overlap = match / (match.max() or 1)
    record_words = (words(record_text(record.title, record.abstract)) for record in records)
    return {
        "records": len(records),
        "relevant": int(labels.sum()),
        "without_abstract": sum(not record.abstract.strip() for record in records),
        "prevalence": float(labels.mean()),
        "bm25_overlap": float(overlap.mean()) if review.question else None,
        "bm25_overlap_relevant": float(overlap[labels].mean()) if review.question and labels.any() else None,
        "term_share": fmean(map(terms.share_of, record_words)) if terms else None,
    }


def _summary(name: str, values: Sequence[float | None]) -> float | None:
    """Counts are summed. The rest are averaged over the reviews that have them."""
    known = [value for value in values if value is not None]
    return sum(known) if name in _COUNTS else fmean(known) if known else None
