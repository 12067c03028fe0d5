"""Derive the synchronous client from the asynchronous one, or with --check fail if it is out of date."""

import re
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "core/evisift/internal/client"
REWRITES = {
    r"\b(async|await) ": "",
    r"\bAsync(?=[A-Z])": "",
    r"\basync_": "sync_",
    r"\basyncio\b": "time",
    r"__a(enter|exit)__": r"__\1__",
    r"\bgrpc\.aio\.": "grpc.",
}


def derive(source: Path, target: Path) -> str:
    code = source.read_text()
    for pattern, replacement in REWRITES.items():
        code = re.sub(pattern, replacement, code)
    code = f"# Generated from {source.name} by scripts/generate_client.py. Do not edit.\n{code}"
    for step in (["check", "--select", "I", "--fix"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *step, "--quiet", "--stdin-filename", str(target)]
        code = subprocess.run(ruff, input=code, capture_output=True, text=True, check=True).stdout
    return code


def main() -> None:
    for source in FOLDER.glob("async_*.py"):
        target = source.with_name(source.name.removeprefix("a"))
        code = derive(source, target)
        if "--check" not in sys.argv:
            target.write_text(code)
        elif target.read_text() != code:
            sys.exit(f"{target.name} does not match {source.name}. Run `make generate`.")


if __name__ == "__main__":
    main()
