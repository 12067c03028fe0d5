import pytest

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.runtime.settings import StoreSettings
from evisift.internal.store.database import Database


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://app;hunter2@127.0.0.1/db",
        "postgresql://127.0.0.1/db?user=app;password=hunter2",
        "sqlite://app:hunter2@folder/store.db",
    ],
)
def test_a_mistyped_url_is_refused_without_its_password(url):
    with pytest.raises(InvalidInputError, match="must be postgresql://USER") as raised:
        Database(url)
    assert "hunter2" not in str(raised.value)


def test_a_line_break_after_the_url_is_no_part_of_it(tmp_path):
    settings = StoreSettings(database_url=f"sqlite:///{tmp_path}/store.db\n")
    assert Database(settings.store_url()).file == tmp_path / "store.db"
