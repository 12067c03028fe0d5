"""Write docs/api-reference.md from proto/ and docs/settings.md from the settings, or with --check compare them."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet

from evisift.internal.runtime.settings import ServiceSettings
from evisift_embedder.settings import EmbedderSettings
from evisift_gateway.settings import GatewaySettings
from evisift_learner.settings import LearnerSettings
from evisift_ranker.settings import RankerSettings

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "evisift.v1"


def public_files() -> list[FileDescriptorProto]:
    buf = [Path(sys.executable).with_name("buf"), "build", "--as-file-descriptor-set", "--output", "-"]
    files = FileDescriptorSet.FromString(subprocess.run(buf, cwd=ROOT, capture_output=True, check=True).stdout).file
    return sorted((file for file in files if file.package == PACKAGE), key=lambda file: file.name, reverse=True)


def comment(file: FileDescriptorProto, *path: int) -> str:
    """The comment at a path of descriptor.proto's field numbers and indices."""
    place = next(place for place in file.source_code_info.location if tuple(place.path) == path)
    return " ".join(place.leading_comments.split())


def link(type_name: str) -> str:
    name = type_name.removeprefix(f".{PACKAGE}.")
    return f"`{name[1:]}`" if name == type_name else f"[{name}](#{name.lower()})"


def type_of(field: FieldDescriptorProto, message: DescriptorProto) -> str:
    for entry in message.nested_type:
        if entry.options.map_entry and field.type_name.endswith(f".{entry.name}"):
            return f"map of {type_of(entry.field[0], entry)} to {type_of(entry.field[1], entry)}"
    name = link(field.type_name) if field.type_name else field.Type.Name(field.type).removeprefix("TYPE_").lower()
    return f"list of {name}" if field.label == field.LABEL_REPEATED else name


def table(*rows: tuple[str, ...]) -> Iterator[str]:
    for cells in (rows[0], ("---",) * len(rows[0]), *rows[1:]):
        yield f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |"
    yield ""


def api_reference() -> Iterator[str]:
    yield "# API reference\n"
    yield "Generated from `proto/evisift/v1` by `make generate`. [API](api.md) has the rules, errors and limits.\n"
    for file in public_files():
        for at, service in enumerate(file.service):
            yield f"## {service.name}\n\n{comment(file, 6, at)}\n"
            methods = [
                (
                    f"`{method.name}`",
                    "stream of " * method.client_streaming + link(method.input_type),
                    "stream of " * method.server_streaming + link(method.output_type),
                    comment(file, 6, at, 2, index),
                )
                for index, method in enumerate(service.method)
            ]
            yield from table(("RPC", "request", "response", "does"), *methods)
            yield "## Messages\n"
        for at, message in enumerate(file.message_type):
            yield f"### {message.name}\n\n{comment(file, 4, at)}\n"
            fields = [
                (f"`{field.name}`", type_of(field, message), comment(file, 4, at, 2, index))
                for index, field in enumerate(message.field)
            ]
            yield from table(("field", "type", "meaning"), *fields) if fields else ()
        for at, enum in enumerate(file.enum_type):
            yield f"### {enum.name}\n\n{comment(file, 5, at)}\n"
            values = [(f"`{value.name}`", comment(file, 5, at, 2, index)) for index, value in enumerate(enum.value)]
            yield from table(("value", "meaning"), *values)


def shown(default: Any) -> str:
    text = ",".join(default) if isinstance(default, list) else "" if default is None else str(default)
    return f"`{text}`" if text else ""


def settings_reference() -> Iterator[str]:
    yield "# Settings\n"
    yield "Generated from the settings classes by `make generate`. Lists are separated by commas."
    yield "`evisift serve` passes these on to its services. It sets the internal token itself, and joins them by Unix"
    yield "sockets in a private temporary folder, so it uses no internal address or internal TLS."
    yield "It gives the gateway, ranker, learner and embedder `EVISIFT_METRICS_PORT` plus 0, 1, 2 and 3."
    yield "`EVISIFT_CACHE_DIR` (`~/.cache/evisift`) holds exported models, and the vectors of local commands.\n"
    common = ServiceSettings.model_fields
    services = {
        "Gateway": GatewaySettings,
        "Ranker": RankerSettings,
        "Learner": LearnerSettings,
        "Embedder": EmbedderSettings,
    }
    for title, settings in {"Every service": ServiceSettings, **services}.items():
        rows = [
            (f"`EVISIFT_{name.upper()}`", "" if field.default_factory else shown(field.default), field.description)
            for name, field in settings.model_fields.items()
            if settings is ServiceSettings or name not in common or field.default != common[name].default
        ]
        if undocumented := [name for name, _, description in rows if not description]:
            sys.exit(f"These settings have no description: {', '.join(undocumented)}.")
        yield f"## {title}\n"
        yield from table(("variable", "default", "meaning"), *rows)


def main() -> None:
    for name, lines in (("api-reference.md", api_reference()), ("settings.md", settings_reference())):
        path, text = ROOT / "docs" / name, "\n".join(lines)
        if "--check" not in sys.argv:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"docs/{name} is out of date. Run `make generate`.")


if __name__ == "__main__":
    main()
