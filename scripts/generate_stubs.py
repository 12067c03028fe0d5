"""Generate the Python stubs from proto/, or with --check fail if they are out of date."""

import sys
import tempfile
from importlib import resources
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
PROTO = ROOT / "proto"
CORE = ROOT / "core"


def generate(out: Path) -> None:
    plugins = Path(sys.executable).parent
    common = [
        "protoc",
        f"-I{PROTO}",
        f"-I{resources.files('grpc_tools') / '_proto'}",
        f"--plugin=protoc-gen-mypy={plugins / 'protoc-gen-mypy'}",
        f"--plugin=protoc-gen-mypy_grpc={plugins / 'protoc-gen-mypy_grpc'}",
    ]
    messages = [f"--python_out={out}", f"--mypy_out=quiet:{out}", *map(str, sorted(PROTO.rglob("*.proto")))]
    service = [f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}", str(PROTO / "evisift/v1/screening.proto")]
    if protoc.main(common + messages) or protoc.main(common + service):
        sys.exit("protoc failed")


def stubs(folder: Path) -> dict[Path, bytes]:
    found = [*folder.rglob("*_pb2*.py"), *folder.rglob("*_pb2*.pyi")]
    return {path.relative_to(folder): path.read_bytes() for path in found}


def main() -> None:
    if "--check" not in sys.argv:
        generate(CORE)
        return
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh, kept = stubs(Path(scratch)), stubs(CORE)
    if differing := sorted(str(path) for path in fresh | kept if fresh.get(path) != kept.get(path)):
        sys.exit(f"The stubs do not match proto/: {', '.join(differing)}. Run `make generate`.")


if __name__ == "__main__":
    main()
