"""Checking a container's variables against the settings that its service really reads."""

import os
from importlib import import_module
from unittest import mock


def settings_of(service, variables):
    """A service ignores a variable that it does not know, so a misspelt one is caught here."""
    kind = getattr(import_module(f"evisift_{service}.settings"), f"{service.title()}Settings")
    known = {f"EVISIFT_{name.upper()}" for name in kind.model_fields}
    assert {name for name in variables if name.startswith("EVISIFT_")} <= known
    with mock.patch.dict(os.environ, variables, clear=True):
        return kind()
