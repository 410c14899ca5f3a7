"""The search behind the census, in rounds. Wins come first, and the nearest misses get most time.

All that it finds is in the store, so the same call goes on where it was stopped.
"""

import json
from math import ceil
from pathlib import Path

from core import label_of

from hatsolver import batch
from hatsolver.check.bounds.shearer_polynomial import is_tight
from hatsolver.search.table import FINDERS, REFUTERS, SEARCHES

FIRST_SECONDS, GROWTH = 3, 4  # for each game. A round has a third as many games as the one before
ALL_BUT_SYMMETRIC = set(SEARCHES) - {"symmetric"}
FINDING = {each.name for each in FINDERS} - {each.name for each in REFUTERS} | {"symmetric"}


class Misses:
    """The least share of its deals that each game has lost. They are kept beside the store."""

    def __init__(self, store):
        self.path = Path(store, "misses.json")
        self.shares = json.loads(self.path.read_text()) if self.path.exists() else {}

    def of(self, game):
        return self.shares.get(label_of(game), 1)

    def note(self, game, miss):
        self.shares[label_of(game)] = min(self.of(game), 1 - miss.won / miss.deal_count)
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.shares))
        draft.replace(self.path)


def settle(games, rounds, store, scheduler=None):
    """The hat number of each graph, or its interval. With no rounds, it only collects."""
    shared = {"certify": True, "store": store, "scheduler": scheduler}

    def numbers(**settings):
        return [outcome.result for outcome in batch(games, number=True, **shared, **settings)]

    def open_numbers():
        return [number for number in numbers(without=SEARCHES) if not number.exact]

    def search(ranked, turn, without):
        chosen, seconds = ranked[: ceil(len(ranked) / 3**turn)], FIRST_SECONDS * GROWTH**turn
        print(f"{len(chosen)} of {len(ranked)} open games get {seconds} s each", flush=True)
        for outcome in batch(chosen, time_limit=seconds, without=without, **shared):
            if outcome.decided:
                print(f"  {label_of(outcome.game)}: {outcome.result.verdict}", flush=True)
            elif outcome.result.best:
                misses.note(outcome.game, outcome.result.best)

    misses = Misses(store)
    if rounds:
        numbers(time_limit=FIRST_SECONDS)
    for turn in range(rounds):
        if lows := [with_colors(number, number.low + 1) for number in open_numbers()]:
            search(sorted(lows, key=misses.of), turn, ALL_BUT_SYMMETRIC)
        if highs := [with_colors(number, number.high) for number in open_numbers()]:
            highs.sort(key=lambda game: (game.proper or not is_tight(game), -misses.of(game)))
            search(highs, turn, FINDING)
    open_numbers()  # a late answer may serve a row that came before it
    return numbers(without=SEARCHES)


def with_colors(number, colors):
    return number.game.replace(colors=colors)
