"""`evisift judge`."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from evisift import Record as RecordMessage
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError
from evisift.internal.session.records import Record
from evisift_cli.files import check_destination, read_records
from evisift_cli.judge.gateway import GatewaySession
from evisift_cli.judge.journal import open_journal
from evisift_cli.judge.model import ModelOptions
from evisift_cli.judge.prompt import Prompt, record_message
from evisift_cli.judge.run import Run
from evisift_cli.judge.table import write_table
from evisift_cli.model_options import CriteriaOption, QuestionOption, model_option
from evisift_cli.options import JsonOption, panel
from evisift_cli.target import running_gateway
from evisift_cli.terminal import console, progress_bar, say

_gateway = panel("Gateway")
_PROGRESS_LINE_SECONDS = 30
_PROBLEMS_SHOWN = 5


def command(
    url: Annotated[str, model_option(help="The base of an OpenAI-compatible API, such as http://localhost:8080/v1.")],
    model: Annotated[str, model_option(help="The model's name on that server.")],
    file: Annotated[Path | None, typer.Argument(help="A reference file. Its labels and notes are never sent.")] = None,
    question: QuestionOption = "",
    criteria: CriteriaOption = "",
    out: Annotated[Path | None, typer.Option(help="Where to write record_id, score and reasons, as CSV.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the prompt and the estimate; send nothing.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, help="Ask about at most this many more records.")] = None,
    concurrency: Annotated[
        int, model_option(min=1, max=256, help="Parallel calls. More are faster, until the server queues or limits.")
    ] = 4,
    timeout: Annotated[float, model_option(min=0.1, help="Seconds after which a record is left unscored.")] = 300,
    max_answer_tokens: Annotated[
        int, model_option(min=1, help="Caps an answer's cost, hidden reasoning included. One that is cut off is lost.")
    ] = 4096,
    reasoning_effort: Annotated[str, model_option(help="For reasoning models, such as low. Less is cheaper.")] = "",
    session: Annotated[str, _gateway(help="Judge this session in place of a file, and submit the scores.")] = "",
    address: Annotated[str, _gateway(help="The gateway's HOST:PORT.")] = "localhost:50051",
    tls: Annotated[bool, _gateway("--tls", help="Connect with TLS.")] = False,
    tls_ca: Annotated[Path | None, _gateway(help="Connect with TLS, and trust this PEM authority.")] = None,
    source: Annotated[str, _gateway(help="The scores' name in the session. By default judge/MODEL.")] = "",
    replace: Annotated[bool, _gateway("--replace", help="Drop all that the source held before.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score records against the criteria with a language model. Run it again to resume.

    The model's key is read from OPENAI_API_KEY, and a gateway's from EVISIFT_API_KEY.
    """
    options = ModelOptions(url, model, reasoning_effort, max_answer_tokens, timeout)
    if out:
        if out.suffix.lower() in (".xlsx", ".ris", ".jsonl"):
            raise InvalidInputError(f"--out: the scores are written as CSV, so name it {out.with_suffix('.csv')}.")
        check_destination(out, [file] if file else [])
    records: Sequence[Record | RecordMessage]
    gateway = None
    if session and not (file or question or criteria):
        gateway = GatewaySession(running_gateway(address, tls, tls_ca), session, source or f"judge/{model}")
        about, records = gateway.read()
        question, criteria = about.question, about.criteria
    elif file and (out or dry_run) and not session:
        records = [entry.record for entry in read_records([file]).entries]
    else:
        raise InvalidInputError("Give a file and --out, or else --session, which brings its own question and criteria.")
    if not (question.strip() or criteria.strip()):
        raise InvalidInputError("There is nothing to judge by. Give a question or criteria.")
    prompt, messages = Prompt(question, criteria), _messages(records)

    journal_path = gateway.journal_path() if gateway and not out else Path(f"{out or ''}.answers.sqlite")
    with open_journal(journal_path, create=not dry_run) as journal:
        run = Run(messages, prompt, options, journal, limit)
        reused = len(run.judgements)
        say(
            f"Records: {len(messages):,}, of which {reused:,} have an answer already. Calls to make: {run.calls:,}. "
            f"They send an estimated {run.estimated_tokens:,} tokens, and the answers come on top."
        )
        if dry_run:
            say(f"Nothing was sent. Each record would follow these instructions:\n\n{prompt.instructions}")
        elif run.calls:
            _ask(run, concurrency)

    judgements, problems = run.judgements, run.problems
    if not dry_run:
        _report_problems(problems, nothing_scored=not judgements)
        scored = f"scores for {len(judgements):,} of {len(messages):,} records"
        if out:
            write_table(out, messages, judgements, problems)
            say(f"Wrote {scored} to {out}.")
        if gateway:
            gateway.submit(messages, judgements, replace=replace)
            say(f"Submitted {scored} to {gateway.name}, as {gateway.source}.")
        if run.tokens_in:
            say(f"The server counted {run.tokens_in:,} tokens in and {run.tokens_out:,} out.")
    if as_json:
        counts = {"records": len(messages), "reused": reused, "scored": len(judgements), "failed": len(problems)}
        tokens = {"estimated_tokens": run.estimated_tokens, "tokens_in": run.tokens_in, "tokens_out": run.tokens_out}
        print(json.dumps(counts | {"calls": run.calls} | tokens, indent=2))


def _messages(records: Sequence[Record | RecordMessage]) -> dict[str, str]:
    messages = {each.record_id: record_message(each) for each in records if each.title.strip() or each.abstract.strip()}
    if not messages:
        raise InvalidInputError("There is no record with a title or an abstract to judge.")
    if textless := len(records) - len(messages):
        say(f"Records left out for having neither a title nor an abstract: {textless:,}.")
    return messages


def _ask(run: Run, concurrency: int) -> None:
    said_at = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal said_at
        bar(done, total)
        # A log has no bar, and a run can take hours.
        if not console.is_terminal and time.monotonic() - said_at > _PROGRESS_LINE_SECONDS:
            said_at = time.monotonic()
            say(f"Asked about {done:,} of {total:,}.")

    try:
        with progress_bar("Asking the model") as bar:
            bar(0, run.calls)
            asyncio.run(run.ask_all(concurrency, show))
    except (KeyboardInterrupt, EvisiftError):
        if kept := len(run.judgements):
            say(f"Answers kept: {kept:,}. Run the same command to go on, or add --limit 0 to use those alone.")
        raise


def _report_problems(problems: dict[str, str], *, nothing_scored: bool) -> None:
    commonest = Counter(problems.values()).most_common(_PROBLEMS_SHOWN)
    if nothing_scored:
        raise EvisiftError(f"No record got a score. {commonest[0][0] if commonest else 'None was asked about.'}")
    if problems:
        say(f"Left unscored, and asked about again on the next run: {len(problems):,}.")
    for problem, times in commonest:
        say(f"  {times:,} × {problem}")
