"""Makes one export. On failure it prints the reason, on a line that the parent process looks for."""

import json
import os
import sys
import threading
import traceback
from pathlib import Path

from evisift.internal.runtime.errors import EvisiftError
from evisift_embedder.catalog import Source
from evisift_embedder.exports import FAILURE_MARK
from evisift_embedder.failures import cause_of


def _end_with_parent() -> None:
    # The parent holds the other end of standard input, so this read returns when it dies.
    os.read(0, 1)
    os._exit(1)


source, precision, folder, niceness = json.loads(sys.argv[1])
os.nice(niceness)
threading.Thread(target=_end_with_parent, daemon=True).start()
try:
    from evisift_embedder.export.pipeline import export

    export(Source(**source), precision, Path(folder))
except EvisiftError as error:
    sys.exit(f"{FAILURE_MARK}{error}")
except Exception as error:
    traceback.print_exc()
    sys.exit(f"{FAILURE_MARK}Cannot export {source['location']}: {type(error).__name__}: {cause_of(error)}.")
