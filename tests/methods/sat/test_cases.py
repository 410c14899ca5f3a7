from random import Random

import properties
import pytest
import reference
from tiers import slow_except

from hatsolver.methods.sat import cases
from hatsolver.methods.sat.choices import for_cases
from hatsolver.scheduling.searches import Win


def case_by_case(game):
    """What `split` does, in this process."""
    context = properties.context()
    split = cases.Split(game, for_cases(game, context), context)
    waiting, refuted = [cases.Branch()], []
    for branch in waiting:
        found = yield from split.work_on(branch)
        if isinstance(found, Win):
            return found
        if isinstance(found, list):
            waiting += branch.into(found)
        else:
            refuted.append((branch.case, found))
    rest = yield from split.outside([case for case, _ in refuted])
    return rest if isinstance(rest, Win) else split.refutation(refuted, rest)


@pytest.mark.parametrize("variant", slow_except(["classic"], properties.VARIANTS))
def test_cases_that_are_split_again_and_again_keep_the_verdict(variant, monkeypatch):
    monkeypatch.setattr(cases, "_MOST_FIRST_CASES", 3)
    monkeypatch.setattr(cases, "_MOST_LATER_CASES", 2)
    tries = cases.Split.work_on
    monkeypatch.setattr(cases, "_effort_at", lambda depth: 0 if depth < 3 else 10)
    depths, random = set(), Random(variant)
    monkeypatch.setattr(
        cases.Split, "work_on", lambda self, branch: depths.add(branch.depth) or tries(self, branch)
    )
    for game in (properties.random_game(random, variant) for _ in range(8)):
        if (truth := reference.wins(game)) is not None:
            assert properties.outcome(game, case_by_case(game), effort=1) in (truth, None), game
    assert 3 in depths
