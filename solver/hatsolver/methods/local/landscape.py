"""Any game's score as a function of its tables, kept up to date as single entries change."""

from collections.abc import Callable, Iterator
from itertools import count
from math import inf, prod
from typing import NamedTuple

import numpy as np

from hatmodels.arrays import NO_GUESS, Hats, Ints
from hatmodels.compiling import compiled
from hatmodels.constructions import Construction, Tables
from hatmodels.encodings.deals import list_deals
from hatmodels.games import points
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound, table_entries
from hatmodels.games.variants import Goal
from hatsolver.methods.local import landscape_loops as loops
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.searches import Search, Win

_EFFORT_A_SLICE = 0.03
_SHORT_RUN = 15  # times the first
_COLDEST = 0.12  # temperatures are in deals of average weight


class State(NamedTuple):
    """Where a local search stands after a slice."""

    effort: float
    steps: int  # in all
    score: tuple[int, int]  # what `tables` gains, and the most that any could
    tables: Callable[[], Construction]  # call it before the search goes on

    @property
    def wins(self) -> bool:
        return self.score[0] == self.score[1]


class Moves(NamedTuple):
    """Move i sets one of a player's guesses on one view to a color, or to NO_GUESS for a pass."""

    players: Ints
    views: Ints
    slots: Ints
    colors: Ints


def _most_words(game: Game) -> int:
    return len(game.answers) if game.answers else max(game.colors)


def memory(game: Game) -> int:
    """Bytes: numba, and so many for each player on each deal and for each color on each view."""
    cells = table_entries(game) * _most_words(game)
    return (130 << 20) + 40 * game.size * deal_bound(game) + 30 * cells + _bytes_of_points(game)


def _bytes_of_points(game: Game) -> int:
    """With those that it takes to work an expression out."""
    if game.goal_kind is not Goal.EXPRESSION:
        return 0
    states = points.word_count(game) if game.reads_guesses else (game.size + 1) ** 2
    return 60 * deal_bound(game) * states


class Landscape:
    """`gain` is the points that the tables earn, by weight, or with `worst` those they miss.

    What is said on a deal leads to a *state*, which is a place in one list of points. Each player
    adds to it by their word, or else by being right and by speaking.
    """

    def __init__(
        self, game: Game, seed: int, weights: Ints | None = None, worst: bool = False
    ) -> None:
        """`weights` follow the order of `list_deals`. Call `restart` before the first move."""
        self.game = game
        self.random = np.random.default_rng(seed)
        players = range(game.size)
        hats = list_deals(game)
        self.deals = len(hats[0])
        self._weights = np.ones(self.deals, np.int64) if weights is None else weights
        self.total = int(self._weights.sum()) * game.top_points
        earned, self._strides = _points_by_state(game, hats)
        self._points = (game.top_points - earned if worst else earned).astype(np.int32).ravel()
        self._first_states = np.arange(self.deals) % max(len(earned), 1) * earned.shape[1]
        self.step = max(1.0, 2 * float(self._points.std())) if game.score and self.deals else 1.0
        self._speakers = np.array(game.speakers)
        self._hats = np.array([hats[v] for v in players], np.int32)
        self._colors = np.array(game.colors)
        self._choices = np.array([game.choices(v) for v in players])
        self._guesses = np.array([max(game.useful_guesses(v), 1) for v in players])
        self._views = np.array([game.view_count(v) for v in players])
        self._starts = np.concatenate([[0], np.cumsum(self._views)])
        self._words = np.array([game.utterances(v) for v in players])
        histories = np.array([prod(map(game.utterances, game.heard(v))) for v in players])
        # A view's number has the hats seen (its sight) as high digits, and the words heard as low.
        sights = np.zeros(self._hats.shape, np.int64)
        for v, seen in enumerate(game.sees):
            for u in seen:
                sights[v] = sights[v] * game.colors[u] + hats[u]
        self._first_entries = sights * histories[:, None] + self._starts[:-1, None]
        # Group the deals into cells: by a player's sight and, if all guess at once, by their hat.
        if game.in_turn:
            cells, cell_starts = self._first_entries, self._starts
            self._layout = [
                self._starts,
                histories,
                self._first_entries,
                self._words,
                self._hats,
                self._first_states,
            ]
        else:
            cell_starts = np.concatenate([[0], np.cumsum(self._views * self._colors)])
            cells = sights * self._colors[:, None] + self._hats + cell_starts[:-1, None]
            self._layout = [self._starts, cell_starts, self._colors, self._words]
        by_cell = np.argsort(cells.ravel(), kind="stable")
        deals_of = (by_cell % max(self.deals, 1)).astype(np.uint32)
        sizes = np.bincount(cells.ravel(), minlength=cell_starts[-1])
        first_deal = np.concatenate([[0], np.cumsum(sizes)]).astype(np.uint32)
        self._scoring = self._weights, self._points, self._strides, first_deal, deals_of
        self.entries = int(self._starts[-1])
        self.deals_a_move = float(np.mean(self.deals * histories / self._views))
        self.gain = 0

    def restart(self, start: Tables | None = None) -> None:
        """Go on from these tables, or from random ones."""
        tables = self.random_tables(1)
        for v, given in enumerate(start.entries if start else ()):
            own = tables[0, self._starts[v] : self._starts[v + 1], : self._guesses[v]]
            given = -np.sort(-given)[:, : own.shape[1]]
            is_kept = (given != NO_GUESS).sum(axis=1) == own.shape[1]
            is_kept |= self.game.passing & (given == NO_GUESS).all(axis=1)
            own[is_kept] = given[is_kept]
        self.table, self._states = tables[0], self._play(tables)[0]
        self.gain = int(self._points[self._states] @ self._weights)

    def random_tables(self, count: int) -> Ints:
        """[strategy, entry, guess]. Where the rules allow it, a pass is as likely as one color."""
        tables = np.full((count, self.entries, self._guesses.max()), NO_GUESS, np.int32)
        for v in self.game.speakers:
            colors = self.game.choices(v)
            own = tables[:, self._starts[v] : self._starts[v + 1], : self._guesses[v]]
            if self._guesses[v] == 1:
                own[:] = self.random.integers(colors, size=own.shape, dtype=np.int32)
            else:
                shuffled = self.random.random((*own.shape[:2], colors)).argsort(axis=2)
                own[:] = shuffled[:, :, : self._guesses[v]]
            if self.game.passing:
                own[self.random.integers(colors + 1, size=own.shape[:2]) == 0] = NO_GUESS
        return tables

    def gains(self, tables: Ints) -> Ints:
        """The gain of each of many strategies, from `random_tables`."""
        gains: Ints = self._points[self._play(tables)] @ self._weights
        return gains

    def random_moves(self, count: int) -> Moves:
        """A random player, a random view of theirs and a random color, possibly the same one."""
        players = self._speakers[self.random.integers(len(self._speakers), size=count)]

        def below(limits: Ints) -> Ints:
            is_one = limits.min() == limits.max()  # which is much faster to draw from
            drawn: Ints = self.random.integers(limits[0] if is_one else limits[players], size=count)
            return drawn

        colors = below(self._words)
        if self.game.passing:
            colors[colors == self._choices[players]] = NO_GUESS
        return Moves(players, below(self._views), below(self._guesses), colors)

    def try_moves(self, moves: Moves, slack: Ints | None = None) -> Ints:
        """Keep each move unless it lowers the gain by more than its slack, which defaults to 0.

        Returns the gain after each move. It stops early once nothing is left to gain.
        """
        gains = np.empty(len(moves.players), np.int64)
        slack = np.zeros_like(gains) if slack is None else slack
        loop = compiled(loops.in_turn if self.game.in_turn else loops.at_once)
        state = self.table, self._states, self.gain, self.total
        made = loop((*moves, slack), tuple(self._layout), self._scoring, state, gains)
        if made:
            self.gain = int(gains[made - 1])
        return gains[:made]

    def tables(self, table: Ints | None = None) -> Tables:
        """A copy of the present strategy, or of one from `random_tables`."""
        parts = np.split(self.table if table is None else table, self._starts[1:-1])
        entries = (part[:, :width].copy() for part, width in zip(parts, self._guesses, strict=True))
        return Tables(self.game, tuple(entries))

    def _play(self, tables: Ints) -> Ints:
        """[strategy, deal]: the state."""
        states: Ints = np.tile(self._first_states, (len(tables), 1))
        history = np.zeros(states.shape if self.game.in_turn else 0, np.int64)
        for v, entries in enumerate(self._first_entries):
            if self.game.in_turn:
                guesses = tables[np.arange(len(tables))[:, None], entries + history]
                history = history * self._words[v] + guesses[:, :, 0] % self._words[v]
            else:
                guesses = tables.take(entries, axis=1)
            by_word, by_right, by_speaking = self._strides[v]
            if by_word:
                states += by_word * (guesses[:, :, 0] % self._words[v])
            else:
                states += by_right * (guesses == self._hats[v][:, None]).any(axis=2)
                states += by_speaking * (guesses != NO_GUESS).any(axis=2)
        return states


def _points_by_state(game: Game, hats: Hats) -> tuple[Ints, Ints]:
    """[deal, state], with one row if the hats make no difference; and each player's strides.

    Those are what a player adds to the state by their word, by being right, and by speaking.
    """
    strides = np.zeros((game.size, 3), np.int64)
    if game.reads_guesses:
        words = [game.utterances(v) for v in range(game.size)]
        strides[:, 0] = [prod(words[v + 1 :]) for v in range(game.size)]
        return points.by_words(game, hats), strides
    strides[:, 1:] = game.size + 1, 1
    right, speakers = np.indices((game.size + 1, game.size + 1)).reshape(2, 1, -1)
    worn = {v: hat[:, None] for v, hat in hats.items() if game.goal_kind is Goal.EXPRESSION}
    earned = game.points(np.minimum(right, speakers), np.maximum(speakers - right, 0), worn)
    return np.clip(earned, 0, game.top_points), strides


def _runs(landscape: Landscape) -> Iterator[tuple[int, float]]:
    """The steps of each run, and how hot it starts."""
    first = 10 * landscape.entries * _most_words(landscape.game)
    for attempt in count():
        steps = int(first * 1.15**attempt)
        yield steps, landscape.random.uniform(0.2, 0.7)
        # With passing, slow cooling settles on a small clique's strategy and misses better ones.
        for _ in range(steps // (_SHORT_RUN * first) * 2 if landscape.game.passing else 0):
            yield _SHORT_RUN * first, landscape.random.uniform(0.1, 0.2)


def cool(
    landscape: Landscape, most_steps: float = inf, tables: Tables | None = None
) -> Iterator[State]:
    """Simulated annealing for so many steps, cooling more slowly each time.

    With `tables`, the first run begins from those, and is cold throughout.
    """
    game, random, taken = landscape.game, landscape.random, 0
    cost = 6e-8 + 4e-9 * landscape.deals_a_move * (game.size if game.in_turn else 1)
    # Each slice may end in a count of every deal, which should be a small part of it.
    at_once = 1 + int((_EFFORT_A_SLICE + 2e-7 * landscape.deals * game.size) / cost)
    average = landscape.step * landscape.total / game.top_points / max(landscape.deals, 1)
    for steps, heat in _runs(landscape):
        hottest = max(heat * max(landscape.deals_a_move, 1) ** 0.5, _COLDEST)
        landscape.restart(tables)
        hottest, tables = _COLDEST if tables else hottest, None
        for start in range(0, steps, at_once):
            if taken >= most_steps:
                return
            along = (
                np.arange(start, min(start + at_once, steps, start + most_steps - taken)) / steps
            )
            heats = hottest * (_COLDEST / hottest) ** along * (along < 0.95)  # it ends with none
            slack = average * heats * random.standard_exponential(len(along))
            moves = landscape.random_moves(len(along))
            taken += len(landscape.try_moves(moves, slack.astype(np.int64)))
            score = landscape.gain, landscape.total
            yield State(cost * len(along) + 3e-4, taken, score, landscape.tables)


def of(best: Incumbent, seed: int) -> Landscape:
    """The landscape of the incumbent's objective."""
    weights = best.weights.values if best.weighs else None
    return Landscape(best.game, seed, weights, best.objective.worst)


def search(game: Game, context: Context) -> Search:
    """With another seed than the engine `local-search`, which anneals in some games too."""
    best = context.incumbent(game)
    return follow(best, "annealing", cool(of(best, context.seed + 1), tables=best.start))


def follow(best: Incumbent, method: str, states: Iterator[State]) -> Search:
    """Report a local search's course to the incumbent."""
    for state in states:
        if best.has_target and state.wins:
            return Win(method, state.tables())
        best.suggest(method, state.score, state.tables)
        yield Progress(method, state.effort)
    return None
