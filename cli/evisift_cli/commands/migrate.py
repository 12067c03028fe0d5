"""`evisift migrate`."""

from evisift_cli.store_access import DEFAULT_DATA_DIR, DataDirOption, open_store
from evisift_cli.terminal import say


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR) -> None:
    """Bring the store's schema up to date. The gateway also does this when it starts."""
    open_store(data_dir).close()
    say("The store is up to date.")
