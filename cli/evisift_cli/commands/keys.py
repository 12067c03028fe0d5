"""`evisift keys`."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from evisift_cli.options import JsonOption
from evisift_cli.store_access import DEFAULT_DATA_DIR, DataDirOption, open_store
from evisift_cli.terminal import say
from evisift_gateway.auth.keys import DEFAULT_TENANT, Keys
from evisift_gateway.requests.messages import timestamp

command = typer.Typer(no_args_is_help=True)


@command.command()
def create(
    tenant: Annotated[
        str, typer.Option(help="Whose sessions the key opens. Sessions made without keys belong to `default`.")
    ] = DEFAULT_TENANT,
    label: Annotated[str, typer.Option(help="A reminder of who has the key.")] = "",
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    as_json: JsonOption = False,
) -> None:
    """Print a new key. From the first key on, every call needs one."""
    key_id, key = Keys(open_store(data_dir)).create(tenant, label)
    say(f"Made key {key_id} for tenant {tenant}. Only its hash is stored, so it is shown only now.")
    print(json.dumps({"id": key_id, "tenant": tenant, "key": key}) if as_json else key)


@command.command("list")
def list_keys(data_dir: DataDirOption = DEFAULT_DATA_DIR, as_json: JsonOption = False) -> None:
    """List the keys' ids and tenants."""
    rows = [
        {
            **row._asdict(),
            "create_time": timestamp(row.create_time).ToJsonString(),
            "revoke_time": row.revoke_time and timestamp(row.revoke_time).ToJsonString(),
        }
        for row in Keys(open_store(data_dir, create=False, writing=False)).list()
    ]
    if as_json:
        print(json.dumps(rows))
        return
    table = Table("id", "tenant", "label", "created", "revoked", box=None)
    for row in rows:
        table.add_row(row["id"], row["tenant"], row["label"], row["create_time"][:10], (row["revoke_time"] or "")[:10])
    Console(markup=False, emoji=False).print(table)


@command.command()
def revoke(
    key_id: Annotated[str, typer.Argument(metavar="ID", help="The key's id, from `evisift keys list`.")],
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Revoke a key. Running gateways refuse it from the next call on."""
    Keys(open_store(data_dir, create=False)).revoke(key_id)
    say(f"Revoked key {key_id}.")
