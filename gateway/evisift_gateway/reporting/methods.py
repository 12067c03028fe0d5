"""The screening in words, for the methods of a paper. docs/reporting.md lists what it covers."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib import metadata
from itertools import pairwise

from sqlalchemy import func, select

from evisift.internal.session import labels
from evisift.internal.session.labels import Origin, State
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift.internal.store import schema
from evisift.v1 import progress_pb2 as progress
from evisift.v1.resources_pb2 import DECISION_RETRACT, DECISION_SKIP
from evisift_gateway.reporting.agreement import BlindVotes, Rounds, agreements
from evisift_gateway.reporting.known_studies import found_in_searches
from evisift_gateway.reporting.screening import Screening
from evisift_gateway.store import known_studies, samples, scores, stops


def methods_text(screening: Screening, report: progress.Report, rounds: Rounds) -> str:
    paragraphs = (
        _tool(screening),
        (*_searches(screening, report.prisma), *_known_studies(screening)),
        (*_reviewers(screening, report), *_agreement(screening, rounds), *_criteria(screening)),
        _outside_systems(screening, report.prisma),
        (*_outcome(screening, report.prisma), *_update(report)),
        (*_stop(screening), *(sample.statement for sample in report.samples if not sample.pilot)),
        _limits(screening),
    )
    return "\n\n".join(" ".join(sentences) for sentences in paragraphs)


def _tool(screening: Screening) -> Iterator[str]:
    session = screening.session
    times = [vote.cast_time or vote.create_time for vote in screening.log if not (vote.machine or vote.import_number)]
    days = dict.fromkeys(map(_day, (min(times), max(times)) if times else ()))
    when = f" {'between' if len(days) > 1 else 'on'} {' and '.join(days)}" if days else ""
    how = f"{when} with"
    if screening.has_filed_votes:
        how = f" partly elsewhere, and partly{how}" if days else " elsewhere, and the decisions were imported into"
    yield (
        f"Titles and abstracts were screened{how} evisift {metadata.version('evisift')}, open-source software "
        "that uses active learning to put the likeliest records first, so that fewer need to be read."
    )
    model = choose_model(session.preset, **session.overrides)
    yield (
        f"Its model was the preset '{session.preset or DEFAULT_PRESET}' (representation '{model.representation}', "
        f"classifier '{model.classifier}', sampler '{model.sampler}', prior '{model.prior}', seed {session.seed}), "
        "which starts from the review question and is trained again on the reviewers' decisions."
    )
    # The settings may have changed, and a model falls back on words while it has no encoder.
    if served := sorted({vote.model for vote in screening.log if vote.model}):
        yield f"The records that it served were ranked by {_listed([repr(name) for name in served])}."
    elif any(vote.sampler for vote in screening.log):
        yield "The model ranked none of the records that evisift served."
    else:
        yield "The records were put before the reviewers by other means than evisift's queue."


def _searches(screening: Screening, prisma: progress.Prisma) -> Iterator[str]:
    by_date = sorted(screening.imports.values(), key=lambda each: each.search_date)
    searched = {each.source: each.search_date for each in by_date if not each.known_studies}
    sources = []
    for source, count in sorted(prisma.identified_by_source.items()):
        when = f", last searched on {searched[source]}" if searched[source] else ""
        sources.append(f"{count:,} from {source or 'an unnamed source'}{when}")
    named = f" ({'; '.join(sources)})" if any(prisma.identified_by_source) else ""
    yield f"The searches identified {_counted(prisma.identified, 'record')}{named}."
    if screening.session.unfinished_import_count:
        yield "That count is too low, as the import of a search was not finished."
    if screening.session.deduplicate:
        yield "Duplicates were matched automatically by evisift."
    yield f"We removed {prisma.duplicates_removed:,} as duplicates and {prisma.withdrawn:,} for other reasons."


def _known_studies(screening: Screening) -> Iterator[str]:
    if studies := [study for _, study in known_studies.every(screening.view)]:
        yield (
            f"The model was also given {_counted(len(studies), 'study', 'studies')} known to be relevant, of which the "
            f"searches found {len(found_in_searches(screening.view, studies)):,}."
        )


def _reviewers(screening: Screening, report: progress.Report) -> Iterator[str]:
    session = screening.session
    read = {
        at: [vote for vote in labels.by_people(votes) if vote.decision != DECISION_SKIP]
        for at, votes in screening.standing.items()
    }
    names = {vote.reviewer for votes in read.values() for vote in votes}
    needed, labelled = _counted(session.votes_per_record, "vote"), screening.labelled
    yield f"In all, {_counted(len(names), 'reviewer')} took part, and a record needed {needed}."
    several = sum(len({vote.reviewer for vote in read[at]}) > 1 for at in labelled)
    yield f"Of the records screened, {len(labelled) - several:,} had one reader and {several:,} had more."
    if len(names) > 1:
        yield from _independence(screening)
    if filed := sum(vote.origin == Origin.FILE for votes in read.values() for vote in votes):
        yield f"Of their votes, {filed:,} came from files, and evisift has no record of how those were made."
    if settled := [vote for at in labelled for vote in labels.deciding(read[at], 1) if vote.adjudicating]:
        adjudicators = len({vote.reviewer for vote in settled})
        yield f"Of the reviewers, {adjudicators:,} settled {_counted(len(settled), 'record')} by adjudication."
    again = report.second_readings
    # Where every record has several votes, so has every exclusion.
    if session.votes_per_record == 1 and (again.by_another_person or again.by_same_person):
        yield (
            f"Another person read {_counted(again.by_another_person, 'exclusion')} again, and the same person "
            f"{again.by_same_person:,}, which overturned {again.overturned:,}."
        )


def _independence(screening: Screening) -> Iterator[str]:
    served = {(vote.position, vote.reviewer) for vote in screening.log if vote.sampler}
    if not served:
        yield "Whether they worked independently is not known to evisift."
        return
    opinions = (screening.logged(vote) for votes in screening.standing.values() for vote in labels.judgements(votes))
    if all((vote.position, vote.reviewer) in served for vote in opinions):
        yield "Reviewers worked independently, in that the records that evisift served showed no colleague's vote."
    else:
        yield (
            "Some votes were on records that evisift served, which showed no colleague's vote. Whether the others were "
            "independent is not known to evisift."
        )
    if screening.session.learn_from_first_votes:
        yield "The model learned from first votes, so the order could hint at a colleague's."


def _agreement(screening: Screening, rounds: Rounds) -> Iterator[str]:
    lead, votes = ("Overall", "votes") if screening.has_filed_votes else ("Before any discussion", "blind votes")
    for sample in samples.every(screening.view):
        if sample.pilot:
            yield f"A pilot round drew {_counted(len(sample.positions), 'random record')} for every reviewer to read."
            if pilot := rounds.pilots[sample.number]:
                yield f"In it, the {votes} {_agreed(pilot)}."
    if rounds.main:
        yield f"{'Outside the pilot' if rounds.pilots else lead}, the {votes} {_agreed(rounds.main)}."
        if screening.has_filed_votes:
            yield "A file has only each reviewer's last vote, which may have followed a discussion."


def _agreed(records: Sequence[BlindVotes]) -> str:
    unanimous = sum(len(set(decisions.values())) == 1 for decisions in records)
    said = f"agreed on {unanimous:,} of the {_counted(len(records), 'record')} that had several"
    kappas = [pair.kappa for pair in agreements(records) if pair.HasField("kappa")]
    if len(kappas) > 1:
        return f"{said} (Cohen's kappa {min(kappas):.2f} to {max(kappas):.2f} over {len(kappas):,} pairs of reviewers)"
    return f"{said} (Cohen's kappa {kappas[0]:.2f})" if kappas else said


def _criteria(screening: Screening) -> Iterator[str]:
    session, changes = screening.session, {row.version: row for row in screening.view.rows(schema.changes)}
    began = next((vote.version for vote in screening.log if not vote.machine), session.version)
    later = [row for version, row in changes.items() if version > began]
    if not later:
        where = "in evisift" if screening.has_filed_votes else "during screening"
        yield f"The question and criteria did not change {where}."
    else:
        numbers = [*(row.criteria_number for row in later), session.criteria_number]
        material = sum(before != after for before, after in pairwise(numbers))
        yield (
            f"The question or criteria changed {_counted(len(later), 'time')} during screening, last on "
            f"{_day(later[-1].create_time)}. Of those changes, {material:,} put the earlier exclusions in doubt, "
            "so that the stop needed the likeliest of them read again."
        )
    if session.eligible_languages:
        yield f"The eligible languages were {_listed(session.eligible_languages)}."


def _outside_systems(screening: Screening, prisma: progress.Prisma) -> Iterator[str]:
    table = schema.outside_scores
    counted = select(table.c.source, func.count()).where(table.c.session_id == screening.session.id)
    scored = {row[0]: row[1] for row in screening.view.connection.execute(counted.group_by(table.c.source))}
    sources = scores.sources(screening.view)
    for source, is_label_free in sources.items():
        use = (
            "declared to have seen no vote"
            if is_label_free
            else "which may have seen votes and played no part in the stop"
        )
        yield f"The ranking also weighed scores for {_counted(scored.get(source, 0), 'record')} from {source!r}, {use}."
    latest = {(vote.reviewer, vote.position): vote.decision for vote in screening.log if vote.machine}
    if machines := sorted({name for (name, _), decision in latest.items() if decision != DECISION_RETRACT}):
        yield (
            f"Machine votes came from {_listed([repr(name) for name in machines])}. They stood in for a further "
            f"reviewer's on {_counted(prisma.machine_assisted, 'record')}, and settled none without a person."
        )
    if not (sources or machines):
        yield "No generative language model or other outside system gave evisift scores or votes."


def _outcome(screening: Screening, prisma: progress.Prisma) -> Iterator[str]:
    yield (
        f"We screened {_counted(prisma.screened, 'record')}, excluded {prisma.excluded:,} and included "
        f"{prisma.included:,}."
    )
    if any(prisma.primary_reasons):
        ranked = sorted(prisma.primary_reasons.items(), key=lambda each: (not each[0], -each[1], each[0]))
        listed = "; ".join(f"{reason or 'no reason given'} ({count:,})" for reason, count in ranked)
        yield f"The main reasons for exclusion were: {listed}."
    if prisma.unsettled:
        yield f"A further {prisma.unsettled:,} still awaited a decision."
    if prisma.unread:
        bare = sum(row.state == State.UNSEEN and not row.has_abstract for row in screening.records.values())
        yield f"No person read {_counted(prisma.unread, 'record')}, of which {bare:,} had no abstract."
    if prisma.ineligible_by_automation:
        yield (
            f"The flow diagram counts the {prisma.ineligible_by_automation:,} that the stop left unread as marked "
            "ineligible by automation tools."
        )


def _update(report: progress.Report) -> Iterator[str]:
    if report.HasField("update"):
        update, new = report.update, report.update.new_records
        yield (
            f"This is an update of the screening that stopped on {_day(update.previous_stop_time.ToMicroseconds())} "
            f"with {update.previously_included:,} included. Since then, searches identified "
            f"{_counted(new.identified, 'record')}, of which we screened {new.screened:,} "
            f"and included {new.included:,}."
        )
        if update.earlier_included or update.no_longer_included:
            yield (
                f"Of the earlier records, we now include {update.earlier_included:,} more, and no longer include "
                f"{update.no_longer_included:,}."
            )


def _stop(screening: Screening) -> Iterator[str]:
    if not (stop := screening.last_stop):
        yield "No stop has been stored, so no claim is made about recall."
        return
    claim = stop.claim
    parts = {"encoder": claim.encoder_revision, "prior": claim.prior}
    used = "".join(f", {part} {revision}" for part, revision in parts.items() if revision)
    yield (
        f"On {_day(stop.create_time)} we stopped under the {claim.rule} rule (evisift {claim.software_version}{used})."
    )
    yield claim.statement
    status, reason = stops.status(screening.view, stop)
    if status == progress.STOP_STATUS_REFUTED:
        yield f"That stop is refuted. {reason}"
    elif status == progress.STOP_STATUS_OUTDATED:
        yield "The records, their labels or the criteria have changed since, and that stop does not cover the changes."


def _limits(screening: Screening) -> Iterator[str]:
    yield "These methods have limits."
    if stop := screening.last_stop:
        if stop.claim.counts[State.UNSEEN - 1]:
            yield (
                "Relevant records may remain among the unread ones, above all those that resemble none of the included "
                "records or have no abstract."
            )
        if stop.claim.preset and stop.claim.rule == "calibrated":
            yield (
                "The calibrated rule is empirical: its threshold comes from finished reviews, most of them medical and "
                "in English, and it may not hold for a review that is unlike them."
            )
        elif stop.claim.preset:
            yield (
                "The test assumes that the ranking is no worse than chance, and was repeated, so its confidence is "
                "nominal."
            )
    yield (
        "A record that all its readers wrongly excluded is not detected, and neither is a study that the searches "
        "missed."
    )


def _counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or f'{one}s'}"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _day(micros: int) -> str:
    return datetime.fromtimestamp(micros // 10**6, UTC).date().isoformat()
