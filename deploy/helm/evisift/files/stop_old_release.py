"""Before a migration: deletes the workloads of another release, and waits until their pods are gone.

    python stop_old_release.py IMAGE GATEWAY_PATH OTHER_PATH...

Helm then creates them again from the new chart. Scaling them to zero instead would switch their autoscalers off, and
would take the replica count out of Helm's ownership. The embedders' volumes stay.
"""

import json
import os
import ssl
import sys
import time
from http.client import HTTPSConnection
from pathlib import Path
from typing import Any

from evisift.internal.runtime.settings import StoreSettings
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import schema_versions

ACCOUNT = Path(os.environ["SERVICE_ACCOUNT_DIR"])


def ask(method: str, path: str) -> Any:
    """The Kubernetes API's answer, or None if there is no such object."""
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
    api = HTTPSConnection(host, port, timeout=30, context=ssl.create_default_context(cafile=ACCOUNT / "ca.crt"))
    api.request(method, path, headers={"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}"})
    response = api.getresponse()
    if response.status == 404:
        return None
    if response.status >= 300:
        sys.exit(f"Kubernetes refused {method} {path}: {response.read().decode()}")
    return json.load(response)


def main(image: str, *workloads: str) -> None:
    # First, so that a store that cannot be reached, or is too new, stops nothing.
    with Database(StoreSettings().store_url()).read() as connection:
        stored, wanted = schema_versions(connection)
    if stored is None:
        return
    gateway = ask("GET", workloads[0])
    if stored == wanted and gateway and gateway["spec"]["template"]["spec"]["containers"][0]["image"] == image:
        print("The release is the same, so its pods stay.")
        return
    for path in workloads:
        # In the foreground, an object goes only after its pods have.
        ask("DELETE", f"{path}?propagationPolicy=Foreground")
    while any(ask("GET", path) for path in workloads):
        time.sleep(0.5)
    print("No older pod is running.")


if __name__ == "__main__":
    main(*sys.argv[1:])
