"""The entry point. It imports only the command that is run, so that each starts quickly."""

import sys
from importlib import import_module

from evisift.internal.runtime.errors import EvisiftError, InvalidInputError

# Each is the `command` function, or Typer group, of the module of its name in evisift_cli.commands.
COMMANDS = {
    "serve": "Run the whole system on this machine.",
    "rank": "Order the records of reference files, likeliest first.",
    "judge": "Score records against the criteria with a language model.",
    "convert": "Convert between reference formats, and mark duplicates.",
    "embed": "Write one vector for each record of a file.",
    "simulate": "Screen a labelled file to its end, as a reviewer would.",
    "experiment": "Compare a grid of models on labelled reviews.",
    "evaluate": "Score a TREC run against its qrels.",
    "describe": "Describe a labelled data set.",
    "prior": "Learn a prior from finished reviews.",
    "verify": "Check the stops stored in a session archive.",
    "loadtest": "Measure a gateway under simulated reviewers.",
    "export": "Export an encoder to ONNX ahead of serving.",
    "keys": "Create, list and revoke API keys.",
    "doctor": "Check this machine and its settings.",
    "migrate": "Bring the store's schema up to date.",
    "service": "Run one service, configured from the environment.",
}


def _run(arguments: list[str]) -> None:
    import typer
    from pydantic import ValidationError

    from evisift_cli.options import version_option

    app = typer.Typer(
        help="Screen the records of a systematic review with active learning.",
        callback=version_option,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name, summary in COMMANDS.items():
        if arguments[:1] != [name]:
            app.command(name, help=summary)(lambda: None)
        elif isinstance(command := import_module(f"evisift_cli.commands.{name}").command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name)(command)
    try:
        app(arguments, prog_name="evisift")
    except ValidationError as error:
        if not error.title.endswith("Settings"):
            raise
        from evisift.internal.runtime.settings import explain_invalid

        raise InvalidInputError(explain_invalid(error)) from None


def main() -> None:
    try:
        _run(sys.argv[1:])
    except ModuleNotFoundError as error:
        extra = "[export]" if error.name in ("torch", "transformers") else "[cpu] (or [gpu])"
        sys.exit(f"evisift: this command needs {error.name}. Install evisift with its {extra} extra.")
    except EvisiftError as error:
        sys.exit(f"evisift: {error}")
    except OSError as error:
        sys.exit(f"evisift: {error.filename}: {error.strerror}." if error.filename else f"evisift: {error}")
