"""Damaged tables are rejected, unless they still win."""

from random import Random

import pytest
from certificate_tools import lost_deals, mutated, outcome, saved, table_guess
from samples import WINS

from hatsolver import verify


@pytest.mark.slow
@pytest.mark.parametrize("name", WINS)
def test_tables_are_accepted_exactly_when_they_win(name):
    graph, colors, rules = WINS[name]
    data = saved(graph, colors, **rules)
    data = {"game": data["game"], "strategy": {"tables": data["strategy"]["tables"]}}
    assert verify(data).valid
    random, losing = Random(name), 0
    for _ in range(250):
        changed = mutated(data, random)
        checked = outcome(changed)
        if checked is not None and checked.count:
            lost = lost_deals(
                checked.game, table_guess(checked.game, changed["strategy"]["tables"])
            )
            assert checked.count.deal_count - checked.count.won == lost, changed
            assert checked.valid == (lost == 0)
            losing += lost > 0
        else:
            assert not checked, changed
    assert losing
