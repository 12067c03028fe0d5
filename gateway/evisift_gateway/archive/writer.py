"""Writing a session as an archive."""

import gzip
import json
import shutil
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, BinaryIO

from sqlalchemy import select

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import UnavailableError
from evisift.internal.session.presets import NO_PRIOR
from evisift.internal.session.records import Record
from evisift.internal.session.stops import StopClaim, StopEvidence
from evisift.internal.store.schema import priors
from evisift_gateway.archive import lines
from evisift_gateway.requests.messages import decision_word
from evisift_gateway.requests.scratch import scratch_file
from evisift_gateway.store import changes, imports, known_studies, leases, pairs, records, samples, scores, stops, votes
from evisift_gateway.store.transactions import SessionView


class PriorPendingError(UnavailableError):
    """Raised before anything is written."""

    default_reason = "PRIOR_PENDING"


def write_archive(view: SessionView, out: BinaryIO) -> None:
    # Which version the header names is known only once every line has been seen.
    with scratch_file() as body:
        version = 1
        for line in deadlines.in_time(_lines(view)):
            body.write(line.model_dump_json().encode() + b"\n")
            if version == 1 and not lines.fits_first_version(line):
                version = lines.VERSION
        body.seek(0)
        # With no time and no name in the gzip header, the same session gives the same bytes.
        with gzip.GzipFile("", "wb", 4, out, mtime=0) as packed:
            packed.write(json.dumps({"format": lines.FORMAT, "version": version}).encode() + b"\n")
            shutil.copyfileobj(body, packed)


def _fields(record: Record) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _columns(row: Any, kind: type[lines.Line], **replaced: Any) -> dict[str, Any]:
    return {name: getattr(row, name) for name in kind.model_fields if name != "type"} | replaced


def _lines(view: SessionView) -> Iterator[lines.Line]:
    session, overrides = view.session, dict(sorted(view.session.overrides.items()))
    own_prior = view.connection.execute(
        select(priors).where(priors.c.tenant == session.tenant, priors.c.name == overrides.get("prior", ""))
    ).first()
    if own_prior and own_prior.due_time is not None:
        raise PriorPendingError(f"The archive needs {own_prior.name}, which is still being learned. Try again later.")
    if own_prior and own_prior.problem:
        # The session ranks without it, and so will its copy.
        own_prior, overrides["prior"] = None, NO_PRIOR
    if own_prior:
        # Its name means nothing on another server, so the prior itself travels.
        del overrides["prior"]
    yield lines.SessionLine(
        **_columns(
            session,
            lines.SessionLine,
            overrides=overrides,
            eligible_languages=tuple(session.eligible_languages),
            exclusion_reasons=tuple(session.exclusion_reasons),
        )
    )
    if own_prior:
        yield lines.PriorLine(display_name=own_prior.display_name, content=bytes(own_prior.content))
    for each in imports.stored(view):
        yield lines.ImportLine(**_columns(each, lines.ImportLine))
    for number, study in known_studies.every(view):
        yield lines.KnownStudyLine(**_fields(study), import_number=number)
    brought_by = imports.brought_by(view)
    first_of_group: dict[int, int] = {}
    for row in records.scan(view):
        yield lines.RecordLine(
            **_fields(records.from_row(row)) | {"record_id": row.former_id or row.record_id},
            group=first_of_group.setdefault(row.group_id, row.position),
            withdrawn=row.withdrawn,
            imports=tuple(brought_by[row.position]),
        )
    for row in votes.scan(view):
        replaced = {"decision": decision_word(row.decision), "reasons": tuple(row.reasons)}
        yield lines.VoteLine(**_columns(row, lines.VoteLine, **replaced))
    for row in leases.every(view):
        yield lines.LeaseLine(**_columns(row, lines.LeaseLine))
    for rows, kind in (
        (pairs.doubtful, lines.DoubtLine),
        (pairs.distinct, lines.DistinctLine),
        (changes.every, lines.ChangeLine),
    ):
        yield from (kind(**_columns(row, kind)) for row in rows(view))
    sources = scores.sources(view)
    yield from (lines.SourceLine(source=source, label_free=label_free) for source, label_free in sources.items())
    yield from (
        lines.ScoreLine(**_columns(row, lines.ScoreLine)) for each in sources for row in scores.scan(view, each)
    )
    for row in stops.every(view):
        yield lines.StopLine(
            name=row.first_name,
            create_time=row.create_time,
            digest=row.digest,
            claim=StopClaim.model_validate_json(row.claim),
            evidence=StopEvidence.model_validate_json(row.evidence),
        )
    for row in samples.every(view):
        yield lines.SampleLine(**_columns(row, lines.SampleLine, positions=tuple(row.positions)))
    yield lines.EndLine(record_count=session.record_count, vote_count=session.vote_count)
