"""Write the versions installed in this environment to constraints.txt."""

from importlib.metadata import distributions
from pathlib import Path

HEADER = "# The versions that are tested. They bind only what an install asks for. Rewritten by `make lock`.\n"
NOT_LOCKED = {"evisift", "pip", "setuptools"}


def main() -> None:
    # A local suffix, as in torch's 2.13.0+cpu, names one build, and other machines get another.
    versions = {each.name.lower().replace("_", "-"): each.version.partition("+")[0] for each in distributions()}
    lines = [f"{name}=={version}\n" for name, version in sorted(versions.items()) if name not in NOT_LOCKED]
    (Path(__file__).resolve().parent.parent / "constraints.txt").write_text(HEADER + "".join(lines))


if __name__ == "__main__":
    main()
