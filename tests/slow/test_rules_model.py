import pytest

from tests.gateway.test_rules_model import check_rules
from tests.support.gateway import RunningGateway


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_the_gateway_follows_the_rules_through_many_histories(request, tmp_path, store):
    url = f"sqlite:///{tmp_path}/store.db" if store == "sqlite" else request.getfixturevalue("postgres").new_database()
    with RunningGateway(url) as gateway, gateway.client() as client:
        check_rules(gateway, client, 15)
