"""Searches that cannot end, however fast the machine and however good the solver becomes.

The cycle of seven loses with three colors (api/test_save.py checks a certificate), so a search
that can only find wins goes on for ever.
"""

from hatsolver import Game
from hatsolver.answers.result import unknown
from hatsolver.answers.stops import OUT_OF_TIME
from hatsolver.executors.local import Local
from hatsolver.search.table import TECHNIQUES

LOST = Game("C7", 3)
LOST_ROW = '{"graph": "C7", "colors": 3}\n'
ENDLESS_SOLVE = ["solve", "C7", "-q", "3", "--engine", "local-search"]
ENDLESS_OPTIMIZE = ["optimize", "C7", "-q", "3", "--engine", "annealing"]

# For a batch that has easy games too. With these off, cliques are still decided and small wins
# found. Counting cannot refute LOST, which has more right guesses than deals.
REFUTERS = sorted(set(TECHNIQUES) - {"clique", "counting", "local-search"})


def is_search(settings):
    """Not the pass of rules alone that comes before a search."""
    return settings != settings.rules_only()


def out_of_time(game):
    return unknown(game, OUT_OF_TIME)


def intercept_searches(monkeypatch, instead):
    """Hand each search of a batch or a store to `instead(game, budget, search)`.

    `search()` is the real one, and `search(poll)` calls `poll` as it goes. Rules run as ever.
    """
    real = Local.search

    def intercepted(self, game, budget, settings, poll=lambda: None):
        def search(poll=poll):
            return real(self, game, budget, settings, poll)

        return instead(game, budget, search) if is_search(settings) else search()

    monkeypatch.setattr(Local, "search", intercepted)


def replace_search(monkeypatch, search):
    """For the rules too, so no rows of a batch may be tried together."""
    monkeypatch.setattr(Local, "search", search)
    monkeypatch.setattr("hatsolver.batches.schedule._MOST_TOGETHER", 1)
