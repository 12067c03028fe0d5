"""What the source imports is what pyproject.toml declares."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
# protobuf-py holds no module itself.
DECLARED_AS = {"protobuf-py-pure": "protobuf-py"}
# openpyxl, SQLAlchemy and ONNX Runtime load these for us.
LOADED_BY_OTHERS = {"defusedxml", "psycopg", "sympy"}


def imported_modules():
    folders = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
                yield from (name.partition(".")[0] for name in names if not name.startswith("evisift"))


def test_every_import_is_declared_and_every_dependency_is_used():
    extras = PROJECT["project"]["optional-dependencies"]
    listed = [*PROJECT["project"]["dependencies"], *extras["services"], *extras["cpu"], *extras["export"]]
    declared = {canonicalize_name(Requirement(each).name) for each in listed} - {"evisift"}
    installed = packages_distributions()
    providers = {
        module: {DECLARED_AS.get(name, name) for name in map(canonicalize_name, installed.get(module, ()))}
        for module in set(imported_modules()) - sys.stdlib_module_names
    }
    assert [module for module, names in providers.items() if not names & declared] == []
    assert declared.difference(*providers.values()) == LOADED_BY_OTHERS
