"""Writing a session as an archive."""

import gzip
import json
from collections.abc import Iterator
from operator import attrgetter
from typing import Any, BinaryIO

from sqlalchemy import select

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import UnavailableError
from evisift.internal.session.presets import NO_PRIOR
from evisift.internal.session.stops import StopClaim, StopEvidence
from evisift.internal.store import schema
from evisift.internal.store.reader import prior_named
from evisift_gateway.archive import lines
from evisift_gateway.requests.messages import decision_word
from evisift_gateway.store import earlier_texts, imports, known_studies, leases, pairs, records, samples, scores, votes
from evisift_gateway.store.transactions import SessionView


class PriorPendingError(UnavailableError):
    """The session's prior is still being learned."""

    default_reason = "PRIOR_PENDING"


def write_archive(view: SessionView, out: BinaryIO, with_prior: bool) -> None:
    # With no time and no name in the gzip header, the same session gives the same bytes.
    with gzip.GzipFile("", "wb", 4, out, mtime=0) as packed:
        packed.write(json.dumps({"format": lines.FORMAT, "version": lines.VERSION}).encode() + b"\n")
        for line in deadlines.in_time(session_lines(view, with_prior)):
            packed.write(line.model_dump_json().encode() + b"\n")


def _line(kind: type[lines.Line], source: Any, **replaced: Any) -> lines.Line:
    """A line with the attributes of `source` that have its fields' names."""
    found = {name: getattr(source, name) for name in kind.model_fields if hasattr(source, name)}
    return kind.model_validate(found | replaced, strict=False)


def session_lines(view: SessionView, with_prior: bool = False) -> Iterator[lines.Line]:
    yield from _session_and_prior(view, with_prior)
    yield from (lines.ImportLine(**each) for each in imports.with_counts(view, imports.stored(view)))
    yield from (_line(lines.KnownStudyLine, study, import_number=number) for number, study in known_studies.every(view))
    brought_by = imports.brought_by(view)
    first_of_group: dict[int, int] = {}
    for row in records.scan(view):
        yield _line(
            lines.RecordLine,
            records.from_row(row),
            record_id=row.former_id or row.record_id,
            group=first_of_group.setdefault(row.group_id, row.position),
            withdrawn=row.withdrawn,
            text_number=row.text_number,
            unlike=row.unlike,
            former_group=row.former_group,
            imports=brought_by[row.position],
        )
    for position, number, text in earlier_texts.every(view):
        rest = {name: getattr(text, name) for name in text._fields[1:]}
        yield _line(lines.EarlierTextLine, text.record, position=position, import_number=number, **rest)
    yield from (_line(lines.VoteLine, row, decision=decision_word(row.decision)) for row in votes.scan(view))
    held = sorted(view.rows(schema.held_votes), key=attrgetter(*schema.held_votes.primary_key.columns.keys()))
    yield from (_line(lines.HeldVoteLine, row, decision=decision_word(row.decision)) for row in held)
    yield from (_line(lines.LeaseLine, row) for row in leases.every(view))
    yield from (_line(lines.DoubtLine, row) for row in pairs.doubtful(view))
    yield from (_line(lines.DistinctLine, row) for row in pairs.distinct(view))
    yield from (_line(lines.ChangeLine, row) for row in view.rows(schema.changes))
    yield from (_line(lines.EditLine, row) for row in view.rows(schema.edits))
    sources = scores.sources(view)
    yield from (lines.SourceLine(source=source, label_free=label_free) for source, label_free in sources.items())
    yield from (_line(lines.ScoreLine, row) for source in sources for row in scores.scan(view, source))
    for row in view.rows(schema.stops):
        claim, evidence = StopClaim.model_validate_json(row.claim), StopEvidence.model_validate_json(row.evidence)
        yield _line(lines.StopLine, row, name=row.first_name, claim=claim, evidence=evidence)
    yield from (_line(lines.SampleLine, row) for row in samples.every(view))
    yield _line(lines.EndLine, view.session)


def _session_and_prior(view: SessionView, with_prior: bool) -> Iterator[lines.Line]:
    session, overrides = view.session, dict(sorted(view.session.overrides.items()))
    prior = view.connection.execute(
        select(schema.priors).where(*prior_named(session.tenant, overrides.get("prior", "")))
    ).first()
    if prior and with_prior and prior.due_time is not None:
        raise PriorPendingError(f"The archive needs {prior.name}, which is still being learned. Try again later.")
    if prior and prior.problem:
        # The session ranks without it, and so will its copy.
        prior, overrides["prior"] = None, NO_PRIOR
    if prior:
        # Its name means nothing on another server.
        del overrides["prior"]
    yield _line(lines.SessionLine, session, overrides=overrides)
    if prior and with_prior:
        yield lines.PriorLine(display_name=prior.display_name, content=bytes(prior.content))
