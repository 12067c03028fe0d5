"""Writing a session as an archive."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, BinaryIO

from sqlalchemy import select

from evisift.internal.runtime import deadlines
from evisift.internal.session.stops import StopClaim, StopEvidence
from evisift.internal.store.schema import priors
from evisift_gateway.archive import lines
from evisift_gateway.requests.messages import decision_word
from evisift_gateway.store import doubtful_pairs, leases, records, samples, stops, votes
from evisift_gateway.store.transactions import SessionView


def write_archive(view: SessionView, out: BinaryIO) -> None:
    session = view.session
    version = lines.VERSION if session.eligible_languages or session.sample_count or stops.claims(view, 0, 1) else 1
    # With no time and no name in the gzip header, the same session gives the same bytes.
    with gzip.GzipFile("", "wb", 4, out, mtime=0) as packed:
        packed.write(json.dumps({"format": lines.FORMAT, "version": version}).encode() + b"\n")
        for line in deadlines.in_time(_lines(view)):
            packed.write(line.model_dump_json().encode() + b"\n")


def _columns(row: Any, kind: type[lines.Line], **replaced: Any) -> dict[str, Any]:
    return {name: getattr(row, name) for name in kind.model_fields if name != "type"} | replaced


def _lines(view: SessionView) -> Iterator[lines.Line]:
    session, overrides = view.session, dict(sorted(view.session.overrides.items()))
    own_prior = view.connection.execute(
        select(priors).where(priors.c.tenant == session.tenant, priors.c.name == overrides.get("prior", ""))
    ).first()
    if own_prior:
        # Its name means nothing on another server, so the prior itself travels.
        del overrides["prior"]
    yield lines.SessionLine(
        **_columns(
            session, lines.SessionLine, overrides=overrides, eligible_languages=tuple(session.eligible_languages)
        )
    )
    if own_prior:
        yield lines.PriorLine(display_name=own_prior.display_name, content=bytes(own_prior.content))
    first_of_group: dict[int, int] = {}
    for row in records.scan(view):
        record = records.from_row(row)
        yield lines.RecordLine(
            **{field.name: getattr(record, field.name) for field in fields(record)},
            group=first_of_group.setdefault(row.group_id, row.position),
            withdrawn=row.withdrawn,
        )
    for row in votes.scan(view):
        replaced = {"decision": decision_word(row.decision), "reasons": tuple(row.reasons)}
        yield lines.VoteLine(**_columns(row, lines.VoteLine, **replaced))
    for row in leases.every(view):
        yield lines.LeaseLine(**_columns(row, lines.LeaseLine))
    for position, original in doubtful_pairs.every(view):
        yield lines.DoubtLine(position=position, original=original)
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
