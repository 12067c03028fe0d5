"""evisift rank"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.references import Entry, format_of_path, write_records
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift_cli import model_options as options
from evisift_cli import outside_scores
from evisift_cli.files import check_destination, check_no_decision_is_lost, read_records, replacing
from evisift_cli.local import prepared_session
from evisift_cli.terminal import say
from evisift_learner.sessions.snapshot import NO_MODEL


def command(
    files: Annotated[list[Path], typer.Argument(help="Reference files. Labels in them are learned from.")],
    out: Annotated[Path, typer.Option(help="Where to write every record, best first: .csv, .ris, .xlsx or .jsonl.")],
    question: options.QuestionOption = "",
    criteria: options.CriteriaOption = "",
    preset: options.PresetOption = DEFAULT_PRESET,
    representation: options.RepresentationOption = "",
    classifier: options.ClassifierOption = "",
    sampler: options.SamplerOption = "",
    uncertainty_votes: options.UncertaintyVotesOption = None,
    normalize_text: options.NormalizeTextOption = False,
    prior: options.PriorOption = "",
    seed: options.SeedOption = 0,
    scores: outside_scores.ScoresOption = None,
) -> None:
    """Order the records of reference files, likeliest first whatever the sampler, learning from their labels."""
    model = choose_model(
        preset,
        representation=representation,
        classifier=classifier,
        sampler=sampler,
        uncertainty_votes=uncertainty_votes,
        normalize_text=normalize_text or None,
        prior=prior,
    )
    written_format = format_of_path(out)
    check_destination(out, [*files, *(scores or ())])
    result = read_records(files)
    check_no_decision_is_lost(out, result.entries)
    entries = [entry for entry in result.entries if _has_text(entry)]
    textless = [entry for entry in result.entries if not _has_text(entry)]
    if not entries:
        raise InvalidInputError("There is no record with a title or an abstract to rank.")
    labels = {
        position: entry.decision == "include"
        for position, entry in enumerate(entries)
        if entry.decision in ("include", "exclude")
    }
    included = sum(labels.values())
    if not (question.strip() or criteria.strip() or included or scores):
        raise InvalidInputError("There is nothing to rank by. Give --question, or label a record as included.")

    records = [entry.record for entry in entries]
    sources = outside_scores.by_position(scores, [record.record_id for record in records])
    with prepared_session(records, question, model, criteria=criteria, seed=seed) as session:
        session.label(labels)
        session.add_scores(sources)
        ranking = session.rank(Listing.EVERYTHING)
        if labels and session.scores().model.split()[0] == NO_MODEL:
            say(f"The labels were not used: {model.classifier} needs both an included and an excluded record.")

    ordered = [entries[position] for position in ranking.positions] + textless
    fused = [round(score, 6) for score in ranking.scores.tolist()] + [None] * len(textless)
    rows = (
        replace(entry, rank=rank, score=score)
        for rank, (entry, score) in enumerate(zip(ordered, fused, strict=True), 1)
    )
    with replacing(out) as file:
        write_records(written_format, rows, file)
    if sources and not labels:
        say("Outside scores have little say until labels bear them out. Label the top of the result and rank again.")
    if textless:
        say(f"{len(textless):,} records have neither a title nor an abstract. They come last, with no score.")
    say(
        f"Wrote {len(ordered):,} records to {out}, ranked by {ranking.model} "
        f"from {included:,} included and {len(labels) - included:,} excluded."
    )


def _has_text(entry: Entry) -> bool:
    return bool(entry.record.title.strip() or entry.record.abstract.strip())
