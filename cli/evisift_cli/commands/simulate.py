"""evisift simulate"""

import json
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift_cli import model_options as options
from evisift_cli import outside_scores
from evisift_cli.files import check_destination
from evisift_cli.local import LocalSession, prepared_session
from evisift_cli.options import JsonOption
from evisift_cli.simulation import held_out, trec, two_readers
from evisift_cli.simulation.figures import all_figures
from evisift_cli.simulation.markdown import figure_text, markdown_table
from evisift_cli.simulation.reviews import Review, read_review
from evisift_cli.simulation.whole_pool import BATCH, screen
from evisift_cli.terminal import progress_bar, say

_SHOWN = ("loss", "wss_95", "wss_100", "last_rel", "last_rel_percent", "ap", "norm_area", "recall@10", "precision@10")


class Protocol(StrEnum):
    POOL = "pool"
    PAPER = "paper"


def command(
    file: Annotated[Path, typer.Argument(help="Records, every one with a label.")],
    question: options.QuestionOption = "",
    criteria: options.CriteriaOption = "",
    known: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A record whose label is known at the start. Repeats.")
    ] = None,
    batch: Annotated[int, typer.Option(min=1, max=limits.PAGE_SIZE, help="Records served between retrains.")] = BATCH,
    protocol: Annotated[
        Protocol,
        typer.Option(help="pool: screen every record. paper: 105 labels on 70% of them, then rank the other 30%."),
    ] = Protocol.POOL,
    run: Annotated[Path | None, typer.Option(help="Write the order here, as a TREC run.")] = None,
    qrels: Annotated[Path | None, typer.Option(help="Write its labels here, as TREC qrels.")] = None,
    topic: Annotated[str, typer.Option(help="The topic in those files. By default, the file's name.")] = "",
    preset: options.PresetOption = DEFAULT_PRESET,
    representation: options.RepresentationOption = "",
    classifier: options.ClassifierOption = "",
    sampler: options.SamplerOption = "",
    uncertainty_votes: options.UncertaintyVotesOption = None,
    normalize_text: options.NormalizeTextOption = False,
    prior: options.PriorOption = "",
    seed: options.SeedOption = 0,
    as_json: JsonOption = False,
    scores: outside_scores.ScoresOption = None,
    votes: Annotated[
        str,
        typer.Option(metavar="COLUMN,COLUMN", help="Real first and second readings. Without them, nobody errs."),
    ] = "",
) -> None:
    """Screen a labelled file to its end. Each label is revealed only once its record is served."""
    model = choose_model(
        preset,
        representation=representation,
        classifier=classifier,
        sampler=sampler,
        uncertainty_votes=uncertainty_votes,
        normalize_text=normalize_text or None,
        prior=prior,
    )
    if protocol is Protocol.PAPER and (known or votes or batch != BATCH):
        raise InvalidInputError(
            "The paper's protocol has its own start and batches. Leave out --known and --batch, and --votes."
        )
    if run and qrels and run.resolve() == qrels.resolve():
        raise InvalidInputError("--run and --qrels name the same file. Give each its own.")
    review = read_review(file, question, criteria)
    record_ids = [record.record_id for record in review.records]
    readers = two_readers.votes_in(review, votes) if votes else []
    start = _positions_of(known or [], record_ids, file)
    sources = outside_scores.by_position(scores, record_ids)
    topic = topic or "_".join(review.name.split())
    for path in filter(None, (run, qrels)):
        check_destination(path, [file, *(scores or ())])
        trec.check_names(topic, record_ids)
    split = held_out.split_pool(len(record_ids), seed)
    if protocol is Protocol.PAPER and (problem := split.problem(review.labels)):
        raise InvalidInputError(f"{file} gives no figures with seed {seed}: {problem}.")

    with prepared_session(
        review.records, question, model, criteria=criteria, seed=seed, second_reading=bool(votes)
    ) as session:
        session.add_scores(sources)
        if readers:
            order, details = _screen_with_votes(session, review, readers, start, batch)
        elif protocol is Protocol.POOL:
            order, details = _screen_pool(session, review, start, batch)
        else:
            order, details = _rank_held_out(session, review, split)

    ids, labels = [record_ids[position] for position in order], [review.labels[position] for position in order]
    if run:
        trec.write_run(run, topic, ids, feedback=protocol is Protocol.POOL)
    if qrels:
        trec.write_qrels(qrels, topic, ids, labels)
    if not any(labels):
        say(f"{file} has no relevant record, so there are no figures.")
    figures = all_figures(labels) if any(labels) else None
    report = {"records": len(ids), "relevant": sum(labels), "figures": figures, **details, "order": ids}
    print(json.dumps(report) if as_json else _as_text(report, labels))


def _positions_of(known: Sequence[str], record_ids: Sequence[str], file: Path) -> list[int]:
    positions = {record_id: position for position, record_id in enumerate(record_ids)}
    if absent := [repr(record_id) for record_id in known if record_id not in positions]:
        raise InvalidInputError(f"--known: {file} has no record {', '.join(absent)}. Its first is {record_ids[0]!r}.")
    return [positions[record_id] for record_id in known]


def _screen_pool(
    session: LocalSession, review: Review, known: Sequence[int], batch: int
) -> tuple[list[int], dict[str, Any]]:
    with progress_bar("Screening") as progress:
        total = len(review.labels)
        screening = screen(session, review.labels, known, batch, on_batch=lambda _, read: progress(read, total))
    return screening.order, {"model": session.rank(Listing.TO_SERVE, 1).model, "stopped_at": screening.stopped_at}


def _screen_with_votes(
    session: LocalSession, review: Review, votes: Sequence[Sequence[bool]], known: Sequence[int], batch: int
) -> tuple[list[int], dict[str, Any]]:
    with progress_bar("Screening") as progress:
        total = len(review.labels)
        order, stops = two_readers.screen(
            session, review.labels, votes, known, batch, lambda read: progress(read, total)
        )
    return order, {
        "model": session.rank(Listing.TO_SERVE, 1).model,
        "stopped_at": {rule: stop.first_readings for rule, stop in stops.items()},
        "readings_at_stop": {rule: stop.readings for rule, stop in stops.items()},
        "found_at_stop": {rule: stop.found for rule, stop in stops.items()},
    }


def _rank_held_out(session: LocalSession, review: Review, split: held_out.Split) -> tuple[list[int], dict[str, Any]]:
    *_, last = held_out.learn_in_rounds(session, review.labels, split)
    labelled = [review.records[position].record_id for position in last.read]
    return last.ranking.positions.tolist(), {"model": last.ranking.model, "labelled": labelled}


def _as_text(report: dict[str, Any], labels: Sequence[bool]) -> str:
    records, relevant, figures = report["records"], report["relevant"], report["figures"]
    kind = f"held-out records ranked after {len(report['labelled']):,} labels" if "labelled" in report else "records"
    parts = [f"{records:,} {kind}, {relevant:,} relevant. Model: {report['model']}."]
    if figures:
        parts.append(markdown_table(["figure", "value"], [[name, figure_text(name, figures[name])] for name in _SHOWN]))
    if "stopped_at" in report:
        found = report.get("found_at_stop") or {rule: sum(labels[:read]) for rule, read in report["stopped_at"].items()}
        readings = report.get("readings_at_stop", {})
        rows = [
            [rule, f"{read:,}", f"{1 - read / records:.0%}", f"{found[rule]:,} of {relevant:,}"]
            + ([f"{readings[rule]:,}"] if readings else [])
            for rule, read in report["stopped_at"].items()
        ]
        parts.append(markdown_table(["stopping rule", "read", "unread", "found"] + ["readings"] * bool(readings), rows))
    return "\n\n".join(parts)
