"""`evisift doctor`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from evisift.internal.runtime.settings import explain_invalid
from evisift_cli.doctor.check import Check, verdict
from evisift_cli.doctor.connections import Demand
from evisift_cli.doctor.disk import check_disk
from evisift_cli.doctor.encoders import check_encoders
from evisift_cli.doctor.settings import addresses_set, check_settings
from evisift_cli.doctor.store import check_store
from evisift_cli.doctor.tls import check_tls
from evisift_cli.options import JsonOption
from evisift_cli.store_access import DEFAULT_DATA_DIR, DataDirOption
from evisift_embedder.settings import EmbedderSettings
from evisift_gateway.settings import GatewaySettings
from evisift_learner.settings import LearnerSettings
from evisift_ranker.settings import RankerSettings


def command(
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    replicas: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="How many of each service need connections to PostgreSQL. "
            "Unset follows EVISIFT_RANKER_ADDRESSES and EVISIFT_LEARNER_ADDRESSES.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the store, the disk, the TLS files and the encoders. It changes no store. Exits 0 only if all are ok."""
    checks = []
    for check in _checks(data_dir, replicas):
        checks.append(check)
        if not as_json:
            print(f"{'ok' if check.ok else 'FAIL':4}  {check.name}: {check.detail}", flush=True)
    if as_json:
        print(json.dumps({"checks": [check._asdict() for check in checks]}))
    if not all(check.ok for check in checks):
        raise typer.Exit(1)


def _checks(data_dir: Path, replicas: int | None) -> Iterator[Check]:
    try:
        gateway, embedder = GatewaySettings(data_dir=data_dir), EmbedderSettings(data_dir=data_dir)
        ranker, learner = RankerSettings(), LearnerSettings()
    except ValidationError as error:
        yield verdict("settings", explain_invalid(error))
        return
    services = gateway, ranker, learner, embedder
    yield check_settings(services)
    replicas = replicas or max(len(gateway.ranker_addresses), len(gateway.learner_addresses), 1)
    demand = Demand(replicas, gateway.database_connections, ranker.database_connections + learner.database_connections)
    yield from check_store(gateway, demand)
    yield from check_disk(embedder)
    yield from check_tls(gateway, sorted(set().union(*addresses_set(services).values())))
    yield from check_encoders(embedder)
