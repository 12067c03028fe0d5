"""Mistakes in the settings that the services would accept in silence."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from evisift.internal.runtime.settings import Settings
from evisift_cli.doctor.check import Check, verdict
from evisift_embedder.settings import EmbedderSettings
from evisift_gateway.settings import GatewaySettings
from evisift_learner.settings import LearnerSettings
from evisift_ranker.settings import RankerSettings

_SERVICES = GatewaySettings, RankerSettings, LearnerSettings, EmbedderSettings
_PREFIX = "EVISIFT"
# Read by commands, clients and tests.
_OTHER_SETTINGS = {"ADDRESS", "API_KEY", "CACHE_DIR", "TEST_DATA", "USE_TLS"}
# Kubernetes sets these for each Service whose name starts with evisift.
_SERVICE_LINK = re.compile(r"[^=]*_(SERVICE_(HOST|PORT)|PORT_\d+_|PORT=tcp://)")
_ADDRESS = re.compile(r"unix(-abstract)?:.+|(?!https?:)\S+:\d+")
# Low enough for DB_URL. An unknown name that is like no setting may be the operator's own, so it fails nothing.
_LIKENESS = 0.65
_PREFIX_LIKENESS = 0.8


def check_settings(services: Sequence[Settings]) -> Check:
    """It shows no value, since any may be a secret."""
    unread, problems = dict(_unread()), misspelt_settings()
    problems += [
        f"{name} must list each replica as HOST:PORT, with commas between."
        for name, addresses in addresses_set(services).items()
        if not addresses or not all(map(_ADDRESS.fullmatch, addresses))
    ]
    note = f" Nothing reads {', '.join(unread)}." if unread else ""
    return verdict("settings", " ".join(problems), f"Each has a valid value.{note}")


def misspelt_settings() -> list[str]:
    return [f"Nothing reads {name}. Did you mean {_PREFIX}_{meant[0]}?" for name, meant in _unread() if meant]


def addresses_set(services: Sequence[Settings]) -> dict[str, list[str]]:
    """The replica lists that are set, keyed by the name of their variable."""
    return {
        f"{_PREFIX}_{name.upper()}": getattr(each, name)
        for each in services
        for name in sorted(each.model_fields_set)
        if name.endswith("_addresses")
    }


def _unread() -> Iterator[tuple[str, list[str]]]:
    """Each variable that seems meant for evisift and is no setting, with the setting most like it, if any."""
    known = {name.upper() for each in _SERVICES for name in each.model_fields} | _OTHER_SETTINGS
    for name, value in sorted(os.environ.items()):
        prefix, _, rest = name.upper().partition("_")
        if not value or _SERVICE_LINK.match(f"{name}={value}"):
            continue
        if prefix == _PREFIX:
            if rest not in known:
                yield name, get_close_matches(rest, known, 1, _LIKENESS)
        elif rest in known and get_close_matches(prefix, [_PREFIX], 1, _PREFIX_LIKENESS):
            yield name, [rest]
