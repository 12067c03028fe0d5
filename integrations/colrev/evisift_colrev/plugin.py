"""The class that CoLRev calls."""

import logging
import os
import uuid
from typing import Any

from colrev.env.environment_manager import EnvironmentManager
from colrev.exceptions import CoLRevException
from colrev.ops.prescreen import Prescreen
from colrev.package_manager.package_base_classes import PrescreenPackageBaseClass

from evisift import ApiError, Client
from evisift_colrev.dataset import Dataset, Entry
from evisift_colrev.screening import DECISIONS_COMMIT, Screening
from evisift_colrev.settings import ENDPOINT, Settings
from evisift_colrev.terminal import say, until_the_person_leaves

# It would ask about every record before this package had its turn.
_REPLACED_ENDPOINT = "colrev.colrev_cli_prescreen"
_FIRST_CONTACT_SECONDS = 5


class EvisiftPrescreen(PrescreenPackageBaseClass):
    """Prescreen in evisift's order, and stop when it is safe"""

    settings_class = Settings
    settings: Settings
    ci_supported = False

    def __init__(
        self,
        *,
        prescreen_operation: Prescreen,
        settings: dict[str, Any],
        logger: logging.Logger | None = None,
        verbose_mode: bool = False,
    ) -> None:
        self._operation = prescreen_operation
        self.settings = Settings.from_entry(settings)

    @classmethod
    def add_endpoint(cls, *, operation: Prescreen, params: str | None) -> None:
        """`colrev prescreen --add`, with the review's question as `params`."""
        prescreen = operation.review_manager.settings.prescreen
        endpoints = [
            entry for entry in prescreen.prescreen_package_endpoints if entry["endpoint"] != _REPLACED_ENDPOINT
        ]
        if any(entry["endpoint"] == ENDPOINT for entry in endpoints):
            raise CoLRevException(f"{ENDPOINT} is in settings.json already. Change it there.")
        if not params:
            raise CoLRevException(f'Give the question: colrev prescreen --add {ENDPOINT} --params "QUESTION"')
        settings = Settings(
            endpoint=ENDPOINT, session_id=f"colrev-{uuid.uuid4().hex}", question=params, criteria=prescreen.explanation
        )
        prescreen.prescreen_package_endpoints = [*endpoints, settings.model_dump()]

    def run_prescreen(self, records: dict[str, Entry], split: list[str]) -> dict[str, Entry]:
        dataset = Dataset(self._operation, records)
        if not dataset.records():
            say("No records to prescreen.")
            return records
        reviewer, _ = EnvironmentManager.get_name_mail_from_git()
        address = os.environ.get("EVISIFT_ADDRESS") or "localhost:50051"
        try:
            with until_the_person_leaves():
                # A gateway that restarts during a sitting is worth a minute's wait. One that is not there is not.
                with _connect(address, timeout=_FIRST_CONTACT_SECONDS) as client:
                    next(client.list_sessions(), None)
                with _connect(address) as client:
                    Screening(client, dataset, self.settings, reviewer, split).run()
        except ApiError as error:
            raise CoLRevException(_in_one_line(error, address)) from error
        finally:
            # CoLRev starts no prescreen while there are uncommitted changes.
            dataset.commit(DECISIONS_COMMIT, by_person=True)
        return records


def _connect(address: str, timeout: float = 60) -> Client:
    api_key, tls = os.environ.get("EVISIFT_API_KEY", ""), os.environ.get("EVISIFT_USE_TLS", "")
    return Client(address, api_key=api_key, tls=tls.lower() not in ("", "0", "false"), timeout=timeout)


def _in_one_line(error: ApiError, address: str) -> str:
    if error.code.name in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED"):
        return (
            f"The evisift gateway at {address} does not answer. Your decisions are saved. "
            "Start it, or set EVISIFT_ADDRESS, and run `colrev prescreen` again."
        )
    if error.code.name == "UNAUTHENTICATED":
        return f"The evisift gateway at {address} needs a valid key in EVISIFT_API_KEY."
    return f"The evisift gateway at {address} refused: {error}"
