import random
from copy import deepcopy

import pytest

from evisift.internal.references.duplicates import DuplicateIndex
from evisift.internal.session.records import Record


def built(records, groups):
    index = DuplicateIndex()
    for key in sorted(groups):
        index.add(key, records[key], groups[key])
    return index


@pytest.mark.parametrize("seed", range(5))
def test_a_revised_index_matches_as_one_built_afresh(seed):
    """With few titles, so that blocks and groups outgrow their limits."""
    chance = random.Random(seed)

    def paper():
        title = chance.choice(["Editorial", "Exercise to prevent falls in older people", "Statins and liver enzymes"])
        return Record("", title, year=chance.choice(["", "2001", "2002"]), pages=str(chance.randrange(30)))

    def regrouped(labels):
        last = {label: key for key, label in labels.items()}
        return {key: last[label] for key, label in labels.items()}

    records = {key: paper() for key in range(200)}
    labels = {key: chance.choice([0, key, key, key // 2]) for key in records}
    index = built(records, regrouped(labels))
    for _ in range(12):
        gone, corrected, *moved = chance.sample(sorted(labels), 5)
        del labels[gone]
        records[corrected] = paper()
        labels |= {key: chance.choice([0, chance.randrange(400)]) for key in moved}
        groups = regrouped(labels)
        index.revise({**groups, gone: None}, {corrected: records[corrected]})
        revised, afresh = deepcopy(index), built(records, groups)
        assert len(revised) == len(afresh)
        for key in range(1000, 1010):
            probe = paper()
            assert revised.match_and_add(key, probe) == afresh.match_and_add(key, probe)
