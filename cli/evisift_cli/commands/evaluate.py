"""evisift evaluate"""

import json
from pathlib import Path
from typing import Annotated

import typer

from evisift_cli.options import JsonOption
from evisift_cli.simulation.clef import score_run
from evisift_cli.simulation.markdown import figure_text, markdown_table
from evisift_cli.simulation.trec import read_qrels, read_run
from evisift_cli.terminal import say

_COLUMNS = ("num_docs", "num_rels", "last_rel", "wss_100", "wss_95", "NCG@20", "NCG@40", "NCG@60", "norm_area", "ap")


def command(
    qrels: Annotated[Path, typer.Option(help="Lines of: topic, 0, record id, judgment.")],
    run: Annotated[Path, typer.Option(help="Lines of: topic, action, record id, rank, score, tag.")],
    as_json: JsonOption = False,
) -> None:
    """Score a TREC run against its qrels, as the CLEF eHealth TAR scorer does. --json gives every figure."""
    topics = score_run(read_qrels(qrels), read_run(run), warn=say)
    if as_json:
        print(json.dumps(topics))
    else:
        rows = ([topic, *(figure_text(name, figures[name]) for name in _COLUMNS)] for topic, figures in topics.items())
        print(markdown_table(["topic", *_COLUMNS], rows))
