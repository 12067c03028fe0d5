"""Makes one export. On failure, standard output holds the reason and nothing else."""

import json
import os
import sys
import threading
import traceback
from pathlib import Path

from evisift.internal.runtime.errors import EvisiftError
from evisift_embedder.catalog import Source
from evisift_embedder.failures import cause_of


def _end_with_parent() -> None:
    # The parent holds the other end of standard input, however it dies.
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    order = json.loads(sys.argv[1])
    os.nice(int(sys.argv[2]))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    source = Source(**order["source"])
    with open(os.dup(1), "w", encoding="utf-8") as report:
        os.dup2(2, 1)
        try:
            from evisift_embedder.export.pipeline import export

            export(source, order["precision"], Path(order["folder"]))
        except EvisiftError as error:
            report.write(str(error))
            sys.exit(1)
        except Exception as error:
            traceback.print_exc()
            report.write(f"Cannot export {source.location}: {type(error).__name__}: {cause_of(error)}.")
            sys.exit(1)


if __name__ == "__main__":
    main()
