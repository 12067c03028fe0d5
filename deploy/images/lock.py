"""Write each image's requirements: its extras, and a pin for every package that constraints.txt lacks.

Run it after `make lock`, with uv on PATH. uv reads the wheels' metadata, and installs nothing.
"""

import subprocess
from pathlib import Path

EXTRAS = {"cpu": ["cpu"], "gpu": ["gpu"], "export": ["cpu", "export"]}
HEADER = "# Written by deploy/images/lock.py. constraints.txt pins whatever is not pinned here."
FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent.parent


def resolve(extras: list[str]) -> list[str]:
    command = ["uv", "pip", "compile", "pyproject.toml", "--constraint=constraints.txt", "--no-header", "--no-annotate"]
    command += ["--python-version=3.11", "--python-platform=x86_64-manylinux_2_36"]
    command += [f"--extra={extra}" for extra in extras]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.split()


def main() -> None:
    locked = {line.partition("==")[0] for line in (ROOT / "constraints.txt").read_text().splitlines()}
    for image, extras in EXTRAS.items():
        pins = [pin for pin in resolve(extras) if pin.partition("==")[0].replace(".", "-") not in locked]
        # Most of them exist for one architecture only. Elsewhere pip is left to choose.
        lines = [HEADER, f".[{','.join(extras)}]", *(f"{pin}; platform_machine == 'x86_64'" for pin in pins)]
        (FOLDER / f"{image}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
