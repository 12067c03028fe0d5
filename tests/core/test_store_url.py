import traceback

import pytest

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.runtime.settings import StoreSettings
from evisift.internal.store.database import Database


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://app;hunter2@127.0.0.1/db",
        "postgresql://127.0.0.1/db?user=app;password=hunter2",
        "postgresql://app@127.0.0.1/db?sslmode=require;password=hunter2",
        "postgresql://app@127.0.0.1/db?connect_timeout=5?password=hunter2",
        "postgresql://app@127.0.0.1/db?sslmode=require sslpassword=hunter2",
        "postgresql://app@127.0.0.1/db&password=hunter2",
        "postgresql://127.0.0.1;Password=hunter2",
        "sqlite://app:hunter2@folder/store.db",
    ],
)
def test_a_mistyped_url_is_refused_without_its_password(url):
    with pytest.raises(InvalidInputError, match="must be postgresql://USER") as raised:
        Database(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///store.db?timeout=soon",
        "sqlite:///store.db?timeout=1&timeout=2",
        "sqlite:///store.db?plugin=none",
        "postgresql:///db?host=127.0.0.1&port=hunter2",
        "postgresql:///db?host=127.0.0.1&port=5432,5433",
    ],
)
def test_a_wrong_option_is_refused_without_its_value(url):
    with pytest.raises(InvalidInputError, match="wrong or repeated option") as raised:
        Database(url)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://app:a;password=b@127.0.0.1/db",
        "postgresql://app@127.0.0.1/db?sslmode=require&password=a;password=b",
    ],
)
def test_a_password_in_its_place_may_look_like_a_mistake(url):
    assert Database(url).file is None


def test_a_line_break_after_the_url_is_no_part_of_it(tmp_path):
    settings = StoreSettings(database_url=f"sqlite:///{tmp_path}/store.db\n")
    assert Database(settings.store_url()).file == tmp_path / "store.db"


@pytest.mark.parametrize("name", ["which?one", "My%20Reviews", "100%", "a#b", "me:you@home"])
def test_the_store_is_in_the_data_folder_whatever_its_name(tmp_path, name):
    assert Database(StoreSettings(data_dir=tmp_path / name).store_url()).file == tmp_path / name / "evisift.db"
