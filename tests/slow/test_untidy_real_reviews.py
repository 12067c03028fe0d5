"""The untidy ways of screening, on real reviews."""

import pytest

from tests.stopping.conftest import client, gateway
from tests.support import untidy

__all__ = ["client", "gateway"]

ON_REAL_REVIEWS = {
    untidy.lead_casts_the_includes: "cohen-oral-hypoglycemics",
    untidy.lead_skims_the_ranking: "cohen-oral-hypoglycemics",
    untidy.leases_lapse: "cohen-oral-hypoglycemics",
    untidy.pages_come_includes_first: "cohen-nsaids",
    untidy.leases_are_retracted_first: "cohen-nsaids",
    untidy.the_sampler_starts_at_random: "cohen-nsaids",
    untidy.includes_are_withdrawn: "cohen-nsaids",
}


@pytest.mark.parametrize(("step", "name"), ON_REAL_REVIEWS.items())
def test_a_team_is_safe_only_once_it_has_read_all_that_a_tidy_one_reads(gateway, client, real_data, step, name):
    untidy.assert_safe_only_after_a_tidy_teams_reading(gateway, client, untidy.tidily_screened(name, real_data), step)


def test_next_records_leads_to_the_stop_with_little_waste(client, real_data):
    untidy.assert_next_records_wastes_little(client, untidy.tidily_screened("cohen-nsaids", real_data))
