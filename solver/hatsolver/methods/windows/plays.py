"""The ways to play a window, and simulated annealing for one that costs little.

A *play* is the outcome of each deal of the window, by its place in a flattened function.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from hatmodels.arrays import Flags, Floats, Ints
from hatmodels.compiling import compiled
from hatmodels.encodings.outcomes import PASSES, RIGHT, WRONG, outcomes
from hatmodels.encodings.window import Grid
from hatmodels.games.game import Game
from hatsolver.methods.local.randomness import below, stream_from, uniform

MOST_COUNTED = 3  # players on one line
_COOLING = 8
_FIRST_WEIGHT, _HEAVIER, _LIGHTER = 0.4, 0.28, 0.98  # of a deal that is lost, and may not be


class Plays:
    """The plays of one window."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.deals = grid, len(grid.right)
        within, players = grid.numbering.game, range(grid.game.size)
        self._outcomes = outcomes(within).reshape(within.size, -1).T
        self._places = (3 if within.passing else 2) ** np.arange(within.size)[::-1]
        # The views of all players are numbered in one range, one player after another.
        counts = [within.view_count(v) for v in players]
        views = np.column_stack([grid.numbering.view(v, grid.hats) for v in players])
        views, self._owners = views + np.cumsum(counts) - counts, np.repeat(players, counts)
        self._deals_by_view = _rows_by_key(views, len(self._owners))
        self._view_of = np.full(grid.numbering.count + 1, len(self._owners))  # by Boolean
        self._view_of[grid.right] = views
        choices = [_choices(within, v) for v in players]
        self._choice_counts = np.array(list(map(len, choices)))
        # [player, choice, deal]: what it adds to the place of the deal's outcome
        self._adds = np.zeros((within.size, self._choice_counts.max(), self.deals), np.int64)
        for v, own in enumerate(choices):
            self._adds[v, : len(own)] = own[:, grid.hats[v]] * self._places[v]

    def of_assignment(self, values: Flags) -> Ints:
        """The play in which the players make the guesses whose Booleans are true."""
        numbering, play = self.grid.numbering, np.zeros(self.deals, np.int64)
        for v, right in enumerate(values[self.grid.right.T]):
            speaks = values[numbering.table(v)[numbering.view(v, self.grid.hats)]].any(axis=1)
            play += self._places[v] * np.select([right, speaks], [RIGHT, WRONG], PASSES)
        return play

    def right_guesses(self, play: Ints) -> Flags:
        """For each Boolean, whether its guess is made and is right on some deal."""
        values = np.zeros(self.grid.numbering.count + 1, np.bool_)
        values[self.grid.right] = self._outcomes[play] == RIGHT
        return values

    def cheap(
        self, costs: Floats, lines: Sequence[tuple[Ints, Floats]], sweeps: int, seed: int
    ) -> Ints:
        """The cheapest play that one run of annealing meets.

        Args:
            costs: For each outcome, its cost. If that of the first is infinite, all deals are won.
            lines: Booleans of fixed players as [line, deal, player], each array with what a line
                pays for each further deal on which one of them is right.
            sweeps: How often each view is offered another choice.
            seed: For the random numbers, and for the heat, since the best one varies.
        """
        longest = max((own.shape[1] for own, _ in lines), default=1)
        # A cell is one deal of one line. Boolean 0 stands for nobody.
        cells, rises = [np.zeros((0, longest, MOST_COUNTED), np.int64)], [np.zeros((0, longest))]
        for booleans, own in lines:
            count, length, players = booleans.shape
            cells.append(np.zeros((count, longest, MOST_COUNTED), np.int64))
            cells[-1][:, :length, :players] = booleans
            rises.append(np.zeros((count, longest)))
            rises[-1][:, :length] = own
        counted, paid = np.concatenate(cells).reshape(-1, MOST_COUNTED), np.concatenate(rises)
        must_win, costs = bool(np.isinf(costs[0])), np.nan_to_num(costs, posinf=0)
        scale = max(costs[0] - costs.min(), 0.3 * costs.mean(), 0.25 * paid.max(initial=0), 1e-9)
        ground = self._adds, self._choice_counts, self._owners, *self._deals_by_view
        by_view = _rows_by_key(self._view_of[counted], len(self._owners) + 1)
        coverers = (counted > 0).sum(axis=1)
        along = *by_view, coverers, (coverers.reshape(-1, longest) > 0).sum(axis=1), paid / scale
        play: Ints = self._adds[:, 0].sum(axis=0)
        best, weights = play.copy(), np.full(len(play), _FIRST_WEIGHT * must_win)
        state = np.zeros(len(self._owners), np.int64), weights, stream_from(seed)
        compiled(_anneal)(ground, costs / scale, along, play, best, *state, must_win, sweeps)
        return best


def _rows_by_key(keys: Ints, count: int) -> tuple[Ints, Ints]:
    """From rows of keys below `count`: the rows' numbers key by key, and where each key's begin."""
    order = np.argsort(keys.ravel(), kind="stable")
    return order // keys.shape[1], np.searchsorted(keys.ravel()[order], np.arange(count + 1))


def _choices(game: Game, v: int) -> Ints:
    """For each thing that v can say, and each hat, the outcome. A fixed player's first is right."""
    colors = range(game.colors[v])
    said = combinations(colors, game.useful_guesses(v))
    rows = [[RIGHT if hat in own else WRONG for hat in colors] for own in said]
    return np.array([*rows, [PASSES] * len(colors)] if game.passing else rows)


def _anneal(
    ground: tuple[Ints, Ints, Ints, Ints, Ints],
    costs: Floats,
    along: tuple[Ints, Ints, Ints, Ints, Floats],
    play: Ints,
    best: Ints,
    chosen: Ints,
    weights: Floats,
    stream: Ints,
    must_win: bool,
    sweeps: int,
) -> None:
    """Where all must be won, a lost deal has a weight, which grows while it stays lost."""
    adds, choice_counts, owners, deals, first_deal = ground
    cells, first_cell, coverers, covered, rises = along
    length = rises.shape[1]

    def cover(view: int, sign: int) -> float:
        """A fixed player becomes right on this view, or with -1 wrong. What the lines pay more."""
        edge, change = int(sign > 0), 0.0
        for at in range(first_cell[view], first_cell[view + 1]):
            coverers[cells[at]] += sign
            if coverers[cells[at]] == edge:
                line = cells[at] // length
                covered[line] += sign
                change += sign * rises[line, covered[line] - edge]
        return change

    above_best, lost = 0.0, 0
    heat = _COOLING ** -uniform(stream)
    for sweep in range(sweeps):
        heat *= _COOLING ** (-1 / sweeps)
        for view in range(len(owners)):
            v, old, count = owners[view], chosen[view], choice_counts[owners[view]]
            new = (old + 1 + below(count - 1, stream)) % count
            change, weight, more_lost = cover(view, old - new), 0.0, 0
            for at in range(first_deal[view], first_deal[view + 1]):
                deal = deals[at]
                after = play[deal] + adds[v, new, deal] - adds[v, old, deal]
                change += costs[after] - costs[play[deal]]
                if must_win and (after == 0) != (play[deal] == 0):
                    more_lost += 1 if after == 0 else -1
                    weight += weights[deal] if after == 0 else -weights[deal]
            # The first sweep only shuffles, or else the last fixed player would win most deals.
            rise = change + weight if sweep else heat * np.log(2)
            if rise > 0 and rise > -heat * np.log(1 - uniform(stream)):
                cover(view, new - old)
                continue
            for at in range(first_deal[view], first_deal[view + 1]):
                play[deals[at]] += adds[v, new, deals[at]] - adds[v, old, deals[at]]
            chosen[view], above_best, lost = new, above_best + change, lost + more_lost
            if not lost and above_best < -1e-9:
                above_best = 0.0
                for deal in range(len(play)):
                    best[deal] = play[deal]
        for deal in range(len(play) if must_win else 0):
            weights[deal] = weights[deal] * _LIGHTER if play[deal] else weights[deal] + _HEAVIER
