"""Train the built-in prior on the reviews under $EVISIFT_TEST_DATA. The file holds only common words and weights."""

import os
import sys
from pathlib import Path

from evisift_cli.commands import prior
from evisift_ranker import priors
from evisift_ranker.priors.registry import BUILTIN_FILE

if __name__ == "__main__":
    data = os.environ.get("EVISIFT_TEST_DATA") or sys.exit("Set EVISIFT_TEST_DATA to the folder that holds reviews/.")
    prior.command([Path(data) / "reviews"], Path(priors.__file__).with_name(BUILTIN_FILE))
